"""The layouts of sheets, told apart by their columns.

A base makes a record of a row. Every addition that fits the columns then extends the record.
"""

from typing import Any

from annotation.importing.layouts.base import Columns, Context, cell, short_name
from annotation.importing.layouts.labels import Labels
from annotation.importing.layouts.parallel import Parallel
from annotation.importing.layouts.plain import Plain
from annotation.importing.layouts.verdicts import Verdicts
from annotation.importing.layouts.wide import Wide
from annotation.importing.records import Record

BASES: tuple[type[Parallel | Plain], ...] = (Parallel, Plain)
ADDITIONS: tuple[type[Wide | Verdicts | Labels], ...] = (Wide, Verdicts, Labels)
TITLES: dict[str, Any] = {part.name: part.title for part in (*BASES, *ADDITIONS)}


def is_header(cells: list[str]) -> bool:
    columns = Columns(cells)
    return any(base.fits(columns) for base in BASES)


class Layout:
    def __init__(self, header: list[str] | None, context: Context) -> None:
        columns = Columns(header or ["text"])
        self.base = next(base for base in BASES if base.fits(columns))(columns, context)
        self.additions = [part(columns, context) for part in ADDITIONS if part.fits(columns)]
        self.name = self.additions[-1].name if self.additions else self.base.name
        self.source = columns.take("source", "منبع")
        self.licence = columns.take("licence", "license")
        self.other_columns = columns.left()

    def read(self, cells: list[str]) -> Record | None:
        """None for a row without a text."""
        record = self.base.read(cells)
        if record:
            record.source = cell(cells, self.source)
            record.licence = short_name(cell(cells, self.licence))
            for addition in self.additions:
                addition.extend(record, cells)
            for index, name in self.other_columns:
                if cells[index]:
                    record.extra[name] = cells[index]
        return record
