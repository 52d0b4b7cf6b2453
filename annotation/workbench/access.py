from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from annotation.models import Campaign, Item
from annotation.queue.claiming import Claim, claim_items, with_texts
from aparsin.accounts.models import User
from aparsin.web.requests import SignedInRequest
from corpus.community.access import (
    assistable_varieties,
    member_of,
    workable_varieties,
)
from corpus.community.models import Membership


@dataclass(frozen=True)
class Seat:
    """Who is working on a campaign: the visitor, or someone whom the visitor assists."""

    campaign: Campaign
    member: Membership
    helper: User | None = None

    @property
    def user(self) -> User:
        return self.member.user

    @property
    def query(self) -> str:
        """What keeps an address within an assisted session."""
        return f"?rater={self.user.public_id}" if self.helper else ""

    def address(self, name: str, *parts: int) -> str:
        return reverse(name, args=[self.campaign.id, *parts]) + self.query

    def claim(self, count: int, **options: Any) -> Claim:
        assisted = self.helper is not None
        return claim_items(
            campaign_id=self.campaign.id, user=self.user, count=count, assisted=assisted, **options
        )


def take_seat(request: SignedInRequest, campaign_id: int) -> Seat:
    if "rater" not in request.GET:
        return Seat(*campaign_for_work(request.user, campaign_id))
    campaign = _visible_campaign(request.user, campaign_id)
    assisted = campaign.project.memberships.filter(assisted=True).select_related("user")
    member = next((m for m in assisted if str(m.user.public_id) == request.GET["rater"]), None)
    pair = (campaign.project_id, campaign.variety_id)
    if member is None or pair not in assistable_varieties(request.user, member.user):
        raise PermissionDenied(_("You may not answer for this person."))
    return Seat(campaign, member, helper=request.user)


def _visible_campaign(user: User, campaign_id: int) -> Campaign:
    campaigns = Campaign.objects.select_related("project", "variety")
    return get_object_or_404(campaigns, id=campaign_id, project__memberships__user=user)


def campaign_for_work(user: User, campaign_id: int) -> tuple[Campaign, Membership]:
    campaign = _visible_campaign(user, campaign_id)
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
