"""What every format is read into, and what can be wrong with a file."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

MAX_BYTES = 500_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 500
# A workbook's sheet is held in memory whole, empty cells included.
MAX_CELLS = 30_000_000
HEADER_SEARCH_ROWS = 30
# Further down, a lone "text" is one of a list's words.
LONE_HEADER_SEARCH_ROWS = 3

# A row's number as a spreadsheet shows it, and its cells less outer white space.
Row = tuple[int, list[str]]
IsHeader = Callable[[list[str]], bool]


@dataclass(frozen=True)
class Limits:
    """Smaller ones suit a file that is read while its sender waits."""

    unpacked_bytes: int = MAX_BYTES
    # Both with the empty ones.
    rows: int = MAX_ROWS
    cells: int = MAX_CELLS


USUAL_LIMITS = Limits()


class Fault(Enum):
    EMPTY = auto()
    TOO_LARGE = auto()
    TOO_MANY_ROWS = auto()
    TOO_MANY_COLUMNS = auto()
    TOO_MANY_CELLS = auto()
    NOT_A_TABLE = auto()
    ENCODING = auto()
    DAMAGED = auto()
    PASSWORD = auto()
    QUOTES = auto()
    NO_HEADER = auto()
    STRAY_CELL = auto()


class Unreadable(Exception):
    """The caller puts the fault into words, in its user's language."""

    def __init__(self, fault: Fault, row: int | None = None) -> None:
        super().__init__(fault, row)
        self.fault, self.row = fault, row


@dataclass
class Table:
    # Yields the file's rows from the top, afresh at each call.
    read: Callable[[], Iterable[list[str]]]
    # About how many rows it yields.
    length: int
    # None for a single column without a name.
    header: Row | None
    encoding: str = ""
    sheet: str = ""

    @property
    def width(self) -> int:
        return len(self.header[1]) if self.header else 1

    def rows(self) -> Iterator[Row]:
        """The rows under the header that hold anything, each as wide as the header."""
        header_row, names = self.header or (0, [""])
        width = self.width
        if width > MAX_COLUMNS:
            raise Unreadable(Fault.TOO_MANY_COLUMNS, header_row)
        for number, cells in filled_rows(self.read()):
            if number <= header_row:
                continue
            if any(cells[width:]):
                raise Unreadable(Fault.STRAY_CELL if self.header else Fault.NO_HEADER, number)
            if len(cells) != width:
                cells = (cells + [""] * width)[:width]
            if cells != names or width == 1:  # files joined end to end repeat their header
                yield number, cells


def filled_rows(rows: Iterable[list[str]]) -> Iterator[Row]:
    for number, raw in enumerate(rows, 1):
        cells = [cell.strip() for cell in raw]
        if any(cells):
            yield number, cells


def top_rows(rows: Iterable[list[str]]) -> list[Row]:
    return list(islice(filled_rows(rows), HEADER_SEARCH_ROWS))


def find_header(top: list[Row], is_header: IsHeader) -> Row | None:
    """The first header of several columns, so that a title is passed over; else a lone one."""
    several = (row for row in top if sum(map(bool, row[1])) > 1)
    for number, cells in (*several, *top[:LONE_HEADER_SEARCH_ROWS]):
        if is_header(cells):
            last = max(index for index, cell in enumerate(cells) if cell)
            return number, cells[: last + 1]
    return None
