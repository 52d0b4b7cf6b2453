from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from aparsin.web.requests import SignedInRequest
from corpus.community.access import led_varieties, project_page
from corpus.community.models import Membership, Role
from corpus.models import Variety
from corpus.orthographies.models import CheckReport
from corpus.orthographies.report import flagged_texts, start_report, with_findings
from corpus.script.checks import CHECKS

TEXTS_PER_PAGE = 30


def _counts(report: CheckReport) -> dict[str, Any]:
    titles = {check.id: gettext(check.title) for check in CHECKS}
    led, counted = led_varieties(report.member), report.varieties or {}
    rows = [
        tally
        | {
            "variety": variety,
            "share": tally["flagged"] / tally["texts"],
            "checks": [(c, titles[c], tally["checks"][c]) for c in titles if c in tally["checks"]],
        }
        for variety in Variety.objects.filter(code__in=counted)
        if (led is None or variety.code in led) and (tally := counted[variety.code])
    ]
    return {
        "varieties": rows,
        "titles": titles,
        "texts": sum(row["texts"] for row in rows),
        "flagged": sum(row["flagged"] for row in rows),
    }


@project_page(Role.LEAD)
def check_report(request: SignedInRequest, member: Membership) -> HttpResponse:
    if request.method == "POST":
        start_report(member=member)
        return redirect("check-texts", member.project.slug)
    report = CheckReport.objects.filter(member=member).select_related("job").first()
    context: dict[str, Any] = {"member": member, "report": report}
    if report and report.varieties is not None:
        variety, check = request.GET.get("variety", ""), request.GET.get("check", "")
        texts = flagged_texts(report, variety=variety, check=check)
        texts = texts.select_related("variety", "made_from__variety", "orthography")
        page = Paginator(texts, TEXTS_PER_PAGE).get_page(request.GET.get("page"))
        rows = with_findings(page, project_id=member.project_id, check=check)
        context |= _counts(report) | {"page": page, "rows": rows}
    return render(request, "orthographies/report.html", context)
