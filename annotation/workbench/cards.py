from dataclasses import dataclass, field
from typing import Any
from uuid import UUID, uuid4

from annotation.kinds import kind_of
from annotation.kinds.base import Value
from annotation.models import Answer, Item
from annotation.queue.values import REPORT_REASONS
from annotation.workbench.access import Seat
from corpus.models import Recording, Text


@dataclass(frozen=True)
class Card:
    item: Item
    beside: list[Text]
    # What the card opens with: an earlier answer, or one that was refused.
    value: Value
    supersedes: UUID | None
    details: Any
    clip: Recording | None
    # On a practice card, the expected answer in words.
    lesson: str
    # The id of the answer that a plain form posts, so that posting twice stores once.
    answer_id: UUID = field(default_factory=uuid4)


def cards_context(seat: Seat, items: list[Item], *, refused: Value | None = None) -> dict[str, Any]:
    campaign, member = seat.campaign, seat.member
    kind = kind_of(campaign)
    beside = kind.beside(campaign, member, items)
    context = kind.card_context(campaign, member, items)
    clips = kind.clips(campaign, member, items)
    own = Answer.objects.filter(item__in=items, user=member.user_id, current=True)
    earlier = {answer.item_id: answer for answer in own}

    def card(item: Item) -> Card:
        answer = earlier.get(item.id)
        is_vote = answer and answer.outcome in (Answer.Outcome.ANSWERED, Answer.Outcome.TESTED)
        return Card(
            item=item,
            beside=beside.get(item.id, []),
            value=refused or (answer.value if answer and is_vote else {}),
            supersedes=answer.uuid if answer else None,
            details=context.get("details", {}).get(item.id),
            clip=clips.get(item.id),
            lesson=kind.describe(item.expected) if item.purpose == Item.Purpose.PRACTICE else "",
        )

    return context | {
        "seat": seat,
        "assisted": seat.helper is not None,
        "campaign": campaign,
        "kind": kind,
        "card_template": f"cards/{kind.name}.html",
        "report_reasons": REPORT_REASONS,
        "cards": [card(item) for item in items],
    }
