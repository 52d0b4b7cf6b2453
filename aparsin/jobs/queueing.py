import logging
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone, translation

from aparsin.accounts.models import User
from aparsin.compiled import compiled_once
from aparsin.jobs.models import Job

logger = logging.getLogger(__name__)
# A command takes its own job at once; a runner steps in only if the command died first.
COMMAND_HEAD_START = 60


def enqueue(
    task: str,
    arguments: dict[str, Any],
    *,
    started_by: User | None = None,
    delay: float = 0,
    key: str = "",
) -> Job:
    job = Job.objects.create(
        task=task,
        arguments=arguments,
        key=key,
        started_by=started_by,
        language=translation.get_language() or settings.LANGUAGE_CODE,
        run_after=timezone.now() + timedelta(seconds=delay),
    )
    transaction.on_commit(lambda: send_to_broker(job))
    return job


@compiled_once
def _waiting(key: str) -> QuerySet[Job]:
    return Job.objects.filter(state=Job.State.QUEUED, key=key).only("id")


def enqueue_debounced(task: str, *, delay: float, **arguments: int) -> None:
    """Run `task` within `delay` seconds, once for all who ask in that time."""
    key = f"{task}:{sorted(arguments.items())}"

    def enqueue_unless_waiting() -> None:
        if _waiting(key):
            return
        try:
            with transaction.atomic():
                enqueue(task, arguments, delay=delay, key=key)
        except IntegrityError:
            pass  # another request queued it meanwhile

    # Only after the commit: a waiting job that started before it would miss the new rows.
    transaction.on_commit(enqueue_unless_waiting, robust=True)


def send_to_broker(job: Job) -> None:
    if not settings.REDIS_URL:
        return
    # Celery is slow to import, and needless without a broker.
    from kombu.exceptions import OperationalError

    from aparsin.jobs.tasks import run_job_task

    wait = max(0, (job.run_after - timezone.now()).total_seconds())
    try:
        run_job_task.apply_async(
            [str(job.id)], queue=settings.JOB_TASKS[job.task][1], countdown=wait
        )
    except OperationalError:
        logger.warning("Redis is out of reach; job %s waits for the next sweep.", job)
