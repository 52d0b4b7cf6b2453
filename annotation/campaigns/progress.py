from dataclasses import dataclass

from django.db.models import Count

from annotation.kinds import kind_of
from annotation.kinds.base import Kind
from annotation.models import Answer, Campaign, Lease
from annotation.models.answer import VOTES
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
    votes = Answer.objects.filter(VOTES, item__campaign__in=campaigns, item__retired=False)
    counts = dict(votes.values_list("item__campaign").annotate(Count("id")))
    return [CampaignProgress(c, counts.get(c.id, 0), c.size * c.overlap) for c in campaigns]


def own_progress(user: User, campaigns: list[Campaign]) -> list[CampaignProgress]:
    answered = user.leases.filter(campaign__in=campaigns, state=Lease.State.ANSWERED)
    counts = dict(answered.values_list("campaign").annotate(Count("id")))
    return [CampaignProgress(c, counts.get(c.id, 0), c.size) for c in campaigns]
