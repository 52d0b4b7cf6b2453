from django.db.models import QuerySet

from annotation.models import Campaign
from corpus.community.access import overseen_varieties
from corpus.community.models import Membership


def overseen_campaigns(member: Membership) -> QuerySet[Campaign]:
    campaigns = member.project.campaigns.select_related("variety", "selection")
    varieties = overseen_varieties(member)
    return campaigns if varieties is None else campaigns.filter(variety__in=varieties)
