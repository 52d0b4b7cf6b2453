"""XLSX, XLS and ODS."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from corpus.tables.table import (
    Fault,
    IsHeader,
    Limits,
    Table,
    Unreadable,
    find_header,
    top_rows,
)

ZIP_MARK, OLD_EXCEL_MARK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
LAST_CELL = re.compile(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"')
BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)


def read_workbook(file: IO[bytes], is_header: IsHeader, limits: Limits) -> list[Table]:
    """A table for each visible sheet that holds anything."""
    try:
        if zipfile.is_zipfile(file):
            _check_unpacked_size(file, limits)
        file.seek(0)
        workbook = CalamineWorkbook.from_filelike(file)
        sheets = [
            workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
            for sheet in workbook.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
    except PasswordError as error:
        raise Unreadable(Fault.PASSWORD) from error
    except (CalamineError, OSError, ValueError, *BROKEN_ZIP) as error:
        raise Unreadable(Fault.DAMAGED) from error

    tables = []
    for sheet in sheets:
        if sheet.height > limits.rows + 1:
            raise Unreadable(Fault.TOO_MANY_ROWS)
        if sheet.height * sheet.width > limits.cells:
            raise Unreadable(Fault.TOO_MANY_CELLS)
        if sheet.height and (top := top_rows(_rows(sheet))):
            header = find_header(top, is_header)
            tables.append(Table(partial(_rows, sheet), sheet.height, header, sheet=sheet.name))
    return tables


def _check_unpacked_size(file: IO[bytes], limits: Limits) -> None:
    with zipfile.ZipFile(file) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.unpacked_bytes:
            raise Unreadable(Fault.TOO_LARGE)
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                with archive.open(name) as part:
                    last = LAST_CELL.search(part.read(4096))
                if last and _column_number(last[1]) * int(last[2]) > limits.cells:
                    raise Unreadable(Fault.TOO_MANY_CELLS)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    return ([_as_shown(value) for value in row] for row in sheet.iter_rows())


def _as_shown(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value)
