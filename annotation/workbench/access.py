from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.models import Campaign, Item
from annotation.queue.claiming import with_texts
from aparsin.accounts.models import User
from corpus.community.access import member_of, workable_varieties
from corpus.community.models import Membership


def campaign_for_work(user: User, campaign_id: int) -> tuple[Campaign, Membership]:
    campaigns = Campaign.objects.select_related("project", "variety")
    campaign = get_object_or_404(campaigns, id=campaign_id, project__memberships__user=user)
    if (campaign.project_id, campaign.variety_id) not in workable_varieties(user):
        raise PermissionDenied(
            _("This work is for speakers of %(variety)s. A coordinator can add you to them.")
            % {"variety": campaign.variety}
        )
    return campaign, member_of(user, campaign.project.slug)


def item_of_own_turn(user: User, campaign: Campaign, item_id: int) -> Item:
    item = get_object_or_404(with_texts(campaign.items.all()), id=item_id, leases__user=user)
    item.campaign = campaign
    return item


def open_campaigns_for(user: User) -> list[Campaign]:
    workable = workable_varieties(user)
    campaigns = Campaign.objects.filter(project__memberships__user=user, state=Campaign.State.OPEN)
    return [
        campaign
        for campaign in campaigns.select_related("project", "variety").order_by("id")
        if (campaign.project_id, campaign.variety_id) in workable
    ]
