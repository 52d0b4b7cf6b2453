from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from aparsin.web.requests import SignedInRequest
from corpus.community.access import leads_variety, project_page
from corpus.community.models import Membership, Role
from corpus.models import Orthography
from corpus.orthographies.editing import find_version
from corpus.orthographies.models import CheckReport

VERSIONS_PER_PAGE = 20


def find_orthography(member: Membership, orthography_id: int) -> Orthography:
    orthographies = member.project.orthographies.select_related("variety")
    return get_object_or_404(orthographies, id=orthography_id)


@project_page(Role.VOLUNTEER)
def orthography_list(request: SignedInRequest, member: Membership) -> HttpResponse:
    own = set(member.varieties.values_list("code", flat=True))
    orthographies = member.project.orthographies.select_related("variety").defer("glossary")
    context = {
        "member": member,
        "orthographies": sorted(
            orthographies, key=lambda o: (o.variety_id not in own, o.variety_id, o.id)
        ),
        "has_report": CheckReport.objects.filter(member=member).exists(),
    }
    return render(request, "orthographies/list.html", context)


def _show(
    request: SignedInRequest, member: Membership, orthography: Orthography, number: int
) -> HttpResponse:
    if not (shown := find_version(orthography, number)):
        raise Http404
    versions = orthography.versions.select_related("by").defer("guidelines", "glossary")
    history = Paginator(versions.order_by("-version"), VERSIONS_PER_PAGE)
    context = {
        "member": member,
        "orthography": orthography,
        "shown": shown,
        "page": history.get_page(request.GET.get("page")),
        "may_edit": leads_variety(member, orthography.variety_id),
    }
    return render(request, "orthographies/orthography.html", context)


@project_page(Role.VOLUNTEER)
def orthography_page(
    request: SignedInRequest, member: Membership, orthography_id: int
) -> HttpResponse:
    orthography = find_orthography(member, orthography_id)
    return _show(request, member, orthography, orthography.version)


@project_page(Role.VOLUNTEER)
def version_page(
    request: SignedInRequest, member: Membership, orthography_id: int, number: int
) -> HttpResponse:
    return _show(request, member, find_orthography(member, orthography_id), number)
