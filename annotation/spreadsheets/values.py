"""From a row's cells to the value of an answer."""

from django.utils.translation import gettext as _

from annotation.kinds.base import Column, Value
from annotation.models import Item
from annotation.queue.values import clean_value
from annotation.spreadsheets.columns import AS_IT_IS, SENTENCE, SKIP, TEXT, Wording
from annotation.spreadsheets.reading import FilledSheet, Row
from aparsin.errors import Refusal


def is_untouched(row: Row, asked: list[Column]) -> bool:
    return not (_answered(row, asked) or row.cells.get(SKIP) or row.cells.get(AS_IT_IS.key))


def _answered(row: Row, asked: list[Column]) -> list[Column]:
    """The columns that the person filled in, as against those that came filled."""
    return [
        column
        for column in asked
        if row.cells.get(column.key)
        and not column.setting
        and not (column.key == TEXT and row.id and row.id.opened_with(row.cells[TEXT]))
    ]


def value_of(
    row: Row, item: Item, asked: list[Column], sheet: FilledSheet, wording: Wording
) -> Value | None:
    """The cleaned value; None if the row holds no answer."""
    if row.id and not row.id.showed(row.cells[SENTENCE.key]):
        raise _save_as_unicode() if sheet.may_have_lost_letters else _slipped()

    as_it_is = row.cells.get(AS_IT_IS.key)
    approved = bool(as_it_is and wording.choice_in(AS_IT_IS, as_it_is) == "yes")
    answers = approved or bool(_answered(row, asked))
    if skip := row.cells.get(SKIP):
        if answers:
            raise Refusal(_("The row has both an answer and a reason to skip. Clear one of them."))
        key, _colon, reason = wording.choice_in(wording.columns[SKIP], skip).partition(":")
        return {key: reason}
    if not answers:
        return None

    value = {}
    for column in asked:
        if column.of_companion and not item.companion_id:
            continue
        if cell := row.cells.get(column.key):
            if not column.choices and _lost_letters(cell, sheet):
                raise _save_as_unicode()
            value[column.key] = wording.choice_in(column, cell) if column.choices else cell
        elif column.required or (column.setting and column.key in row.cells):
            raise Refusal(_("“%(column)s” is empty.") % {"column": column.title})

    cleaned = clean_value(value, item)[1]
    for column in _answered(row, asked):
        dropped = column.key not in cleaned and row.cells[column.key] != item.text.body
        if dropped and not column.choices:
            raise Refusal(
                _("“%(column)s” does not go with the row's other cells. Change one of them.")
                % {"column": column.title}
            )
    return cleaned


def _lost_letters(cell: str, sheet: FilledSheet) -> bool:
    """Saving in a Windows encoding turns ی into ي, and a letter that it lacks into “?”."""
    only_marks = "??" in cell and not any(map(str.isalpha, cell))
    return sheet.may_have_lost_letters or (bool(sheet.encoding) and only_marks)


def _save_as_unicode() -> Refusal:
    return Refusal(
        _(
            "The file was saved in an encoding that changes letters. Save your original sheet "
            "as XLSX or as “CSV UTF-8”."
        )
    )


def _slipped() -> Refusal:
    return Refusal(
        _(
            "The sentence is not the one that this id was given with. It was edited, or one "
            "column was sorted without the others."
        )
    )
