"""The one thing that a person should do next, and what they have given so far."""

from collections import defaultdict
from typing import Any

from django.db.models import Count, Q

from annotation.campaigns.progress import CampaignProgress
from annotation.kinds import all_kinds, kind_of
from annotation.models import Campaign, Cursor, Lease
from annotation.queue.claiming import new_to
from aparsin.accounts.models import User


def next_work(user: User, work: list[CampaignProgress]) -> CampaignProgress | None:
    """Where they left off, if work is left there; else the earliest step that has some."""
    last = user.answers.order_by("-id").values_list("item__campaign", flat=True).first()
    likely = sorted(work, key=lambda row: (row.campaign.id != last, row.kind.step))
    return next((row for row in likely if row.wanted and _has_work(user, row.campaign)), None)


def _has_work(user: User, campaign: Campaign) -> bool:
    """What a claim would find, without taking anything."""
    if user.leases.filter(campaign=campaign, state=Lease.State.HELD, item__retired=False).exists():
        return True
    cursor = Cursor.objects.filter(campaign=campaign, user=user).first() or Cursor()
    on_offer = kind_of(campaign).on_offer(campaign, assisted=False)
    offered = new_to(user, campaign).filter(on_offer, campaign=campaign, open_slots__gt=0)
    lanes = (
        Q(returned__in=[True], position__gt=cursor.returned_position),
        Q(returned__in=[False], position__gt=cursor.position),
    )
    return any(offered.filter(lane).exists() for lane in lanes)


def contribution(user: User) -> dict[int, list[tuple[Any, int]]]:
    """Project id → (kind of work, sentences done), in the order of a study."""
    answered = user.leases.filter(state=Lease.State.ANSWERED)
    rows = answered.values_list("campaign__project", "campaign__kind").annotate(Count("id"))
    kinds, by_project = all_kinds(), defaultdict(list)
    for project, kind, count in sorted(rows, key=lambda row: kinds[row[1]].step):
        by_project[project].append((kinds[kind].title, count))
    return by_project
