from dataclasses import dataclass, field
from typing import Any
from uuid import UUID, uuid4

from annotation.kinds import kind_of
from annotation.kinds.base import Value
from annotation.models import Campaign, Item
from annotation.queue.values import REPORT_REASONS
from corpus.community.models import Membership
from corpus.models import Text


@dataclass(frozen=True)
class Card:
    item: Item
    beside: list[Text]
    # What the card opens with: an earlier answer, or one that was refused.
    value: Value
    supersedes: UUID | None
    # The id of the answer that a plain form posts, so that posting twice stores once.
    answer_id: UUID = field(default_factory=uuid4)


def cards_context(
    campaign: Campaign,
    member: Membership,
    items: list[Item],
    *,
    value: Value | None = None,
    supersedes: UUID | None = None,
) -> dict[str, Any]:
    kind = kind_of(campaign)
    beside = kind.beside(campaign, member, items)
    return kind.card_context(campaign, member, items) | {
        "campaign": campaign,
        "kind": kind,
        "card_template": f"cards/{kind.name}.html",
        "report_reasons": REPORT_REASONS,
        "cards": [Card(item, beside.get(item.id, []), value or {}, supersedes) for item in items],
    }
