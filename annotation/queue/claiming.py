"""Handing items to people."""

import random
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from annotation.kinds import kind_of
from annotation.models import Answer, Campaign, Cursor, Item, Lease
from annotation.queue.slots import lease_end, lock_campaign, recount_slots, save_leases
from annotation.queue.testing import tests_due
from aparsin.accounts.models import User
from corpus.community.access import check_not_paused

MAX_CLAIM = 1000
Status = Literal["open", "reserved", "waiting", "done", "closed"]


@dataclass(frozen=True)
class Claim:
    items: list[Item]
    # Why there were no more: the rest is "reserved" by others or "waiting" for its clips, all is
    # "done", or the campaign is "closed".
    status: Status


def with_texts(items: QuerySet[Item]) -> QuerySet[Item]:
    return items.select_related("text__variety", "companion__variety")


@transaction.atomic
def claim_items(
    *,
    campaign_id: int,
    user: User,
    count: int,
    besides: Collection[int] = (),
    assisted: bool = False,
    days: int = 0,
) -> Claim:
    """Up to `count` items: first those that the user already holds, then new ones.

    `besides` names held items that the user's device has, which need not come again.
    `days` lengthens the leases of both, for work that is taken away.
    """
    campaign = lock_campaign(campaign_id)
    check_not_paused(user, campaign.project_id)
    if not campaign.is_open:
        return Claim([], "closed")

    now, expires = timezone.now(), lease_end()
    held = campaign.leases.filter(user=user, state=Lease.State.HELD)
    held.filter(expires__lt=expires).update(expires=expires)
    _expire_leases(campaign, now)

    in_hand = held.filter(item__retired=False).order_by("id").values_list("item_id", flat=True)
    on_device = set(besides)
    ids = [item_id for item_id in in_hand if item_id not in on_device][:count]
    if len(ids) < count:
        ids += _take_new(campaign, user, count - len(ids), expires, assisted)
    if days:
        held.filter(item__in=[*ids, *on_device]).update(expires=lease_end(days))

    items = with_texts(Item.objects.all()).in_bulk(ids)
    status = "open" if len(ids) == count else _why_no_more(campaign, user, assisted)
    return Claim([items[item_id] for item_id in ids], status)


def _expire_leases(campaign: Campaign, now: datetime) -> None:
    overdue = campaign.leases.filter(state=Lease.State.HELD, expires__lt=now)
    if item_ids := set(overdue.values_list("item_id", flat=True)):
        overdue.update(state=Lease.State.EXPIRED)
        recount_slots(campaign, item_ids)


def new_to(user: User, campaign: Campaign) -> QuerySet[Item]:
    """Items at which the user has had no turn, and may have one."""
    turns = Lease.objects.filter(item=OuterRef("pk"), user=user).exclude(state=Lease.State.EXPIRED)
    items = Item.objects.filter(~Exists(turns), kind_of(campaign).open_to(user))
    if kind_of(campaign).allows_own_texts(campaign):
        return items
    typed_too = Answer.objects.filter(made=OuterRef("text"), made__isnull=False)
    typed_too = typed_too.alias(writer=F("user") + 0).filter(writer=user.id)  # 0: not by that index
    return (
        items.filter(~Exists(typed_too))
        .exclude(text__author=user)
        .exclude(text__earlier_authors=user)
    )


def _take_new(
    campaign: Campaign, user: User, count: int, expires: datetime, assisted: bool
) -> list[int]:
    offered = new_to(user, campaign).filter(campaign=campaign)
    offered = offered.filter(kind_of(campaign).on_offer(campaign, assisted=assisted))
    practice, gold = tests_due(campaign, user, offered, count)
    ids = _take_open(campaign, user, offered, count - len(practice) - len(gold))
    for item in gold:
        ids.insert(random.randint(0, len(ids)), item)
    ids = practice + ids
    save_leases([Lease(item_id=i, campaign=campaign, user=user, expires=expires) for i in ids])
    return ids


def _take_open(campaign: Campaign, user: User, offered: QuerySet[Item], count: int) -> list[int]:
    cursor = Cursor.objects.filter(campaign=campaign, user=user).first()
    cursor = cursor or Cursor(campaign=campaign, user=user)
    ids: list[int] = []
    for returned, mark in ((True, "returned_position"), (False, "position")):
        if wanted := count - len(ids):
            # `__in`, because SQLite uses no index for a bare boolean column.
            lane = offered.filter(
                open_slots__gt=0, returned__in=[returned], position__gt=getattr(cursor, mark)
            )
            found = list(lane.order_by("position").values_list("id", "position")[:wanted])
            ids += [item_id for item_id, _ in found]
            setattr(cursor, mark, found[-1][1] if len(found) == wanted else campaign.last_position)
    cursor.save()
    Item.objects.filter(id__in=ids).update(open_slots=F("open_slots") - 1)
    return ids


def _why_no_more(campaign: Campaign, user: User, assisted: bool) -> Status:
    held = campaign.leases.filter(state=Lease.State.HELD).values("item_id")
    may_come = new_to(user, campaign).filter(id__in=held, retired=False, expected__isnull=True)
    if may_come.exists():
        return "reserved"
    on_offer = kind_of(campaign).on_offer(campaign, assisted=assisted)
    unfilled = new_to(user, campaign).filter(campaign=campaign, open_slots__gt=0)
    return "waiting" if on_offer and unfilled.exclude(on_offer).exists() else "done"
