"""From an uploaded file to its rows."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice
from typing import IO

from django.utils.translation import gettext as _

from annotation.importing.faults import refusal_of
from annotation.kinds import kind_of
from annotation.models import Campaign
from annotation.spreadsheets.columns import ID, SENTENCE, Wording
from annotation.spreadsheets.row_ids import RowId
from aparsin.accounts.models import User
from aparsin.errors import Refusal
from aparsin.web.tags import number
from corpus.tables.delimited import UNICODE
from corpus.tables.reading import read_tables
from corpus.tables.table import Fault, Limits, Table, Unreadable, filled_rows

MAX_MEGABYTES = 10
MAX_UNPACKED_MEGABYTES = 50
# Twice the largest sheet, so that notes under the rows do not tip it over.
MAX_ROWS = 2000
LIMITS = Limits(unpacked_bytes=MAX_UNPACKED_MEGABYTES * 10**6, rows=50_000, cells=1_000_000)


@dataclass(frozen=True)
class Row:
    number: int
    id: RowId | None
    # By the column's key.
    cells: dict[str, str]
    # A line of CSV with more cells than the header, which may have slipped under other titles.
    overflows: bool


@dataclass(frozen=True)
class FilledSheet:
    rows: list[Row]
    # Empty for a workbook.
    encoding: str
    unknown_titles: list[str]

    @property
    def may_have_lost_letters(self) -> bool:
        return self.encoding not in ("", *UNICODE)


def too_large() -> str:
    return _(
        "The file is too large. It may have %(limit)s MB, or %(unpacked)s MB unpacked, "
        "and %(rows)s rows."
    ) % {
        "limit": number(MAX_MEGABYTES),
        "unpacked": number(MAX_UNPACKED_MEGABYTES),
        "rows": number(MAX_ROWS),
    }


def read_sheet(
    file: IO[bytes], name: str, *, campaign: Campaign, user: User, wording: Wording
) -> FilledSheet:
    """The rows, or a Refusal if the sheet as a whole is not this person's for this campaign."""
    try:
        tables = read_tables(file, name, wording.is_header, LIMITS)
        sheet, keys = _read_table(_only_table(tables), wording)
    except Unreadable as error:
        if error.fault in (Fault.TOO_LARGE, Fault.TOO_MANY_ROWS):
            raise Refusal(too_large()) from error
        raise refusal_of(name, error) from error

    _check_origin([row.id for row in sheet.rows if row.id], campaign, user)
    for column in wording.columns.values():
        needed = column in (ID, SENTENCE) or (column.required and not column.of_companion)
        if needed and not keys[column.key]:
            cause = _("The column “%(column)s” is missing. Put it back, under that title.")
        elif keys[column.key] > 1:
            cause = _("Two columns have the title “%(column)s”. Rename or delete one.")
        else:
            continue
        raise Refusal(cause % {"column": column.title})
    return sheet


def _only_table(tables: list[Table]) -> Table:
    headed = [table for table in tables if table.header]
    if not headed:
        raise Refusal(
            _(
                "No row has the titles “%(id)s” and “%(sentence)s”. Upload a sheet that you "
                "downloaded here. To save it as CSV, open its first tab and choose “CSV UTF-8”."
            )
            % {"id": ID.title, "sentence": SENTENCE.title}
        )
    if len(headed) > 1:
        raise Refusal(
            _("Several tabs hold sentences: %(tabs)s. Upload a file with only one of them.")
            % {"tabs": " / ".join(table.sheet for table in headed)}
        )
    return headed[0]


def _read_table(table: Table, wording: Wording) -> tuple[FilledSheet, Counter[str | None]]:
    header_row, titles = table.header or (0, [])
    keys = [wording.key_of(title) for title in titles]
    below = ((at, cells) for at, cells in filled_rows(table.read()) if at > header_row)
    filled = list(islice(below, MAX_ROWS + 1))
    if len(filled) > MAX_ROWS:
        raise Unreadable(Fault.TOO_MANY_ROWS)
    rows = []
    for at, cells in filled:
        named = {
            key: cell for key, cell in zip(keys, cells + [""] * len(keys), strict=False) if key
        }
        if named.get(ID.key) and wording.key_of(named[ID.key]) == ID.key:
            continue  # sheets joined end to end repeat their header
        overflows = bool(table.encoding) and any(cells[len(titles) :])
        rows.append(Row(at, RowId.parse(named.get(ID.key, "")), named, overflows))
    unknown = [title for title in titles if title and not wording.is_known(title)]
    return FilledSheet(rows, table.encoding, unknown), Counter(keys)


def _check_origin(ids: list[RowId], campaign: Campaign, user: User) -> None:
    own = [row_id for row_id in ids if row_id.was_made_for(user)]
    if ids and not own:
        raise Refusal(
            _("This sheet was made for another person. Only they can upload it, when signed in.")
        )
    if own and all(row_id.campaign != campaign.id for row_id in own):
        visible = Campaign.objects.filter(project__memberships__user=user)
        if other := visible.filter(id=own[0].campaign).first():
            raise Refusal(
                _("This sheet was made for other work: %(kind)s · %(variety)s. Upload it there.")
                % {"kind": kind_of(other).title, "variety": other.variety}
            )
        raise Refusal(_("This sheet was made for a campaign that you no longer work on."))
