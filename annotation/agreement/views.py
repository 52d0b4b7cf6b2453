from django.http import HttpResponse
from django.shortcuts import render

from annotation.agreement.display import varieties_to_show
from annotation.agreement.freshness import refresh_if_stale
from annotation.agreement.models import StoredReport
from aparsin.web.requests import SignedInRequest
from corpus.community.access import project_page
from corpus.community.models import Membership, Role


@project_page(Role.LEAD)
def dashboard(request: SignedInRequest, member: Membership) -> HttpResponse:
    """The page, or for its polling the figures alone, unless it has seen them already."""
    stored = StoredReport.objects.filter(project=member.project).defer("varieties").first()
    state = refresh_if_stale(project_id=member.project_id, stored=stored)
    version = f"{state}-{stored.computed.timestamp() if stored else 0}"
    if request.headers.get("HX-Request") and request.GET.get("seen") == version:
        return HttpResponse(status=204)

    varieties = varieties_to_show(stored.varieties, member) if stored else []
    context = {
        "member": member,
        "stored": stored,
        "state": state,
        "version": version,
        "varieties": varieties,
        "answered": [variety for variety in varieties if variety["has_answers"]],
    }
    template = "figures" if request.headers.get("HX-Request") else "dashboard"
    return render(request, f"agreement/{template}.html", context)
