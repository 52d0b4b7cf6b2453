"""From a file to its records."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO

from django.utils.translation import gettext as _

from annotation.importing.faults import refusal_at, refusal_of
from annotation.importing.layouts import Layout, is_header
from annotation.importing.layouts.base import Context
from annotation.importing.records import Record
from aparsin.errors import Refusal
from aparsin.web.tags import digits
from corpus.script.bodies import MAX_LENGTH, UNSTORABLE
from corpus.tables.reading import check_size, read_tables
from corpus.tables.table import Fault, Table, Unreadable
from corpus.texts import clean_body


@dataclass
class Sheet:
    name: str
    table: Table
    layout: Layout
    kept: list[tuple[int, Record | None]] | None = None

    def keep_in_memory(self) -> None:
        self.kept = list(self._read())

    def records(self) -> Iterable[tuple[int, Record | None]]:
        """Each row's number and record, from the top at each call."""
        return self._read() if self.kept is None else self.kept

    def _read(self) -> Iterator[tuple[int, Record | None]]:
        number, names = self.table.header or (0, ["text"])
        try:
            _check_cells(names, [""] * len(names))
            for number, cells in self.table.rows():
                _check_cells(cells, names)
                yield number, self.layout.read(cells)
        except Unreadable as error:
            raise refusal_of(self.name, error) from error
        except Refusal as refusal:
            raise refusal_at(self.name, number, str(refusal)) from refusal


def _check_cells(cells: list[str], names: list[str]) -> None:
    """Any cell may be stored, so the rules for a text hold for them all."""
    whole = "".join(cells)
    if len(whole) <= MAX_LENGTH and not UNSTORABLE.search(whole):
        return
    for place, (name, cell) in enumerate(zip(names, cells, strict=True), 1):
        try:
            clean_body(cell)
        except Refusal as refusal:
            raise Refusal(
                _("Column “%(column)s”: %(cause)s")
                % {"column": name or digits(place), "cause": refusal}
            ) from refusal


def digest_of_file(name: str, file: IO[bytes]) -> str:
    try:
        check_size(file)
    except Unreadable as error:
        raise refusal_of(name, error) from error
    return hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]


def open_sheets(file: IO[bytes], context: Context) -> tuple[list[Sheet], list[str]]:
    """The file's sheets, and the names of those left out for having no known header."""
    try:
        tables = read_tables(file, context.file_name, is_header)
        if len(tables) > 1 and not any(table.header for table in tables):
            raise Unreadable(Fault.NO_HEADER)
    except Unreadable as error:
        raise refusal_of(context.file_name, error) from error

    sheets, left_out = [], []
    for table in tables:
        name = context.file_name if len(tables) == 1 else f"{context.file_name} [{table.sheet}]"
        row, header = table.header or (None, None)
        if header is None and len(tables) > 1:
            left_out.append(name)
            continue
        try:
            sheets.append(Sheet(name, table, Layout(header, context)))
        except Refusal as refusal:
            raise refusal_at(name, row, str(refusal)) from refusal
    return sheets, left_out
