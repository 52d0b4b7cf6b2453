from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from aparsin.celery import app


class Command(BaseCommand):
    help = "Run jobs with Celery, and the sweep that retries those of a worker that died."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--concurrency", type=int, default=2, help="jobs at once (default 2)")
        parser.add_argument("--queues", default="quick,long", help="quick, long or both (default)")

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("REDIS_URL is not set. Without it, `aparsin serve` runs the jobs.")
        connection.close()  # forked workers must not share it
        app.worker_main(
            [
                "worker",
                "--beat",
                f"--queues={options['queues']}",
                f"--concurrency={options['concurrency']}",
                "--without-mingle",
                "--without-gossip",
            ]
        )
