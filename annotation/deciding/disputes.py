"""Settling items that have no strict majority. Raw answers never change."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from annotation.agreement.votes import left_out_users
from annotation.campaigns.access import overseen_campaigns
from annotation.kinds import kind_of
from annotation.kinds.base import Column, choice
from annotation.models import Answer, Campaign, Decision, Item
from annotation.models.answer import VOTES
from annotation.models.campaign import MAX_OVERLAP
from annotation.queue.settling import refresh_agreement_soon, settle_items
from annotation.queue.slots import bar_from, lock_campaigns, recount_slots
from aparsin.errors import Refusal
from corpus.community.audit import log_action
from corpus.community.models import Membership
from corpus.texts import clean_body, in_use


@dataclass(frozen=True)
class OpenQuestion:
    column: Column
    # (value, its name, its votes)
    tally: Sequence[tuple[str, object, int]]


def overseen_items(member: Membership) -> QuerySet[Item]:
    campaigns = list(overseen_campaigns(member).values_list("id", flat=True))
    return Item.objects.filter(campaign__in=campaigns)


def disputes_for(member: Membership) -> QuerySet[Item]:
    # Not those that the member has on a card of their own: they would see the others' votes.
    in_hand = member.user.leases.filter(state="held").values("item")
    return overseen_items(member).filter(in_use("text__"), disputed=True).exclude(id__in=in_hand)


def _counted_votes(item: Item) -> QuerySet[Answer]:
    return item.answers.filter(VOTES).exclude(user__in=left_out_users(item.campaign.project_id))


def open_questions(item: Item) -> list[OpenQuestion]:
    values = list(_counted_votes(item).values_list("value", flat=True))
    decided = set(item.decisions.values_list("question", flat=True))
    questions = []
    for column in kind_of(item.campaign).ballot(item.campaign):
        counts = Counter(value[column.key] for value in values if column.key in value)
        if counts and column.key not in decided:
            tally = [(value, name, counts[value]) for value, name in column.choices.items()]
            questions.append(OpenQuestion(column, tally))
    return questions


@contextmanager
def _revising(by: Membership, item: Item, verb: str) -> Iterator[Campaign]:
    with transaction.atomic():
        campaigns = lock_campaigns(by.project.campaigns.all())
        item.refresh_from_db()
        yield campaigns[item.campaign_id]
        settle_items(campaigns, [item.id])
        log_action(by, verb, detail=item.text_id)
        refresh_agreement_soon(by.project_id)


def _check_disputed(item: Item) -> None:
    if not item.disputed:
        raise Refusal(_("This one has been settled meanwhile."))


def settle_dispute(*, by: Membership, item: Item, ruling: Mapping[str, str], note: str) -> None:
    with _revising(by, item, gettext_noop("Settled a dispute")):
        _check_disputed(item)
        for column in (question.column for question in open_questions(item)):
            item.decisions.create(
                question=column.key,
                value=choice(dict(ruling), column.key, column.choices),
                method=Decision.Method.ADJUDICATED,
                by=by.user,
                note=clean_body(note),
            )


def reopen_dispute(*, by: Membership, item: Item) -> None:
    with _revising(by, item, gettext_noop("Took a ruling back")):
        item.decisions.filter(method=Decision.Method.ADJUDICATED).delete()


def ask_another_rater(*, by: Membership, item: Item) -> None:
    with _revising(by, item, gettext_noop("Asked for another rater")) as campaign:
        _check_disputed(item)
        if not campaign.is_open or item.expected or item.extra_raters >= MAX_OVERLAP:
            raise Refusal(_("No further rater can be asked for this one."))
        # Late answers may have passed the overlap, and one more than there are is wanted.
        beyond = _counted_votes(item).count() - campaign.overlap - item.extra_raters
        Item.objects.filter(id=item.id).update(extra_raters=F("extra_raters") + max(beyond, 0) + 1)
        bar_from(campaign, item, by.user_id)  # they have seen the votes
        recount_slots(campaign, [item.id])
