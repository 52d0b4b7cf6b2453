"""The Celery application. A task gets a job's id; the job's row says what to do."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "aparsin.settings")

from django.conf import settings

app = Celery("aparsin", broker=settings.REDIS_URL or "memory://", include=["aparsin.jobs.tasks"])
app.conf.update(
    task_ignore_result=True,
    task_default_queue="quick",
    # A lost message is sent again by the sweep, so no request waits for a broker that is down.
    task_publish_retry=False,
    broker_transport_options={"socket_connect_timeout": 1, "max_retries": 0},
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    beat_schedule={"sweep": {"task": "aparsin.sweep", "schedule": 20, "options": {"expires": 20}}},
    beat_schedule_filename=str(settings.DATA_DIR / "beat-schedule"),
)
