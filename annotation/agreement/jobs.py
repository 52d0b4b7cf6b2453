import heapq
from operator import itemgetter

from django.utils import timezone

from annotation.agreement.freshness import current_marks
from annotation.agreement.models import StoredReport
from annotation.agreement.report import build_report
from aparsin.jobs.running import Progress
from corpus.community.models import Project

# 500 people make 124,750 pairs, which no page can show.
PAIRS_KEPT = 100


def agreement_job(*, progress: Progress, project_id: int) -> None:
    # Marks first: what arrives during the work then shows as waiting.
    began, marks = timezone.now(), current_marks(project_id)
    varieties = build_report(Project.objects.get(id=project_id), progress=progress)["varieties"]
    for variety in varieties:
        for figures in (variety["sentiment"], *variety["validation"]["agreement"].values()):
            figures["all_pairs"] = len(figures["pairs"])
            figures["pairs"] = heapq.nlargest(PAIRS_KEPT, figures["pairs"], key=itemgetter("n"))

    fields = {"varieties": varieties, "computed": began, **marks}
    stored, created = StoredReport.objects.get_or_create(project_id=project_id, defaults=fields)
    if not created:
        # Of two jobs that ran side by side, the one that began later wins.
        StoredReport.objects.filter(id=stored.id, computed__lte=began).update(**fields)
