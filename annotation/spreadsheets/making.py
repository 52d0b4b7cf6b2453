"""From a batch of cards to a workbook."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _

from annotation.kinds import kind_of
from annotation.kinds.base import Column, Value
from annotation.models import Answer, Campaign
from annotation.offline.packs import PACK_DAYS
from annotation.queue.claiming import claim_items
from annotation.spreadsheets.columns import (
    AS_IT_IS,
    COMPANION,
    ID,
    NOTES,
    SENTENCE,
    TEXT,
    VARIETY,
    answer_columns,
    chosen_in,
    skip_column,
)
from annotation.spreadsheets.guidelines import guidelines_sheet
from annotation.spreadsheets.row_ids import RowId
from annotation.workbench.access import Seat
from annotation.workbench.cards import Card, cards_context
from aparsin.errors import Refusal
from corpus.community.models import Membership
from corpus.models import Text
from corpus.script.writing import RIGHT_TO_LEFT
from corpus.tables.writing import Sheet, SheetColumn, write_workbook

WIDE, MEDIUM, NARROW = 50, 32, 22


def make_spreadsheet(*, campaign: Campaign, member: Membership, count: int) -> bytes:
    """Reserve up to `count` items, those that the member holds first, and give them as XLSX."""
    asked = answer_columns(campaign)
    claim = claim_items(campaign_id=campaign.id, user=member.user, count=count, days=PACK_DAYS)
    if not claim.items:
        causes = {
            "closed": _("This campaign is closed"),
            "reserved": _("The rest is reserved for now"),
        }
        done = _("Nothing here is waiting for you. New sentences may come later.")
        raise Refusal(causes.get(claim.status, done))

    context = cards_context(Seat(campaign, member), claim.items)
    cards: list[Card] = context["cards"]
    drafts = [card.value.get(TEXT) or _detail(card, "draft") or "" for card in cards]
    columns = [
        *_given_columns(campaign, member, cards, drafts),
        *_open_columns(asked, cards, drafts, context.get("last_value", {})),
        _open(skip_column(campaign), [""] * len(cards), MEDIUM),
    ]
    right_to_left = get_language_bidi() or campaign.variety.script in RIGHT_TO_LEFT
    work = Sheet(f"{kind_of(campaign).title} · {campaign.variety}", columns, right_to_left)
    orthographies = context.get("orthographies", [])
    return write_workbook([work, guidelines_sheet(campaign, orthographies, has_drafts=any(drafts))])


def _detail(card: Card, key: str) -> Any:
    return (card.details or {}).get(key)


def _given_columns(
    campaign: Campaign, member: Membership, cards: list[Card], drafts: list[str]
) -> Iterator[SheetColumn]:
    """What the cards show."""
    own = kind_of(campaign).shows_own_text
    shown = [[card.item.text, *card.beside] if own else card.beside for card in cards]
    earlier = Answer.objects.filter(item__in=[card.item for card in cards], user=member.user_id)
    answers = Counter(earlier.values_list("item_id", flat=True))
    ids = [
        RowId.new(
            user=member.user,
            campaign=campaign.id,
            item=card.item.id,
            answers=answers[card.item.id],
            sentence=texts[0].body,
            draft=draft,
        )
        for card, texts, draft in zip(cards, shown, drafts, strict=True)
    ]
    yield SheetColumn(str(ID.title), list(map(str, ids)), NARROW, look="faint")
    if any(texts[0].variety_id != campaign.variety_id for texts in shown):
        yield SheetColumn(str(VARIETY.title), [str(texts[0].variety) for texts in shown], NARROW)
    yield SheetColumn(str(SENTENCE.title), [texts[0].body for texts in shown], WIDE)

    companions = [card.item.companion.body if card.item.companion else "" for card in cards]
    if any(companions):
        yield SheetColumn(str(COMPANION.title), companions, WIDE)
    yield from _beside_columns([texts[1:] for texts in shown])
    if any(notes := ["\n".join(_notes(card)) for card in cards]):
        yield SheetColumn(str(NOTES.title), notes, MEDIUM)


def _beside_columns(beside: list[list[Text]]) -> Iterator[SheetColumn]:
    for variety in dict.fromkeys(text.variety for texts in beside for text in texts):
        cells = ["\n".join(t.body for t in texts if t.variety_id == variety.pk) for texts in beside]
        yield SheetColumn(str(variety), cells, WIDE)


def _notes(card: Card) -> Iterator[str]:
    for word in _detail(card, "words") or []:
        yield f"{word.term} = {word.translation} {word.note}".strip()
    if feedback := _detail(card, "feedback"):
        if feedback.is_returned:
            yield _(
                "This came back to you. Mend it, or send it again as it is if it is right in "
                "your dialect."
            )
        if feedback.changes:
            yield _("A reviewer corrected it to: %(text)s") % {"text": feedback.latest.body}
        yield from feedback.comments


def _open_columns(
    asked: list[Column], cards: list[Card], drafts: list[str], last_value: Value
) -> Iterator[SheetColumn]:
    has_companions = any(card.item.companion_id for card in cards)
    for column in asked:
        if column.setting:
            if len(column.choices) > 1:
                yield _open(column, [_setting(column, card.value or last_value) for card in cards])
        elif column.key == TEXT and any(drafts):
            yield _open(column, drafts, WIDE)
            yield _open(AS_IT_IS, [""] * len(cards))
        elif has_companions or not column.of_companion:
            yield _open(column, [""] * len(cards), NARROW if column.choices else WIDE)


def _setting(column: Column, earlier: Value) -> str:
    """As on the card: what was chosen before, else the first."""
    first = next(iter(column.choices.values()))
    return str(column.choices.get(chosen_in(earlier, column.key), first))


def _open(column: Column, cells: list[str], width: int = NARROW) -> SheetColumn:
    choices = [str(words) for words in column.choices.values()]
    return SheetColumn(str(column.title), cells, width, look="open", choices=choices)
