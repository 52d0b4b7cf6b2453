from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from aparsin.web.requests import SignedInRequest
from corpus.community.access import project_page
from corpus.community.models import Membership, Role

PER_PAGE = 100


@project_page(Role.COORDINATOR)
def audit_log(request: SignedInRequest, member: Membership) -> HttpResponse:
    actions = member.project.actions.select_related("by", "about__user").order_by("-id")
    page = Paginator(actions, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "community/log.html", {"member": member, "page": page})
