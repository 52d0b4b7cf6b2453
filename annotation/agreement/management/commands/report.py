from typing import Any

from django.core.management.base import CommandParser

from annotation.agreement.report import build_report
from annotation.agreement.tables import report_as_text
from aparsin.commands import AparsinCommand
from corpus.community.projects import get_project


class Command(AparsinCommand):
    help = "Show each variety's texts, validation results and agreement."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--project", required=True, metavar="SLUG")

    def run(self, options: dict[str, Any]) -> dict[str, Any]:
        return build_report(get_project(options["project"]))

    def describe(self, result: dict[str, Any]) -> str:
        return report_as_text(result)
