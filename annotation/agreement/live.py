"""Pages that show the stored report, and renew themselves when it changes."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from annotation.agreement.freshness import refresh_if_stale
from annotation.agreement.models import StoredReport
from aparsin.web.requests import SignedInRequest
from corpus.community.models import Membership


def stored_report(member: Membership) -> StoredReport | None:
    """Its large parts are read only when they are used."""
    reports = StoredReport.objects.filter(project=member.project)
    return reports.defer("varieties", "differences").first()


def live_page(
    request: SignedInRequest,
    member: Membership,
    *,
    frame: str,
    body: str,
    figures: Callable[[StoredReport], dict[str, Any]],
    **context: Any,
) -> HttpResponse:
    """The page, or for its polling the body alone, unless it has seen that already."""
    stored = stored_report(member)
    state = refresh_if_stale(project_id=member.project_id, stored=stored)
    version = f"{state}-{stored.computed.timestamp() if stored else 0}"
    is_polling = request.headers.get("HX-Request")
    if is_polling and request.GET.get("seen") == version:
        return HttpResponse(status=204)

    context |= {"member": member, "slug": member.project.slug, "body": body}
    context |= {"stored": stored, "state": state, "version": version}
    context |= figures(stored) if stored else {}
    return render(request, "agreement/live.html" if is_polling else frame, context)
