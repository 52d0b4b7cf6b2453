"""What a coordinator is told of a campaign's clips."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Case, Count, Exists, OuterRef, Value, When
from django.utils.translation import gettext_lazy as _

from annotation.models import Campaign
from corpus.catalogue import with_dialects
from corpus.models import Recording

Standing = Recording.Standing
# By the furthest that any of the text's takes has come: its cause, and whose work would end it.
CAUSES = {
    Standing.APPROVED: (_("Approved while this campaign was closed"), ""),
    Standing.UNJUDGED: (_("Recorded, and waiting for approval"), "approval"),
    Standing.WAITING: (_("Recorded, and being prepared"), ""),
    Standing.DECLINED: (_("Not approved, and to be recorded again"), "recording"),
    Standing.FAULTY: (_("Not usable, and to be recorded again"), "recording"),
    "none": (_("Not recorded yet"), "recording"),
}


@dataclass(frozen=True)
class Wait:
    cause: Any
    count: int
    # The kind of work that it waits for, and the open campaign of that kind, if there is one.
    kind: str
    campaign: Campaign | None


def why_items_wait(campaign: Campaign) -> list[Wait]:
    takes = Recording.objects.filter(text=OuterRef("text"), use=Recording.Use.CURRENT)
    furthest = Case(
        *(
            When(Exists(takes.filter(standing=standing)), then=Value(str(standing)))
            for standing in CAUSES
            if standing != "none"
        ),
        default=Value("none"),
    )
    waiting = campaign.items.filter(retired=False, clip=None, open_slots__gt=0)
    counts = dict(waiting.annotate(cause=furthest).values_list("cause").annotate(Count("id")))
    others = campaign.project.campaigns.filter(
        kind__in=["recording", "approval"], state=Campaign.State.OPEN
    )
    helping = {
        other.kind: other
        for other in others.order_by("id")
        if other.variety_id == campaign.variety_id
        or (other.with_dialects and campaign.variety_id in with_dialects(other.variety_id))
    }
    return [
        Wait(cause, counts[standing], kind, helping.get(kind))
        for standing, (cause, kind) in CAUSES.items()
        if standing in counts
    ]


def count_takes(campaign: Campaign) -> list[tuple[str, int]]:
    takes = Recording.objects.filter(
        use=Recording.Use.CURRENT,
        text__in=campaign.items.filter(retired=False).values("text"),
    )
    counts = dict(takes.values_list("standing").annotate(Count("id")))
    return [(str(standing.label), counts[standing]) for standing in Standing if standing in counts]
