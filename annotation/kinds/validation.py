from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.kinds.base import Column, Kind, Value, choice, words
from annotation.kinds.texts import distinct_texts, paired_texts, texts_for_reader
from annotation.models import Campaign, Decision, Item
from corpus.catalogue import get_variety
from corpus.community.models import Membership
from corpus.models import Text, Variety
from corpus.texts import clean_body

VERDICTS = {"yes": _("Yes"), "no": _("No"), "unsure": _("Unsure")}


class Validation(Kind):
    name = "validation"
    title = _("Validation")
    summary = _("Check that a sentence is really in this variety, and rightly translated.")
    step = 10
    questions = ("original", "translation")
    companion_rewordings = ("translation_correction",)
    proposals = ("variety", "correction", "translation_correction")
    judges_texts = True

    def eligible(self, campaign: Campaign) -> QuerySet[Text]:
        return distinct_texts(campaign)

    def companions(self, text_ids: list[int]) -> dict[int, int]:
        return paired_texts(text_ids)

    def beside(
        self, campaign: Campaign, member: Membership, items: list[Item]
    ) -> dict[int, list[Text]]:
        return texts_for_reader(member, items)

    def card_context(
        self, campaign: Campaign, member: Membership, items: list[Item]
    ) -> dict[str, Any]:
        return {
            "verdicts": VERDICTS,
            "varieties": sorted((str(v), v.code) for v in Variety.objects.all()),
        }

    def clean(self, value: Value, item: Item) -> Value:
        cleaned = {"original": choice(value, "original", VERDICTS)}
        if item.companion_id:
            cleaned["translation"] = choice(value, "translation", VERDICTS)
        if code := clean_body(words(value, "variety")):
            cleaned["variety"] = get_variety(code).code
        for key in ("correction", *(self.companion_rewordings if item.companion_id else ())):
            if correction := clean_body(words(value, key)):
                cleaned[key] = correction
        return cleaned

    def ballot(self, campaign: Campaign) -> list[Column]:
        is_right = _("Is the translation right?")
        return [
            Column("original", _("Is it really in this variety?"), VERDICTS, required=True),
            Column("translation", is_right, VERDICTS, required=True, of_companion=True),
        ]

    def columns(self, campaign: Campaign) -> list[Column]:
        varieties = {variety.code: str(variety) for variety in Variety.objects.all()}
        return [
            *self.ballot(campaign),
            Column("variety", _("It is really in"), varieties),
            Column("correction", _("Proposed sentence")),
            Column("translation_correction", _("Proposed translation"), of_companion=True),
        ]

    def describe(self, value: Value) -> str:
        names = {"original": gettext("Variety"), "translation": gettext("Translation")}
        return " · ".join(f"{names[key]}: {VERDICTS[value[key]]}" for key in names if key in value)

    def verdicts(self, decisions: Iterable[Decision]) -> Iterator[tuple[Text, str, bool]]:
        for decision in decisions:
            item = decision.item
            text: Text | None = item.text
            if decision.question == "translation" and item.text.role == Text.Role.ORIGINAL:
                text = item.companion  # of the pair, the verdict falls on the translated one
            if text and decision.value != "unsure":
                yield text, decision.question, decision.value == "yes"


kind = Validation()
