"""From a file, as people save it, to tables of text."""

import os
from pathlib import PurePath
from typing import IO

from corpus.tables.delimited import read_delimited
from corpus.tables.table import MAX_BYTES, USUAL_LIMITS, Fault, IsHeader, Limits, Table, Unreadable
from corpus.tables.workbooks import OLD_EXCEL_MARK, ZIP_MARK, read_workbook

# These would pass for plain lines.
OTHER_FORMATS = (".json", ".jsonl", ".xml", ".html", ".htm", ".rtf", ".pdf")


def check_size(file: IO[bytes]) -> None:
    if os.fstat(file.fileno()).st_size > MAX_BYTES:
        raise Unreadable(Fault.TOO_LARGE)


def read_tables(
    file: IO[bytes], name: str, is_header: IsHeader, limits: Limits = USUAL_LIMITS
) -> list[Table]:
    """The file's tables, at least one. They read from `file`, one at a time, while it is open."""
    check_size(file)
    suffix = PurePath(name).suffix.lower()
    if suffix in OTHER_FORMATS:
        raise Unreadable(Fault.NOT_A_TABLE)
    file.seek(0)
    if file.read(4) not in (ZIP_MARK, OLD_EXCEL_MARK):
        return [read_delimited(file, suffix, is_header, limits)]
    if tables := read_workbook(file, is_header, limits):
        return tables
    raise Unreadable(Fault.EMPTY)
