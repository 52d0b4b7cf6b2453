"""An item's open slots are its campaign's overlap, less the leases that fill one.

Whoever changes leases or slots holds the campaign's lock, from `lock_campaigns`.
"""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from annotation.models import Campaign, Item, Lease
from aparsin.compiled import compiled_once


def _locking(campaigns: QuerySet[Campaign]) -> QuerySet[Campaign]:
    # Always in the order of their ids, so that two transactions cannot wait for each other.
    locked = campaigns.select_related("project").select_for_update(of=["self"], no_key=True)
    return locked.order_by("id")


def lock_campaigns(campaigns: QuerySet[Campaign]) -> dict[int, Campaign]:
    return {campaign.id: campaign for campaign in _locking(campaigns)}


@compiled_once
def _locked_by_id(campaign_id: int) -> QuerySet[Campaign]:
    return _locking(Campaign.objects.filter(id=campaign_id))


def lock_campaign(campaign_id: int) -> Campaign:
    return _locked_by_id(campaign_id)[0]


@compiled_once
def lock_campaigns_of(item_ids: Collection[int]) -> QuerySet[Campaign]:
    of_items = Item.objects.filter(id__in=item_ids).values("campaign_id")
    return _locking(Campaign.objects.filter(id__in=of_items))


def recount_slots(campaign: Campaign, item_ids: Iterable[int], *, anew: bool = False) -> None:
    """Set the items' open slots from their leases, and offer anew those that gained one."""
    items = Item.objects.filter(id__in=list(item_ids)).annotate(
        filled=Count("leases", filter=Q(leases__state__in=Lease.FILLING))
    )
    changed = []
    for item in items.order_by("id"):
        wants_votes = not item.retired and item.purpose == Item.Purpose.WORK
        slots = max(0, campaign.overlap + item.extra_raters - item.filled) if wants_votes else 0
        if slots > item.open_slots or anew:
            campaign.last_position += 1
            item.returned, item.position = True, campaign.last_position
        if slots != item.open_slots or anew:
            item.open_slots = slots
            changed.append(item)
    if changed:
        fields = ["open_slots", "returned", "position"]
        Item.objects.bulk_create(  # an upsert, which is far quicker than bulk_update
            changed, update_conflicts=True, update_fields=fields, unique_fields=["id"]
        )
        campaign.save(update_fields=["last_position"])


def offer_again(campaign: Campaign, item_ids: Iterable[int]) -> None:
    """Put items before people whose cursors went past them while they were not on offer."""
    recount_slots(campaign, item_ids, anew=True)


def lease_end(days: int = 0) -> datetime:
    return timezone.now() + timedelta(days=days, minutes=settings.LEASE_MINUTES)


def save_leases(leases: list[Lease]) -> None:
    Lease.objects.bulk_create(
        leases,
        update_conflicts=True,
        update_fields=["state", "expires"],
        unique_fields=["item", "user"],
    )


def bar_from(campaign: Campaign, item: Item, user_id: int) -> None:
    """Keep the item from someone who knows too much of it. An answer of theirs stays."""
    if not item.leases.filter(user=user_id, state=Lease.State.ANSWERED).exists():
        turn = Lease(item=item, campaign=campaign, user_id=user_id, expires=timezone.now())
        turn.state = Lease.State.PASSED
        save_leases([turn])


@transaction.atomic
def free_held_items(campaign_id: int, user_id: int) -> None:
    """An answer that still comes for one of them is kept."""
    campaign = lock_campaign(campaign_id)
    held = campaign.leases.filter(user=user_id, state=Lease.State.HELD)
    item_ids = list(held.values_list("item", flat=True))
    held.update(state=Lease.State.EXPIRED)
    recount_slots(campaign, item_ids)
