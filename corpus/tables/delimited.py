"""CSV, TSV and plain lines."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, tee
from math import inf
from typing import IO

from corpus.tables.table import (
    Fault,
    IsHeader,
    Limits,
    Row,
    Table,
    Unreadable,
    find_header,
    top_rows,
)

UNICODE = ["utf_8", "utf_16"]
ENCODINGS = [*UNICODE, "cp1256", "cp1254"]
MAX_MESS = 0.3
HEAD_BYTES = 4_000_000
SEPARATORS = "\t,;|؛،"
SPREADSHEET_SUFFIXES = (".csv", ".tsv")
# Stands for the separator of a single column. No text may hold it.
UNSEPARATED = "\0"

Lines = Callable[[], Iterator[str]]


def read_delimited(file: IO[bytes], suffix: str, is_header: IsHeader, limits: Limits) -> Table:
    encoding = _encoding_of(file)
    lines = partial(_lines, file, encoding)
    length = sum(1 for _ in islice(lines(), limits.rows + 2))
    if length > limits.rows + 1:
        raise Unreadable(Fault.TOO_MANY_ROWS)

    separator, header = _separator_and_header(lines, suffix, is_header)
    if separator == UNSEPARATED:
        quoted = suffix in SPREADSHEET_SUFFIXES and _was_quoted(lines, separator, header)
    else:
        quoted = separator != "\t" or _was_quoted(lines, separator, header)
    read = partial(_unquoted_rows if quoted else _literal_rows, lines, separator)
    if header:  # found by its line, and a title above it may span several
        header = find_header(top_rows(read()), is_header)
    return Table(read, length, header, encoding=encoding)


def _encoding_of(file: IO[bytes]) -> str:
    from charset_normalizer import from_bytes  # slow to import, and few requests need it

    file.seek(0)
    head = file.read(HEAD_BYTES)
    if len(head) == HEAD_BYTES:
        # The even offset beside a line break splits no character, in UTF-16 either.
        line_break = max(head.rfind(b"\n"), head.rfind(b"\r"))
        if line_break < 0:
            raise Unreadable(Fault.NOT_A_TABLE)
        head = head[: line_break + line_break % 2]
    # Rare letters and vowel marks count as mess, so by rank alone UTF-8 can lose to its mojibake.
    matches = from_bytes(head, cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False)
    for match in sorted(matches, key=lambda match: match.encoding not in UNICODE):
        if match.encoding in UNICODE or match.chaos < MAX_MESS:
            return match.encoding
    raise Unreadable(Fault.ENCODING)


def _lines(file: IO[bytes], encoding: str) -> Iterator[str]:
    # A handle of its own, which leaves the caller's open.
    with open(file.fileno(), "rb", closefd=False) as raw:
        raw.seek(0)
        try:
            for line in io.TextIOWrapper(raw, encoding, newline=""):
                yield line.removeprefix("\ufeff")
        except UnicodeError as error:
            raise Unreadable(Fault.ENCODING) from error


def _literal_rows(lines: Lines, separator: str) -> Iterator[list[str]]:
    if separator == UNSEPARATED:
        return ([line] for line in lines())
    return (line.split(separator) for line in lines())


def _reader(lines: Iterator[str], separator: str, strict: bool = True) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _unquoted_rows(lines: Lines, separator: str) -> Iterator[list[str]]:
    done = 0
    try:
        for cells in _reader(lines(), separator):
            yield cells
            done += 1
    except csv.Error as error:
        raise Unreadable(Fault.QUOTES, done + 1) from error


def _cells_of_line(line: str, separator: str) -> list[str]:
    return next(_reader(iter([line[: csv.field_size_limit()]]), separator, strict=False), [])


def _separator_and_header(lines: Lines, suffix: str, is_header: IsHeader) -> tuple[str, Row | None]:
    """The separator is the one under which a header appears, with the most columns."""
    tops = {
        separator: top_rows(_cells_of_line(line, separator) for line in lines())
        for separator in SEPARATORS
    }
    if not tops["\t"]:
        raise Unreadable(Fault.EMPTY)
    headers = {s: header for s, top in tops.items() if (header := find_header(top, is_header))}
    if headers:
        separator = max(headers, key=lambda s: (len(headers[s][1]), _width_of(headers[s], tops[s])))
        is_lone = _width_of(headers[separator], tops[separator]) == 1
        return UNSEPARATED if is_lone else separator, headers[separator]

    # Sentences have commas too, but not the same number in most of them.
    for separator in "\t,;|" if suffix in SPREADSHEET_SUFFIXES else "\t":
        widths = Counter(len(cells) for _, cells in tops[separator])
        if any(width > 1 and 2 * count > widths.total() for width, count in widths.items()):
            return separator, None
    return UNSEPARATED, None


def _width_of(header: Row, top: list[Row]) -> int:
    """With its trailing empty cells."""
    return len(dict(top)[header[0]])


def _was_quoted(lines: Lines, separator: str, header: Row | None) -> bool:
    """Whether a program put the quotation marks in. In TSV they are as often the author's.

    A program quotes every cell that needs it, and either no other cell or the header too.
    """
    if not any('"' in line for line in lines()):
        return False
    header_line, names = header or (0, [""])
    parsed, raw = tee(lines())
    reader = csv.reader(parsed, delimiter=separator, strict=True)
    needed, line_number = False, 0
    try:
        for cells in reader:
            row_lines = list(islice(raw, reader.line_num - line_number))
            line_number = reader.line_num
            written = "".join(row_lines)
            if '"' not in written or line_number < header_line:
                continue
            whole_rows = sum(line.count(separator) >= len(names) - 1 for line in row_lines)
            if len(names) > 1 and whole_rows == len(row_lines) > 1:
                return False  # an author's two marks, rows apart, look like one long cell
            for cell in cells:
                if '"' + cell.replace('"', '""') + '"' in written:
                    needed |= line_number == header_line or not set('",;\t\r\n').isdisjoint(cell)
                elif '"' in cell:
                    return False
    except csv.Error:
        return False
    return needed
