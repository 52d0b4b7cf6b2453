"""Pausing a person, and leaving their answers out. Both can be taken back."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from annotation.kinds import kind_of
from annotation.models import Campaign, Item, Lease
from annotation.models.answer import VOTES
from annotation.queue.settling import refresh_agreement_soon, settle_soon
from annotation.queue.slots import free_held_items, lock_campaign, recount_slots
from aparsin.bulk import batches, taking_turns
from aparsin.errors import Refusal
from corpus.community.audit import log_action
from corpus.community.models import Membership

ITEMS_PER_TURN = 1000


def _check_reason(reason: str) -> None:
    if not reason:
        raise Refusal(_("Give a reason."))


@transaction.atomic
def pause(*, by: Membership, member: Membership, reason: str) -> None:
    _check_reason(reason)
    member.paused = True
    member.save(update_fields=["paused"])
    for campaign in member.project.campaigns.order_by("id"):
        free_held_items(campaign.id, member.user_id)
    log_action(by, gettext_noop("Paused"), about=member, detail=reason)


def resume(*, by: Membership, member: Membership, reason: str) -> None:
    """Undo both: new work from someone who is left out would only fill others' places."""
    if member.left_out_because:
        _count_answers(member, left_out_because="")
        log_action(by, gettext_noop("Counted answers again"), about=member, detail=reason)
    member.paused = False
    member.save(update_fields=["paused"])
    log_action(by, gettext_noop("Let work again"), about=member, detail=reason)


def leave_out(*, by: Membership, member: Membership, reason: str) -> None:
    """Their answers stay stored, but count nowhere, and their places go to others."""
    _check_reason(reason)
    if not member.paused:
        pause(by=by, member=member, reason=reason)
    _count_answers(member, left_out_because=reason)
    log_action(by, gettext_noop("Left answers out"), about=member, detail=reason)


def _count_answers(member: Membership, *, left_out_because: str) -> None:
    member.left_out_because = left_out_because
    member.save(update_fields=["left_out_because"])
    state = Lease.State.PASSED if left_out_because else Lease.State.ANSWERED
    for campaign in member.project.campaigns.all():
        if kind_of(campaign).questions:
            _set_turns(campaign, member, state)
    settle_soon(member.project_id)
    refresh_agreement_soon(member.project_id)


def _set_turns(campaign: Campaign, member: Membership, state: str) -> None:
    votes = member.user.answers.filter(VOTES, item__campaign=campaign)
    for batch in taking_turns(
        batches(sorted(votes.values_list("item", flat=True)), ITEMS_PER_TURN)
    ):
        with transaction.atomic():
            locked = lock_campaign(campaign.id)
            Item.objects.filter(id__in=batch).update(unsettled=True)
            if not campaign.imported:
                Lease.objects.filter(item__in=batch, user=member.user_id).update(state=state)
                recount_slots(locked, batch)
