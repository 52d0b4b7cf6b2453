"""Refusals that name file, row and cause."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from aparsin.errors import Refusal
from aparsin.web.tags import digits, number
from corpus.tables.table import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, Fault, Unreadable

LIMITS = {"megabytes": MAX_BYTES // 10**6, "rows": MAX_ROWS, "columns": MAX_COLUMNS}
CAUSES = {
    Fault.EMPTY: gettext_lazy("It holds no text."),
    Fault.TOO_LARGE: gettext_lazy(
        "It is larger than %(megabytes)s MB, as it is or unpacked. Split it into several files."
    ),
    Fault.TOO_MANY_ROWS: gettext_lazy(
        "It has more than %(rows)s rows. Split it into several files."
    ),
    Fault.TOO_MANY_COLUMNS: gettext_lazy("It has more than %(columns)s columns."),
    Fault.TOO_MANY_CELLS: gettext_lazy(
        "A sheet spans too many cells. Delete its unused rows and columns, or save it as CSV."
    ),
    Fault.NOT_A_TABLE: gettext_lazy(
        "This kind of file cannot be read. Save it as CSV, TSV, XLSX, ODS or plain lines."
    ),
    Fault.ENCODING: gettext_lazy(
        "It is not text in a known encoding. Save it as “CSV UTF-8” or as XLSX."
    ),
    Fault.DAMAGED: gettext_lazy(
        "It is damaged, or it is not a spreadsheet. Save it again as XLSX, ODS or CSV."
    ),
    Fault.PASSWORD: gettext_lazy("It is locked with a password. Save a copy without one."),
    Fault.QUOTES: gettext_lazy(
        "A cell opens with a quotation mark and does not end with one, or is far too long. "
        "Put the whole cell in quotation marks, and double those inside it."
    ),
    Fault.NO_HEADER: gettext_lazy(
        "There are several columns, and no header says which one holds the sentences. "
        "Name that column “text”."
    ),
    Fault.STRAY_CELL: gettext_lazy(
        "This row has more cells than the header. Name every column, "
        "and put quotation marks around a text that holds the separator."
    ),
}


def refusal_at(file: str, row: int | None, cause: str) -> Refusal:
    if row is None:
        return Refusal(f"{file}: {cause}")
    return Refusal(
        _("%(file)s, row %(row)s: %(cause)s") % {"file": file, "row": digits(row), "cause": cause}
    )


def refusal_of(file: str, error: Unreadable) -> Refusal:
    limits = {name: number(limit) for name, limit in LIMITS.items()}
    return refusal_at(file, error.row, str(CAUSES[error.fault]) % limits)
