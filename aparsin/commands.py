import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from aparsin.errors import Refusal


class AparsinCommand(BaseCommand):
    """A command whose `run` returns a result, printed as JSON or as `describe` words it."""

    requires_system_checks = ()
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.add_argument("--json", action="store_true", help="print the result as JSON")
        return parser

    def run(self, options: dict[str, Any]) -> dict[str, Any]:
        raise NotImplementedError

    def describe(self, result: dict[str, Any]) -> str:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> str:
        try:
            result = self.run(options)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        return json.dumps(result, ensure_ascii=False) if options["json"] else self.describe(result)
