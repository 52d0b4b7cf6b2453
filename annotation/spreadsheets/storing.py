"""Storing a filled-in sheet's answers. A faulty row does not hold up the others."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import IO
from uuid import UUID, uuid5

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.kinds.base import Column, Value
from annotation.models import Answer, Campaign, Item
from annotation.queue.claiming import with_texts
from annotation.queue.recording import Submission, record_answers
from annotation.queue.slots import lock_campaign
from annotation.spreadsheets.columns import Wording, answer_columns, chosen_in
from annotation.spreadsheets.reading import Row, read_sheet
from annotation.spreadsheets.row_ids import RowId
from annotation.spreadsheets.values import is_untouched, value_of
from aparsin.accounts.models import User
from aparsin.bulk import batches, taking_turns
from aparsin.errors import Refusal

ROWS_PER_TURN = 200


@dataclass
class Outcome:
    stored: int = 0
    known: int = 0
    empty: int = 0
    # Row number → cause.
    refused: dict[int, str] = field(default_factory=dict)
    # Those of the known rows whose answer the person has since changed elsewhere.
    outdated: list[int] = field(default_factory=list)
    unknown_titles: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Entry:
    row: int
    id: RowId
    value: Value


def store_spreadsheet(*, campaign: Campaign, user: User, file: IO[bytes], name: str) -> Outcome:
    asked, wording = answer_columns(campaign), Wording(campaign)
    sheet = read_sheet(file, name, campaign=campaign, user=user, wording=wording)
    items = with_texts(campaign.items.all()).in_bulk([row.id.item for row in sheet.rows if row.id])
    outcome = Outcome(unknown_titles=sheet.unknown_titles)

    by_item = defaultdict(list)
    for row in sheet.rows:
        try:
            if row.overflows:
                raise Refusal(_("This row has more cells than there are titles."))
            value = None
            if not is_untouched(row, asked):
                row_id, item = _identify(row, user, items)
                value = value_of(row, item, asked, sheet, wording)
        except Refusal as refusal:
            outcome.refused[row.number] = str(refusal)
            continue
        if value is None:
            outcome.empty += row.id is not None  # a note under the rows is no sentence
        else:
            by_item[item.id].append(Entry(row.number, row_id, value))

    entries = []
    for first, *repeats in by_item.values():
        if all(repeat.value == first.value for repeat in repeats):
            entries.append(first)
            outcome.known += len(repeats)
        else:
            cause = _("Another row answers the same sentence differently. Delete one of them.")
            outcome.refused |= {entry.row: cause for entry in (first, *repeats)}
    for batch in taking_turns(batches(entries, ROWS_PER_TURN)):
        _record(campaign, user, batch, asked, outcome)
    outcome.refused = dict(sorted(outcome.refused.items()))
    return outcome


def _identify(row: Row, user: User, items: dict[int, Item]) -> tuple[RowId, Item]:
    if row.id is None:
        raise Refusal(_("The id is missing or was changed. Copy it from the sheet as downloaded."))
    if not row.id.was_made_for(user):
        raise Refusal(_("The id was changed, or the row is from another person's sheet."))
    if row.id.item not in items:
        raise Refusal(_("This sentence is not in this campaign."))
    return row.id, items[row.id.item]


@transaction.atomic
def _record(
    campaign: Campaign, user: User, entries: list[Entry], asked: list[Column], outcome: Outcome
) -> None:
    lock_campaign(campaign.id)  # so that no answer arrives between reading and superseding
    histories = defaultdict(list)
    # Not filtered by user in SQL, where SQLite would then read all of that user's answers.
    for answer in Answer.objects.filter(item__in=[e.id.item for e in entries]).order_by("id"):
        if answer.user_id == user.id:
            histories[answer.item_id].append(answer)

    submissions = {}
    for entry in entries:
        history = histories[entry.id.item]
        current = next((answer for answer in history if answer.current), None)
        if current and len(history) > entry.id.answers:  # answered since the sheet was made
            if _says_the_same(entry, current, asked):
                outcome.known += 1
                continue
            if _is_outdated(entry, user, current, history, asked):
                outcome.known += 1
                outcome.outdated.append(entry.row)
                continue
        earlier = current.uuid if current else None
        submissions[entry.row] = Submission(
            _answer_id(user, entry.id, earlier), entry.id.item, entry.value, earlier, late=True
        )

    receipts = record_answers(user=user, submissions=list(submissions.values()))
    for row, receipt in zip(submissions, receipts, strict=True):
        if receipt.status == "rejected":
            outcome.refused[row] = str(receipt.reason)
        elif receipt.status == "duplicate":
            outcome.known += 1
        else:
            outcome.stored += 1


def _answer_id(user: User, row_id: RowId, supersedes: UUID | None) -> UUID:
    """Made from the row's id, so that an answer can be known for that row's."""
    return uuid5(user.public_id, f"{row_id} {supersedes}")


def _says_the_same(entry: Entry, answer: Answer, asked: list[Column]) -> bool:
    keys = [column.key for column in asked if not column.setting or column.key in entry.value]
    return all(entry.value.get(key) == answer.value.get(key) for key in ("skip", "report")) and all(
        chosen_in(entry.value, key) == chosen_in(answer.value, key) for key in keys
    )


def _is_outdated(
    entry: Entry, user: User, current: Answer, history: list[Answer], asked: list[Column]
) -> bool:
    """Whether the cell holds an answer that was given, and then changed outside this sheet.

    While the last word is this row's own, an earlier value is a cell changed back.
    """
    if current.uuid == _answer_id(user, entry.id, current.supersedes):
        return False
    return any(_says_the_same(entry, answer, asked) for answer in history[entry.id.answers :])
