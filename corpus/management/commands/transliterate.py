import io
import sys
from typing import Any

from django.core.management.base import CommandParser

from aparsin.commands import AparsinCommand
from aparsin.errors import Refusal
from corpus.catalogue import get_variety
from corpus.script.latin import draft_latin


class Command(AparsinCommand):
    help = "Draft each line of standard input in the Latin scheme, by rule. Both ways are UTF-8."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--from", required=True, metavar="CODE", help="the text's variety")
        parser.add_argument("--to", required=True, metavar="latin", help="the Latin scheme")

    def run(self, options: dict[str, Any]) -> dict[str, Any]:
        if options["to"].lower() != "latin":
            raise Refusal(f"Cannot transliterate to “{options['to']}”. Use --to latin.")
        code = get_variety(options["from"]).code
        lines = enumerate(sys.stdin.buffer.read().splitlines(), 1)
        return {"lines": [draft_latin(_decoded(line, number), code) for number, line in lines]}

    def describe(self, result: dict[str, Any]) -> str:
        return "".join(f"{line}\n" for line in result["lines"])

    def handle(self, *args: Any, **options: Any) -> str:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        return super().handle(*args, **options)


def _decoded(line: bytes, number: int) -> str:
    try:
        if b"\0" not in line:  # UTF-16 without a byte order mark may decode, into nonsense
            return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        pass
    raise Refusal(f"Standard input, line {number}: not UTF-8, or holds NUL. Save it as UTF-8 text.")
