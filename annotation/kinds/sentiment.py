from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.kinds.base import ACCEPTED_ONLY, Column, Kind, Value, choice
from annotation.kinds.texts import ready_texts, texts_for_reader
from annotation.models import Campaign, Item
from corpus.community.models import Membership
from corpus.community.models.project import DEFAULT_LABELS
from corpus.models import Text
from corpus.orthographies.starting_points import general_guidelines


def label_name(label: str) -> str:
    return gettext(label) if label in DEFAULT_LABELS else label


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
    }

    def default_guidelines(self) -> str:
        return general_guidelines("sentiment")

    def eligible(self, campaign: Campaign) -> QuerySet[Text]:
        return ready_texts(campaign)

    def allows_own_texts(self, campaign: Campaign) -> bool:
        return bool(campaign.options.get("allow_own_texts"))

    def beside(
        self, campaign: Campaign, member: Membership, items: list[Item]
    ) -> dict[int, list[Text]]:
        return texts_for_reader(member, items) if campaign.options.get("show_translations") else {}

    def card_context(
        self, campaign: Campaign, member: Membership, items: list[Item]
    ) -> dict[str, Any]:
        return {"labels": [(label, label_name(label)) for label in campaign.project.labels]}

    def clean(self, value: Value, item: Item) -> Value:
        return {"label": choice(value, "label", item.campaign.project.labels)}

    def columns(self, campaign: Campaign) -> list[Column]:
        labels = {label: label_name(label) for label in campaign.project.labels}
        return [Column("label", _("What feeling does it express?"), labels, required=True)]

    def describe(self, value: Value) -> str:
        return label_name(value["label"])


kind = Sentiment()
