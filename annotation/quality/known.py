"""Giving items a known answer, and scoring people on them."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from annotation.kinds import kind_of
from annotation.kinds.base import Column, choice
from annotation.models import Answer, Campaign, Item, Lease
from annotation.queue.slots import bar_from, lock_campaign, recount_slots
from aparsin.errors import Refusal
from corpus.community.audit import log_action
from corpus.community.models import Membership
from corpus.texts import clean_body


def questions_on(item: Item, ballot: list[Column]) -> list[Column]:
    return [column for column in ballot if item.companion_id or not column.of_companion]


@transaction.atomic
def set_known_answer(
    *, by: Membership, item: Item, purpose: str, expected: Mapping[str, str], explanation: str
) -> None:
    """Votes that the item has already stay votes. Purpose `work` makes it ordinary again."""
    campaign = lock_campaign(item.campaign_id)
    item.purpose = choice({"purpose": purpose}, "purpose", Item.Purpose.values)
    item.expected, item.explanation = None, ""
    if purpose != Item.Purpose.WORK:
        questions = questions_on(item, kind_of(campaign).ballot(campaign))
        item.expected = {c.key: choice(dict(expected), c.key, c.choices) for c in questions}
        item.explanation = clean_body(explanation)
        bar_from(campaign, item, by.user_id)
    if purpose == Item.Purpose.PRACTICE and not item.explanation:
        raise Refusal(_("A practice sentence needs an explanation."))
    item.save(update_fields=["purpose", "expected", "explanation"])
    if purpose == Item.Purpose.WORK:
        tested = item.answers.filter(outcome=Answer.Outcome.TESTED).values("user")
        item.leases.filter(user__in=tested).update(state=Lease.State.PASSED)
    recount_slots(campaign, [item.id])
    log_action(by, gettext_noop("Set a known answer"), detail=f"{item.text_id} {purpose}")


def scores(campaigns: QuerySet[Campaign]) -> dict[int, Counter[str]]:
    """User id → how many of each purpose they answered, and under "<purpose>_right" got right."""
    items = Item.objects.filter(campaign__in=campaigns, expected__isnull=False)
    tested = Answer.objects.filter(item__in=items, outcome=Answer.Outcome.TESTED)
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    rows = tested.order_by("id").values_list(
        "user", "item", "item__purpose", "item__expected", "value"
    )
    # In practice the first try counts, since the expected answer shows after it.
    tries = {}
    for user, item, purpose, expected, value in rows:
        known = expected or {}  # a question whose text was erased is no longer asked
        if purpose == Item.Purpose.GOLD or (user, item) not in tries:
            tries[user, item] = (
                purpose,
                all(value.get(key, right) == right for key, right in known.items()),
            )
    for (user, _item), (purpose, is_right) in tries.items():
        counts[user].update({purpose: 1, f"{purpose}_right": is_right})
    return counts
