from collections import Counter
from dataclasses import dataclass

from django.db.models import Count

from annotation.kinds import kind_of
from annotation.kinds.base import Kind
from annotation.models import Campaign, Item, Lease
from aparsin.accounts.models import User


@dataclass(frozen=True)
class CampaignProgress:
    campaign: Campaign
    answers: int
    wanted: int

    @property
    def kind(self) -> Kind:
        return kind_of(self.campaign)


def overall_progress(campaigns: list[Campaign]) -> list[CampaignProgress]:
    """By leases, which an index can count. An imported campaign has none."""
    answered = Lease.objects.filter(campaign__in=campaigns, state=Lease.State.ANSWERED)
    counts = Counter(dict(answered.values_list("campaign").annotate(Count("id"))))
    retired = Item.objects.filter(campaign__in=campaigns, retired=True)
    void = Lease.objects.filter(item__in=retired, state=Lease.State.ANSWERED)
    counts.subtract(dict(void.values_list("item__campaign").annotate(Count("id"))))
    return [CampaignProgress(c, counts[c.id], c.size * c.overlap) for c in campaigns]


def own_progress(user: User, campaigns: list[Campaign]) -> list[CampaignProgress]:
    answered = user.leases.filter(campaign__in=campaigns, state=Lease.State.ANSWERED)
    counts = dict(answered.values_list("campaign").annotate(Count("id")))
    return [CampaignProgress(c, counts.get(c.id, 0), c.size) for c in campaigns]
