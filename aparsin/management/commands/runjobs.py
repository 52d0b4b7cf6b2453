from typing import Any

from django.core.management.base import BaseCommand

from aparsin.jobs.embedded import run_until_parent_ends


class Command(BaseCommand):
    help = "The job runner that `serve` starts by itself. It ends when standard input closes."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        run_until_parent_ends()
