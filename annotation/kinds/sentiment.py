from collections.abc import Collection
from typing import Any

from django.core.files import File
from django.db.models import Q, QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.audio.clips import fix_clips, fixed_clips, recorded_samples
from annotation.audio.hearing import clean_hearing, mode_of
from annotation.kinds.base import ACCEPTED_ONLY, Column, Kind, Value, choice
from annotation.kinds.texts import ready_texts, texts_for_reader
from annotation.models import Answer, Campaign, Item
from corpus.community.models import Membership
from corpus.community.models.project import DEFAULT_LABELS
from corpus.models import Recording, Text
from corpus.orthographies.starting_points import general_guidelines


def label_name(label: str) -> str:
    return gettext(label) if label in DEFAULT_LABELS else label


def by_ear(campaign: Campaign) -> bool:
    return bool(campaign.options.get("by_ear"))


class Sentiment(Kind):
    name = "sentiment"
    title = _("Sentiment")
    summary = _("Say what feeling a sentence expresses.")
    step = 60
    in_chain = True
    default_overlap = 3
    questions = ("label",)
    options = ACCEPTED_ONLY | {
        "show_translations": _("Show translations beside the sentence"),
        "allow_own_texts": _("Let people label texts that they wrote"),
        "by_ear": _("Label by ear, from approved recordings"),
        "show_text": _("When labelling by ear, show the text too"),
    }
    oral_options = frozenset({"by_ear"})
    vetted_keys = ("mode",)
    head_template = "audio/sentiment_head.html"

    def default_guidelines(self) -> str:
        return general_guidelines("sentiment")

    def eligible(self, campaign: Campaign) -> QuerySet[Text]:
        return ready_texts(campaign)

    def allows_own_texts(self, campaign: Campaign) -> bool:
        return bool(campaign.options.get("allow_own_texts"))

    def hides_text(self, campaign: Campaign, *, assisted: bool = False) -> bool:
        return by_ear(campaign) and not (assisted or campaign.options.get("show_text"))

    def clips(
        self, campaign: Campaign, member: Membership, items: list[Item]
    ) -> dict[int, Recording]:
        return fixed_clips(items) if by_ear(campaign) else super().clips(campaign, member, items)

    def on_offer(self, campaign: Campaign, *, assisted: bool) -> Q:
        return Q(clip__isnull=False) if by_ear(campaign) and not assisted else Q()

    def beside(
        self, campaign: Campaign, member: Membership, items: list[Item]
    ) -> dict[int, list[Text]]:
        return texts_for_reader(member, items) if campaign.options.get("show_translations") else {}

    def card_context(
        self, campaign: Campaign, member: Membership, items: list[Item]
    ) -> dict[str, Any]:
        return {"labels": [(label, label_name(label)) for label in campaign.project.labels]}

    def clean(self, value: Value, item: Item) -> Value:
        cleaned = {"label": choice(value, "label", item.campaign.project.labels)}
        return cleaned | clean_hearing(value, item) if by_ear(item.campaign) else cleaned

    def vet(self, answer: Answer, file: File | None) -> None:
        super().vet(answer, file)
        if by_ear(campaign := answer.item.campaign):
            answer.value["mode"] = mode_of(answer, text_shown=not self.hides_text(campaign))

    def samples_to_follow(self, campaign: Campaign) -> list[int]:
        return recorded_samples(campaign) if by_ear(campaign) else []

    def follow(self, campaign: Campaign, sample_ids: Collection[int]) -> None:
        if by_ear(campaign):
            fix_clips(campaign, sample_ids)

    def columns(self, campaign: Campaign) -> list[Column]:
        return [] if by_ear(campaign) else self.ballot(campaign)  # a sheet plays nothing

    def ballot(self, campaign: Campaign) -> list[Column]:
        labels = {label: label_name(label) for label in campaign.project.labels}
        return [Column("label", _("What feeling does it express?"), labels, required=True)]

    def describe(self, value: Value) -> str:
        return label_name(value["label"])


kind = Sentiment()
