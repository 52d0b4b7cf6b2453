"""From votes to decisions, and from decisions to the standing of texts."""

from collections import defaultdict
from collections.abc import Collection, Hashable
from itertools import groupby
from typing import Any

from annotation.agreement.votes import left_out_users
from annotation.kinds import all_kinds, kind_of
from annotation.models import Answer, Campaign, Decision, Item, Lease
from annotation.models.answer import VOTES
from annotation.queue.slots import recount_slots
from aparsin.bulk import insert_rows
from corpus.models import Text


def decide_items(campaign: Campaign, item_ids: list[int]) -> None:
    kind, items = kind_of(campaign), Item.objects.filter(id__in=item_ids)
    counted = Answer.objects.filter(VOTES, item__in=item_ids)
    if left_out := left_out_users(campaign.project_id):
        counted = counted.exclude(user__in=left_out)
        # Also the place of an answer that reached us after its author was left out.
        turns = Lease.objects.filter(
            item__in=item_ids, user__in=left_out, state=Lease.State.ANSWERED
        )
        if kind.questions and turns.update(state=Lease.State.PASSED):
            recount_slots(campaign, item_ids)
    votes: dict[int, list[dict[str, Any]]] = defaultdict(list)
    for item, value in counted.values_list("item", "value"):
        votes[item].append(value)

    decisions = Decision.objects.filter(item__in=item_ids)
    decisions.filter(method=Decision.Method.MAJORITY).delete()
    adjudicated = set(decisions.values_list("item", "question"))
    extra_raters = dict(items.filter(extra_raters__gt=0).values_list("id", "extra_raters"))
    majorities, disputed = [], []
    for item, values in votes.items():
        raters = campaign.overlap + extra_raters.get(item, 0)
        for question in kind.questions:
            cast = [value[question] for value in values if question in value]
            if not cast or (item, question) in adjudicated:
                continue
            if result := kind.decide(cast, raters):
                majorities.append((item, question, result))
            elif len(cast) >= (2 if campaign.imported else raters):  # no more come to a sheet
                disputed.append(item)
    insert_rows(Decision, ["item_id", "question", "value"], majorities)
    items.filter(disputed=True).update(disputed=False)
    if kind.ballot(campaign):
        Item.objects.filter(id__in=disputed).update(disputed=True)


def update_standing(sample_ids: Collection[int]) -> None:
    """A text is rejected if it is wrong in any respect, and accepted if it is right in all judged.

    Where several campaigns decided the same thing, the newest counts.
    """
    kinds = {name: kind for name, kind in all_kinds().items() if kind.judges_texts}
    texts = list(Text.objects.filter(sample__in=sample_ids).defer("body", "folded", "extra"))
    decisions = (
        Decision.objects.filter(item__text__in=texts, item__campaign__kind__in=kinds)
        .select_related("item__campaign", "item__text", "item__companion")
        .order_by("item__campaign")
    )

    def wording(text: Text) -> Hashable:
        # A sheet may hold the same words as an original and as a translation. One verdict serves.
        return (text.sample_id, text.variety_id, text.digest) if text.current else text.id

    verdicts: dict[Hashable, dict[str, bool]] = defaultdict(dict)
    for name, of_kind in groupby(decisions, key=lambda decision: decision.item.campaign.kind):
        for text, respect, is_right in kinds[name].verdicts(of_kind):
            verdicts[wording(text)][respect] = is_right

    moved = defaultdict(list)
    for text in texts:
        standing = Text.Standing.UNJUDGED
        if judged := verdicts.get(wording(text)):
            standing = Text.Standing.ACCEPTED if all(judged.values()) else Text.Standing.REJECTED
        if text.set_aside:
            standing = Text.Standing.REJECTED
        if standing != text.standing:
            moved[standing].append(text.id)
    for standing, text_ids in moved.items():
        Text.objects.filter(id__in=text_ids).update(standing=standing)
