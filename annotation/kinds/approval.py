from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.audio.clips import PLAYABLE, fixed_clips
from annotation.kinds.base import Kind, Value, choice, words
from annotation.kinds.texts import chosen_texts, variety_codes
from annotation.models import Answer, Campaign, Decision, Item
from annotation.models.answer import VOTES
from annotation.queue.deciding import decide_items
from aparsin.accounts.models import User
from corpus.audio.faults import LISTENERS_REASONS
from corpus.community.models import Membership
from corpus.models import Recording, Text
from corpus.texts import clean_body, in_use

APPROVE = "approve"


class Approval(Kind):
    """Each clip is an item of its own, so a new take goes before the same listeners again."""

    name = "approval"
    title = _("Clip approval")
    summary = _("Listen to what someone else recorded, and approve it or send it back.")
    step = 55
    released = False
    overlap_label = _("Approvals needed")
    head_template = "audio/player_head.html"
    questions = ("verdict",)

    def eligible(self, campaign: Campaign) -> QuerySet[Text]:
        return chosen_texts(campaign).filter(in_use(), variety__in=variety_codes(campaign))

    def subjects(self, texts: QuerySet[Text]) -> set[tuple[int, int, int]]:
        clips = Recording.objects.filter(
            text__in=texts, standing__in=PLAYABLE, use=Recording.Use.CURRENT
        )
        return set(clips.values_list("text__sample", "text", "id"))

    def allows_own_texts(self, campaign: Campaign) -> bool:
        return True

    def open_to(self, user: User) -> Q:
        return ~Q(clip__speaker=user)

    def clips(
        self, campaign: Campaign, member: Membership, items: list[Item]
    ) -> dict[int, Recording]:
        return fixed_clips(items)

    def card_context(
        self, campaign: Campaign, member: Membership, items: list[Item]
    ) -> dict[str, Any]:
        return {"reasons": LISTENERS_REASONS}

    def clean(self, value: Value, item: Item) -> Value:
        cleaned = {"verdict": choice(value, "verdict", [APPROVE, *LISTENERS_REASONS])}
        if cleaned["verdict"] != APPROVE and (comment := clean_body(words(value, "comment"))):
            cleaned["comment"] = comment
        return cleaned

    def describe(self, value: Value) -> str:
        if value["verdict"] == APPROVE:
            return gettext("Approved")
        return gettext("Not approved: %(reason)s") % {"reason": LISTENERS_REASONS[value["verdict"]]}

    def decide(self, votes: list[str], overlap: int) -> str | None:
        if objections := [vote for vote in votes if vote != APPROVE]:
            return min(objections)
        return APPROVE if len(votes) >= overlap else None

    def write(self, campaign: Campaign, item_ids: list[int]) -> set[int]:
        """Set the clips' standing. Where several campaigns decided on one, the newest counts."""
        decide_items(campaign, item_ids)
        samples = set()
        for item in Item.objects.filter(id__in=item_ids).select_related("text"):
            samples.add(item.text.sample_id)
            decisions = Decision.objects.filter(item__text=item.text_id, item__take=item.take)
            decision = decisions.order_by("item__campaign").last()
            Recording.objects.filter(id=item.take).update(**_outcome(decision))
        return samples


def _outcome(decision: Decision | None) -> dict[str, str]:
    if decision is None:
        return {"standing": Recording.Standing.UNJUDGED, "fault": "", "comment": ""}
    if decision.value == APPROVE:
        return {"standing": Recording.Standing.APPROVED, "fault": "", "comment": ""}
    values = Answer.objects.filter(VOTES, item=decision.item_id).values_list("value", flat=True)
    comment = "\n".join(value["comment"] for value in values if "comment" in value)
    return {"standing": Recording.Standing.DECLINED, "fault": decision.value, "comment": comment}


kind = Approval()
