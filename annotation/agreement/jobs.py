import heapq
from operator import itemgetter
from typing import Any

from django.utils import timezone

from annotation.agreement.freshness import current_marks
from annotation.agreement.models import StoredReport
from annotation.agreement.report import build_report
from aparsin.jobs.running import Progress
from corpus.community.models import Project

# 500 people make 124,750 pairs, which no page can show.
PAIRS_KEPT = 100
PEOPLE_IN_HEAT_MAP = 12


def _trim_pairs(figures: dict[str, Any]) -> None:
    """Keep the pairs who share the most, and those among the people of the heat map."""
    pairs, first = figures["pairs"], figures["look_first"]
    busiest = heapq.nlargest(
        PEOPLE_IN_HEAT_MAP,
        (person for person in figures["people"] if person["n"]),
        key=lambda person: (person["annotator"] == first, person["n"]),
    )
    mapped = {person["annotator"] for person in busiest}
    figures["mapped_pairs"] = [pair for pair in pairs if mapped.issuperset(pair["annotators"])]
    figures["all_pairs"] = len(pairs)
    figures["pairs"] = heapq.nlargest(PAIRS_KEPT, pairs, key=itemgetter("n"))


def agreement_job(*, progress: Progress, project_id: int) -> None:
    # Marks first: what arrives during the work then shows as waiting.
    began, marks = timezone.now(), current_marks(project_id)
    report = build_report(Project.objects.get(id=project_id), progress=progress, with_samples=True)
    for variety in report["varieties"]:
        for figures in (variety["sentiment"], *variety["validation"]["agreement"].values()):
            _trim_pairs(figures)

    fields = {**report, "computed": began, **marks}
    stored, created = StoredReport.objects.get_or_create(project_id=project_id, defaults=fields)
    if not created:
        # Of two jobs that ran side by side, the one that began later wins.
        StoredReport.objects.filter(id=stored.id, computed__lte=began).update(**fields)
