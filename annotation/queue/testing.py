"""Items with a known answer: practice comes first, and gold hides among the rest."""

from collections.abc import Iterable

from django.db.models import QuerySet

from annotation.models import Answer, Campaign, Item
from aparsin.accounts.models import User

GOLD_EVERY = 10


def tests_due(
    campaign: Campaign, user: User, offered: QuerySet[Item], count: int
) -> tuple[list[int], list[int]]:
    """The practice items and the gold items that belong among the user's next `count`."""
    known = offered.filter(expected__isnull=False, retired=False).values_list("id", "purpose")
    unseen = sorted(known)  # not in SQL, where SQLite would then walk the whole table by id
    practice = [item for item, purpose in unseen if purpose == Item.Purpose.PRACTICE][:count]
    gold = [item for item, purpose in unseen if purpose == Item.Purpose.GOLD]
    if not gold:
        return practice, []
    turns = user.leases.filter(campaign=campaign)
    all_gold = campaign.items.filter(expected__isnull=False, purpose=Item.Purpose.GOLD)
    due = (turns.count() + count) // GOLD_EVERY - (all_gold.count() - len(gold))
    return practice, gold[: max(0, min(due, count - len(practice)))]


def is_test(answer: Answer, earlier: Iterable[Answer]) -> bool:
    """Someone who voted before the item got its known answer still votes when they change it."""
    return answer.item.purpose != Item.Purpose.WORK and not any(
        (other.item_id, other.user_id, other.outcome)
        == (answer.item_id, answer.user_id, Answer.Outcome.ANSWERED)
        for other in earlier
    )
