"""Running one job. Tasks are idempotent, since a job whose worker died runs again."""

import logging
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import F
from django.utils import timezone, translation
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from aparsin.errors import Refusal
from aparsin.jobs.models import Job

logger = logging.getLogger(__name__)
LEASE = timedelta(seconds=60)
HEARTBEAT_SECONDS = 1

# Called as progress(step, done, total). It only notes the figures, so call it freely.
Progress = Callable[[str, int, int], None]


def no_progress(step: str, done: int, total: int) -> None:
    pass


def draw_progress(job: Job) -> None:
    if job.step and sys.stderr.isatty():
        filled = 30 * job.done // job.total if job.total else 0
        print(f"\r\033[K[{'#' * filled:<30}] {job.step}", end="", file=sys.stderr, flush=True)
    elif job.step:
        print(f"{job.step}: {job.done}/{job.total}", file=sys.stderr)


@contextmanager
def _heartbeat(job: Job, watcher: Callable[[Job], None] | None) -> Iterator[Progress]:
    """Renew the lease and publish progress, on a connection that the task's transaction spares."""
    finished = threading.Event()

    def note(step: str, done: int, total: int) -> None:
        job.step, job.done, job.total = step[:200], done, total

    def beat() -> None:
        while not finished.wait(HEARTBEAT_SECONDS):
            if watcher:
                watcher(job)
            try:
                Job.objects.filter(id=job.id, state=Job.State.RUNNING).update(
                    lease_until=timezone.now() + LEASE,
                    step=job.step,
                    done=job.done,
                    total=job.total,
                )
            except DatabaseError:
                connection.close()  # the next beat connects afresh
        connection.close()

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield note
    finally:
        finished.set()
        thread.join()


def run_job(job_id: UUID | str, *, watcher: Callable[[Job], None] | None = None) -> None:
    """Run the job, unless someone else has taken it."""
    taken = Job.objects.filter(id=job_id, state=Job.State.QUEUED).update(
        state=Job.State.RUNNING, lease_until=timezone.now() + LEASE, attempts=F("attempts") + 1
    )
    if not taken:
        return
    job = Job.objects.get(id=job_id)
    job.state = Job.State.FAILED
    with translation.override(job.language):
        try:
            task = import_string(settings.JOB_TASKS[job.task][0])
            with _heartbeat(job, watcher) as progress:
                job.result = task(progress=progress, **job.arguments)
            job.state, job.done = Job.State.DONE, job.total
        except Refusal as refusal:
            job.error = str(refusal)
        except Exception:
            logger.exception("Job %s failed.", job)
            job.error = _("Something went wrong on the server. Its log has the details.")
        except KeyboardInterrupt:
            job.error = _("It was stopped before it had finished.")
            raise
        finally:
            job.save(update_fields=["state", "result", "error", "step", "done", "total"])


def run_in_foreground(job: Job) -> Any:
    """Run a command's job here, with a progress bar, and return its result."""
    with suppress(KeyboardInterrupt):
        run_job(job.id, watcher=draw_progress)
    job.refresh_from_db()
    while not job.is_finished:  # a worker was quicker to take it
        time.sleep(HEARTBEAT_SECONDS)
        job.refresh_from_db()
        draw_progress(job)
    if sys.stderr.isatty():
        print("\r\033[K", end="", file=sys.stderr)
    if job.state == Job.State.FAILED:
        raise Refusal(job.error)
    return job.result
