import gc
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotation.importing.layouts import TITLES
from annotation.importing.options import Options
from annotation.importing.running import NamedFile, import_files
from aparsin.commands import AparsinCommand
from aparsin.errors import Refusal
from aparsin.jobs.models import Job
from aparsin.jobs.running import HEARTBEAT_SECONDS, draw_progress
from corpus.community.projects import split_list


class Command(AparsinCommand):
    help = "Read sheets of texts, verdicts or labels into a project, which is made if it is new."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "files", nargs="+", type=Path, metavar="FILE", help="CSV, TSV, XLSX, ODS or plain lines"
        )
        parser.add_argument("--project", required=True, metavar="SLUG")
        for option, metavar, meaning in (
            ("variety", "CODE", "for rows that do not name their variety"),
            (
                "variety-name",
                "NAME",
                "adds --variety to the catalogue, or is the sheet's name for it",
            ),
            ("translated-into", "CODE", "for translations that do not name their language (pes)"),
            ("labels", "a,b,c", "all of the project's sentiment labels"),
            ("source", "NAME", "where the files come from; it also tells namesakes apart"),
            ("licence", "NAME", "the source's licence, such as MIT"),
        ):
            parser.add_argument(f"--{option}", default="", metavar=metavar, help=meaning)
        parser.add_argument("--dry-run", action="store_true", help="check and count, store nothing")

    def run(self, options: dict[str, Any]) -> dict[str, Any]:
        chosen = Options(
            variety=options["variety"].strip().lower(),
            variety_name=options["variety_name"].strip(),
            translated_into=options["translated_into"].strip().lower(),
            labels=split_list(options["labels"]),
            source=options["source"].strip(),
            licence=options["licence"].strip(),
            dry_run=options["dry_run"],
        )
        self.drawn = time.monotonic()
        with ExitStack() as stack:
            # Rows make no cycles, and looking for them as often as usual costs a tenth of the time.
            stack.callback(gc.set_threshold, *gc.get_threshold())
            gc.set_threshold(200_000)
            files = [_open(path, stack) for path in options["files"]]
            try:
                return import_files(
                    slug=options["project"], files=files, options=chosen, progress=self._draw
                )
            except KeyboardInterrupt:
                raise Refusal("Stopped. Run the same command again to import the rest.") from None
            finally:
                if sys.stderr.isatty():
                    print("\r\033[K", end="", file=sys.stderr)

    def _draw(self, step: str, done: int, total: int) -> None:
        if time.monotonic() - self.drawn > HEARTBEAT_SECONDS:
            self.drawn = time.monotonic()
            draw_progress(Job(step=step, done=done, total=total))

    def describe(self, result: dict[str, Any]) -> str:
        lines = [line for sheet in result["files"] for line in _describe_sheet(sheet)]
        lines += [
            f"{name}: left out, as it has no known header" for name in result["sheets_left_out"]
        ]
        added = (
            "{samples:,} samples, {texts:,} texts and {answers:,} answers".format(**result)
            + f" to the project {result['project']}"
        )
        if result["changed_answers"]:
            added += f", with {result['changed_answers']:,} answers changed"
        if not (result["texts"] or result["answers"] or result["changed_answers"]):
            lines.append(
                f"Nothing is new: the project {result['project']} has all of this already."
            )
        elif result["dry_run"]:
            lines.append(f"Nothing was stored. The import would add {added}.")
        else:
            lines.append(f"Added {added}.")
        if result["varieties"]:
            counts = (f"{code} {texts:,}" for code, texts in result["varieties"].items())
            lines.append(f"Texts by variety: {', '.join(counts)}")
        if not (result["has_coordinator"] or result["dry_run"]):
            lines.append("The project has no coordinator yet. Add one, to see it in the browser:")
            lines.append(f"  aparsin adduser NAME --project {result['project']} --role coordinator")
        return "\n".join(lines)


def _open(path: Path, stack: ExitStack) -> NamedFile:
    try:
        if path.exists() and not path.is_file():
            raise Refusal(f"{path}: This is not a file. Name the files themselves.")
        # A name's bytes need not be UTF-8, and it is stored.
        return path.name.encode(errors="replace").decode(), stack.enter_context(path.open("rb"))
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}.") from error


def _describe_sheet(sheet: dict[str, Any]) -> list[str]:
    header = f"header in row {sheet['header_row']}" if sheet["header_row"] else "no header"
    how = filter(None, (str(TITLES[sheet["layout"]]).lower(), sheet["encoding"], header))
    lines = [f"{sheet['name']}: {sheet['rows']:,} rows ({'; '.join(how)})"]
    if sheet["skipped"]:
        rows = ", ".join(map(str, sheet["skipped_rows"]))
        more = ", ..." if sheet["skipped"] > len(sheet["skipped_rows"]) else ""
        lines.append(f"  without a text, and skipped: {sheet['skipped']:,} (row {rows}{more})")
    if sheet["repeats"]:
        lines.append(f"  repeats, stored once: {sheet['repeats']:,}")
    if sheet["kept_columns"]:
        lines.append(f"  other columns, kept with the texts: {', '.join(sheet['kept_columns'])}")
    return lines
