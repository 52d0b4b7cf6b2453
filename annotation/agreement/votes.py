"""Which answers count."""

from django.db.models import Count, Exists, F, OuterRef, QuerySet

from annotation.models import Answer, Campaign, Item
from annotation.models.answer import VOTES
from corpus.community.models import Membership


def left_out_users(project_id: int) -> list[int]:
    members = Membership.objects.filter(project=project_id).exclude(left_out_because="")
    return list(members.values_list("user", flat=True))


def latest_votes(*, project_id: int, kind: str) -> QuerySet[Answer]:
    """The votes of one task. Of a person's votes on a text in several campaigns, the latest."""
    of_kind = Campaign.objects.filter(project=project_id, kind=kind)
    campaigns = list(of_kind.values_list("id", flat=True))
    votes = Answer.objects.filter(VOTES, item__campaign__in=campaigns)
    votes = votes.exclude(user__in=left_out_users(project_id))
    repeats = Item.objects.filter(campaign__in=campaigns).values("text").annotate(n=Count("id"))
    if len(campaigns) < 2 or not repeats.filter(n__gt=1).exists():
        return votes
    # Adding 0 keeps SQLite off the indexes by person and campaign, which match far more rows.
    later = Answer.objects.alias(person=F("user") + 0, campaign=F("item__campaign") + 0).filter(
        VOTES,
        item__text=OuterRef("item__text"),
        person=OuterRef("user"),
        campaign__in=campaigns,
        id__gt=OuterRef("id"),
    )
    return votes.filter(~Exists(later))
