"""Storing the counts, and knowing whether they still hold."""

import hashlib
from datetime import timedelta
from typing import Literal

from django.db.models import Max, Q
from django.utils import timezone

from annotation.models import Campaign
from annotation.overview.counting import count_project
from annotation.overview.models import StoredOverview
from aparsin.jobs.models import Job
from aparsin.jobs.queueing import enqueue_debounced
from aparsin.jobs.running import Progress
from corpus.community.models import Action, Membership, Project

RETRY_AFTER = timedelta(minutes=1)

State = Literal["current", "behind", "failed"]


def _marks(project_id: int) -> str:
    """New answers and texts queue the job themselves. These changes, and a new day, do not."""
    campaigns = Campaign.objects.filter(project=project_id).order_by("id")
    members = Membership.objects.filter(project=project_id).order_by("id", "varieties__code")
    facts = (
        list(campaigns.values_list("id", "state", "size", "overlap")),
        list(members.values_list("id", "paused", "varieties")),
        Action.objects.filter(project=project_id).aggregate(Max("id")),
        timezone.now().date(),
    )
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def overview_job(*, progress: Progress, project_id: int) -> None:
    # Marks first: what changes during the work then shows as waiting.
    began, marks = timezone.now(), _marks(project_id)
    counts = count_project(Project.objects.get(id=project_id))
    fields = {"counts": counts, "computed": began, "marks": marks}
    stored, created = StoredOverview.objects.get_or_create(project_id=project_id, defaults=fields)
    if not created:
        # Of two jobs that ran side by side, the one that began later wins.
        StoredOverview.objects.filter(id=stored.id, computed__lte=began).update(**fields)


def stored_overview(project_id: int) -> tuple[StoredOverview | None, State]:
    """What is stored. If it is behind, a job is on its way."""
    stored = StoredOverview.objects.filter(project=project_id).first()
    failed = Q(state=Job.State.FAILED, task="overview")
    jobs = Job.objects.filter(
        Q(state__in=[Job.State.QUEUED, Job.State.RUNNING], task__in=["settle", "overview"])
        | (failed & Q(run_after__gt=stored.computed) if stored else failed),
        arguments__project_id=project_id,
    )
    found = list(jobs.values_list("state", "run_after"))
    if any(state != Job.State.FAILED for state, _due in found):
        return stored, "behind"
    if any(due > timezone.now() - RETRY_AFTER for _state, due in found):
        return stored, "failed"
    if stored and not found and stored.marks == _marks(project_id):
        return stored, "current"
    enqueue_debounced("overview", delay=0, project_id=project_id)
    return stored, "behind"
