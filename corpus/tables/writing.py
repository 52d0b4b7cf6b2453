"""XLSX for people to fill in. Every cell is text, so nothing becomes a number or a formula."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil
from typing import Any

from corpus.script.writing import direction_of, script_of

READING_ORDER = {"ltr": 1, "rtl": 2}
TEXT_FORMAT = 49  # built in, and shown as “@”
LOOKS: dict[str, dict[str, Any]] = {
    "header": {"bold": True, "bg_color": "#DDE7E4", "valign": "vcenter"},
    "given": {"bg_color": "#F5F3EE", "font_size": 13},
    "faint": {"bg_color": "#F5F3EE", "font_size": 8, "font_color": "#666666"},
    "open": {"font_size": 13},
}
CELL = {"num_format": TEXT_FORMAT, "text_wrap": True, "valign": "top", "border": 1}
LINE_HEIGHT, MAX_HEIGHT = 20, 409
# A column's width counts digits of the default font, which is smaller.
LETTER_WIDTH = 1.15
NOT_IN_A_NAME = re.compile(r"[\[\]:*?/\\'\x00-\x1f]")
MAX_NAME_LENGTH = 31
# Choices stand in cells: a list inside the rule holds 255 characters, and no comma.
CHOICES_SHEET = "choices"


@dataclass(frozen=True)
class SheetColumn:
    title: str
    # One for each row.
    cells: Sequence[str]
    # In characters.
    width: int
    # A key of LOOKS.
    look: str = "given"
    choices: Sequence[str] = ()


@dataclass(frozen=True)
class Sheet:
    name: str
    columns: Sequence[SheetColumn]
    right_to_left: bool


def _heights(sheet: Sheet) -> Iterator[int]:
    """Room for each row's longest cell, since not every program fits a row to wrapped text."""
    widths = [column.width for column in sheet.columns]
    for cells in zip(*([column.title, *column.cells] for column in sheet.columns), strict=True):
        lines = max(
            sum(ceil(LETTER_WIDTH * len(line) / width) or 1 for line in text.split("\n"))
            for text, width in zip(cells, widths, strict=True)
        )
        yield min(LINE_HEIGHT * lines, MAX_HEIGHT)


def write_workbook(sheets: Sequence[Sheet]) -> bytes:
    from xlsxwriter import Workbook  # slow to import, and few requests need it
    from xlsxwriter.utility import xl_range_abs

    file = io.BytesIO()
    workbook = Workbook(file, {"in_memory": True})

    @cache
    def format_of(look: str, direction: str) -> Any:
        # An empty cell takes its direction from what is typed into it.
        order = {"reading_order": READING_ORDER.get(direction, 0), "border_color": "#CCCCCC"}
        side = {"align": "right" if direction == "rtl" else "left"} if direction else {}
        return workbook.add_format(CELL | LOOKS[look] | order | side)

    def write(page: Any, row: int, place: int, text: str, look: str) -> None:
        if not text:
            page.write_blank(row, place, None, format_of(look, ""))
            return
        # XlsxWriter takes such a string for markup of its own. Readers drop the outer space.
        text += " " if text.startswith("<r>") and text.endswith("</r>") else ""
        page.write_string(row, place, text, format_of(look, direction_of(script_of(text))))

    lists: list[Sequence[str]] = []
    for sheet in sheets:
        page = workbook.add_worksheet(NOT_IN_A_NAME.sub(" ", sheet.name)[:MAX_NAME_LENGTH])
        if sheet.right_to_left:
            page.right_to_left()
        page.freeze_panes(1, 0)
        page.set_landscape()
        page.fit_to_pages(1, 0)
        for row, height in enumerate(_heights(sheet)):
            page.set_row(row, height)
        for place, column in enumerate(sheet.columns):
            page.set_column(place, place, column.width)
            write(page, 0, place, column.title, "header")
            for row, text in enumerate(column.cells, 1):
                write(page, row, place, text, column.look)
            if column.choices:
                cells = xl_range_abs(0, len(lists), len(column.choices) - 1, len(lists))
                rule = {"validate": "list", "source": f"={CHOICES_SHEET}!{cells}"}
                page.data_validation(1, place, len(column.cells), place, rule)
                lists.append(column.choices)

    if lists:
        page = workbook.add_worksheet(CHOICES_SHEET)
        page.hide()
        for place, choices in enumerate(lists):
            for row, text in enumerate(choices):
                write(page, row, place, text, "open")
    workbook.close()
    return file.getvalue()
