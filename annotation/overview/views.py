from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.browsing.steps import all_steps
from annotation.overview.contributions import list_contributions, set_threshold
from annotation.overview.jobs import stored_overview
from annotation.overview.links import Links
from annotation.overview.mapping import NARROW, draw_map
from annotation.overview.matrix import shared_matrix
from annotation.overview.models import StoredOverview
from annotation.overview.standing import Standing
from annotation.paper.files import chart_download, table_download
from aparsin.web.requests import SignedInRequest
from corpus.community.access import overseen_varieties, project_page
from corpus.community.models import Membership, Role
from corpus.models import Variety


class ThresholdForm(forms.Form):
    threshold = forms.IntegerField(
        label=gettext_lazy("Contributions that make a co-author"),
        required=False,
        min_value=1,
        max_value=10_000_000,
    )


def _freshness(member: Membership) -> dict[str, Any]:
    stored, state = stored_overview(member.project_id)
    version = f"{state}-{stored.computed.timestamp() if stored else 0}"
    return {"member": member, "stored": stored, "state": state, "version": version}


def _has_seen(request: SignedInRequest, context: dict[str, Any]) -> bool:
    return "HX-Request" in request.headers and request.GET.get("seen") == context["version"]


def _figures(
    request: SignedInRequest, member: Membership, stored: StoredOverview
) -> dict[str, Any]:
    counts, links, overseen = stored.counts, Links(member.project), overseen_varieties(member)
    catalogue = Variety.objects.in_bulk()
    texts = {c: n for c, n in counts["texts"].items() if overseen is None or c in overseen}
    usual = "languages" if member.coordinates else "dialects"
    level = asked if (asked := request.GET.get("per", "")) in counts["shared"] else usual
    return {
        "steps": all_steps().values(),
        "rows": Standing(member=member, counts=counts, catalogue=catalogue).rows(overseen),
        "map": draw_map(texts=texts, catalogue=catalogue, links=links),
        "phone_map": draw_map(texts=texts, catalogue=catalogue, links=links, width=NARROW),
        "level": level,
        "matrix": shared_matrix(
            counts=counts, level=level, catalogue=catalogue, overseen=overseen, links=links
        ),
        "has_matrix": len(texts) > 1,
    }


@project_page(Role.LEAD)
def overview(request: SignedInRequest, member: Membership) -> HttpResponse:
    context = _freshness(member)
    if _has_seen(request, context):
        return HttpResponse(status=204)
    if context["stored"]:
        context |= _figures(request, member, context["stored"])
    return render(request, "overview/overview.html", context)


@project_page(Role.LEAD)
def picture(request: SignedInRequest, member: Membership, name: str) -> HttpResponse:
    stored, _state = stored_overview(member.project_id)
    if not stored:
        return redirect("overview", member.project.slug)
    svg = render_to_string(f"overview/{name}.svg.html", _figures(request, member, stored))
    return chart_download(member.project, f"{name}.svg", svg)


@project_page(Role.COORDINATOR)
def contributions(request: SignedInRequest, member: Membership) -> HttpResponse:
    context = _freshness(member)
    if _has_seen(request, context):
        return HttpResponse(status=204)
    counts = context["stored"].counts if context["stored"] else {"people": {}}
    listed = list_contributions(project=member.project, counts=counts)
    form = ThresholdForm(request.POST or None, initial={"threshold": listed.threshold})
    if form.is_valid():
        set_threshold(by=member, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect(request.path)
    return render(request, "overview/contributions.html", context | {"list": listed, "form": form})


@project_page(Role.COORDINATOR)
def contributions_file(request: SignedInRequest, member: Membership, ending: str) -> HttpResponse:
    stored, _state = stored_overview(member.project_id)
    if not stored:
        return redirect("contributions", member.project.slug)
    table = list_contributions(project=member.project, counts=stored.counts).table()
    return table_download(member.project, "contributions", ending, *table)
