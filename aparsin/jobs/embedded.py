"""The job runner that `serve` keeps where there is no Redis.

It is a process and not a thread of the server, so that a job never slows a volunteer's request.
"""

import logging
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.db import DatabaseError, connection

from aparsin.jobs.sweeping import due_jobs, sweep

logger = logging.getLogger(__name__)
POLL_SECONDS = 0.3
SWEEP_SECONDS = 20


def keep_runner_alive() -> None:
    """Start the runner as a child process, and again whenever it dies."""

    def supervise() -> None:
        command = [sys.executable, "-m", "aparsin", "runjobs"]
        while True:
            with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as child:
                child.wait()
            logger.error("The job runner stopped with status %s.", child.returncode)
            time.sleep(2)

    threading.Thread(target=supervise, daemon=True).start()


def run_due_jobs(queue: str) -> None:
    from aparsin.jobs.tasks import run_job_task  # keeps Celery out of the server's process

    tasks = [name for name, (_, its_queue) in settings.JOB_TASKS.items() if its_queue == queue]
    for job_id in due_jobs().filter(task__in=tasks).values_list("id", flat=True):
        run_job_task.apply([str(job_id)])


def _repeat(action: Callable[[], None], seconds: float) -> None:
    while True:
        try:
            action()
        except DatabaseError:
            logger.exception("The job runner cannot use the database.")
            connection.close()
            time.sleep(5)
        time.sleep(seconds)


def run_until_parent_ends() -> None:
    queues = {queue for _, queue in settings.JOB_TASKS.values()}
    loops = [(partial(run_due_jobs, queue), POLL_SECONDS) for queue in queues]
    for loop in (*loops, (sweep, SWEEP_SECONDS)):
        threading.Thread(target=_repeat, args=loop, daemon=True).start()
    sys.stdin.read()  # the pipe closes however the server ends, also by kill -9
