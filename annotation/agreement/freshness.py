"""Whether a stored report is still true, at a cost that polling can afford."""

from datetime import timedelta
from typing import Any, Literal

from django.db.models import Exists, F, Max, OuterRef, Q
from django.utils import timezone

from annotation.agreement.models import StoredReport
from annotation.agreement.votes import left_out_users
from annotation.models import Answer, Campaign, Item
from aparsin.jobs.models import Job
from aparsin.jobs.queueing import enqueue_debounced
from corpus.community.models import Project
from corpus.models import Text

RETRY_AFTER = timedelta(minutes=1)

State = Literal["current", "answers", "changes", "failed"]


def current_marks(project_id: int) -> dict[str, Any]:
    """The ids are those of the whole server, since a project's own would take a search."""
    campaigns = Campaign.objects.filter(project=project_id).order_by("id")
    return {
        "last_answer": Answer.objects.aggregate(last=Max("id"))["last"] or 0,
        "last_text": Text.objects.aggregate(last=Max("id"))["last"] or 0,
        "campaigns": list(map(list, campaigns.values_list("id", "size", "overlap"))),
        "rules": {
            "labels": Project.objects.values_list("labels", flat=True).get(id=project_id),
            "left_out": sorted(left_out_users(project_id)),
        },
    }


def _compare(stored: StoredReport) -> State:
    project_id, marks = stored.project_id, current_marks(stored.project_id)
    # Both are worded so that the database reads the new rows, and not all of the project's.
    ours = Item.objects.filter(id=OuterRef("item"), campaign__project=project_id)
    texts = Text.objects.alias(owner=F("project") + 0).filter(owner=project_id)
    if Answer.objects.filter(Exists(ours), id__gt=stored.last_answer).exists():
        return "answers"
    if (marks["campaigns"], marks["rules"]) != (stored.campaigns, stored.rules):
        return "changes"
    if texts.filter(id__gt=stored.last_text).exists():
        return "changes"
    if (marks["last_answer"], marks["last_text"]) != (stored.last_answer, stored.last_text):
        # The new rows are other projects'. The next look need not read them again.
        StoredReport.objects.filter(id=stored.id, computed=stored.computed).update(**marks)
    return "current"


def refresh_if_stale(*, project_id: int, stored: StoredReport | None) -> State:
    """Say what the report lacks, and see that a job is on its way if it lacks anything."""
    state = _compare(stored) if stored else "changes"
    if state == "current":
        return state
    since = timezone.now() - RETRY_AFTER
    jobs = Job.objects.filter(
        Q(state=Job.State.RUNNING)
        | Q(state=Job.State.FAILED, run_after__gt=max(since, stored.computed) if stored else since),
        task="agreement",
        arguments__project_id=project_id,
    )
    states = set(jobs.values_list("state", flat=True))
    if not states:
        enqueue_debounced("agreement", delay=0, project_id=project_id)
    return "failed" if states == {Job.State.FAILED} else state
