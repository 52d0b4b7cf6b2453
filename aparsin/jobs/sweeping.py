from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from aparsin.jobs.models import Job

MAX_ATTEMPTS = 3
KEEP_ROUTINE_JOBS = timedelta(hours=1)


def due_jobs() -> QuerySet[Job]:
    waiting = Job.objects.filter(state=Job.State.QUEUED, run_after__lte=timezone.now())
    return waiting.order_by("run_after")


def sweep() -> None:
    """Queue again the jobs whose worker died, and forget routine ones that went well."""
    now = timezone.now()
    abandoned = Job.objects.filter(state=Job.State.RUNNING, lease_until__lt=now)
    for job in abandoned.filter(attempts__gte=MAX_ATTEMPTS):
        with translation.override(job.language):
            error = _("The worker stopped each time that it tried this job.")
        abandoned.filter(id=job.id).update(state=Job.State.FAILED, error=error)
    abandoned.update(state=Job.State.QUEUED)
    routine = Job.objects.filter(state=Job.State.DONE).exclude(key="")
    routine.filter(run_after__lt=now - KEEP_ROUTINE_JOBS).delete()
