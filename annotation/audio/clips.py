"""Which clip goes with an item, and who may hear it."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.models import Answer, Campaign, Item, Lease
from annotation.models.answer import VOTES
from annotation.queue.slots import offer_again, recount_slots
from aparsin.accounts.models import User
from corpus.community.access import heard_varieties, leads_variety
from corpus.community.models import Membership
from corpus.models import Recording, Text

OFFERED = Q(standing=Recording.Standing.APPROVED, use=Recording.Use.CURRENT)
PLAYABLE = (Recording.Standing.UNJUDGED, Recording.Standing.APPROVED, Recording.Standing.DECLINED)
CAME_BACK = (Recording.Standing.FAULTY, Recording.Standing.DECLINED)


def may_hear(user: User, recording: Recording) -> bool:
    if recording.speaker_id == user.id:
        return True
    text = recording.text
    member = user.memberships.filter(project=text.project_id).first()
    if not member or recording.use == Recording.Use.WITHDRAWN:
        return False
    heard = heard_varieties(member)
    if heard is not None and text.variety_id not in heard:
        return False
    return (
        recording.standing == Recording.Standing.APPROVED
        or leads_variety(member, text.variety_id)
        or user.leases.filter(item__text=text, item__take=recording.id).exists()
    )


def approved_clips(text_ids: Collection[int]) -> dict[int, Recording]:
    """Text id → the first of its clips that are approved and in use."""
    clips = Recording.objects.filter(OFFERED, text__in=text_ids).order_by("-id")
    return {clip.text_id: clip for clip in clips}


def clips_to_offer(member: Membership, items: list[Item]) -> dict[int, Recording]:
    """Item id → an approved clip of its text, where the member may hear one."""
    clips = approved_clips([item.text_id for item in items])
    heard = heard_varieties(member) if clips else None
    return {
        item.id: clips[item.text_id]
        for item in items
        if item.text_id in clips and (heard is None or item.text.variety_id in heard)
    }


def fixed_clips(items: list[Item]) -> dict[int, Recording]:
    """Item id → the clip that is fixed on it."""
    clips = Recording.objects.exclude(use=Recording.Use.WITHDRAWN).in_bulk(
        [item.clip_id for item in items if item.clip_id]
    )
    return {item.id: clips[item.clip_id] for item in items if item.clip_id in clips}


def items_of(campaign: Campaign, sample_ids: Collection[int]) -> QuerySet[Item]:
    # From the texts' side, so that the cost follows the samples and not the campaign's size.
    text_ids = Text.objects.filter(sample__in=sample_ids).values_list("id", flat=True)
    return campaign.items.filter(text__in=list(text_ids))


def recorded_samples(campaign: Campaign) -> list[int]:
    recordings = Recording.objects.filter(text__items__campaign=campaign)
    return sorted(set(recordings.values_list("text__sample", flat=True)))


def fix_clips(campaign: Campaign, sample_ids: Collection[int]) -> None:
    """Give each item the clip that all its raters will hear. The caller holds the lock.

    Once someone has had the item, a newer take does not displace its clip.
    """
    votes = Answer.objects.filter(VOTES, item=OuterRef("pk"))
    held = Lease.objects.filter(item=OuterRef("pk"), state=Lease.State.HELD)
    found = items_of(campaign, sample_ids).select_related("clip")
    items = list(found.annotate(begun=Exists(votes) | Exists(held)))
    on_hand = approved_clips([item.text_id for item in items])

    moved = defaultdict(list)
    for item in items:
        uses = (Recording.Use.CURRENT, Recording.Use.REPLACED)[: 1 + item.begun]
        if (
            item.clip
            and item.clip.standing == Recording.Standing.APPROVED
            and item.clip.use in uses
        ):
            continue
        if (clip := on_hand.get(item.text_id)) != item.clip:
            item.clip = clip
            moved[clip is not None].append(item)
    Item.objects.bulk_update(moved[True] + moved[False], ["clip"])
    if lost := [item.id for item in moved[False]]:
        leases = Lease.objects.filter(item__in=lost, state=Lease.State.HELD)
        leases.update(state=Lease.State.EXPIRED)
        recount_slots(campaign, lost)
    if gained := [item.id for item in moved[True]]:
        offer_again(campaign, gained)
