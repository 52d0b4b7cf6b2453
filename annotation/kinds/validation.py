from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.kinds.base import Kind, Value, choice, words
from annotation.kinds.texts import COMMON_LANGUAGES, distinct_texts, texts_for_reader
from annotation.models import Campaign, Decision, Item
from corpus.catalogue import get_variety
from corpus.community.models import Membership
from corpus.models import Text, Variety
from corpus.texts import clean_body

VERDICTS = {"yes": _("Yes"), "no": _("No"), "unsure": _("Unsure")}


def _best_companion(text: Text, siblings: list[Text]) -> Text | None:
    """The text that it was made from or into, else the sample's Persian or English."""

    def rank(other: Text) -> tuple[bool, int, int]:
        linked = other.made_from_id == text.id or text.made_from_id == other.id
        common = (*COMMON_LANGUAGES, other.variety_id).index(other.variety_id)
        return not linked, common, other.id

    others = [
        other
        for other in siblings
        if other.id != text.id
        and other.role != Text.Role.TRANSLITERATION
        and (other.variety_id != text.variety_id or other.digest != text.digest)
        and (not rank(other)[0] or other.variety_id in set(COMMON_LANGUAGES) - {text.variety_id})
    ]
    return min(others, key=rank, default=None)


class Validation(Kind):
    name = "validation"
    title = _("Validation")
    summary = _("Check that a sentence is really in this variety, and rightly translated.")
    step = 10
    questions = ("original", "translation")
    companion_rewordings = ("translation_correction",)
    judges_texts = True

    def eligible(self, campaign: Campaign) -> QuerySet[Text]:
        return distinct_texts(campaign)

    def companions(self, text_ids: list[int]) -> dict[int, int]:
        samples = Text.objects.filter(id__in=text_ids).values("sample")
        texts = Text.objects.filter(sample__in=samples, current=True).only(
            "sample", "variety", "role", "digest", "made_from"
        )
        by_id = {text.id: text for text in texts}
        by_sample = defaultdict(list)
        for text in by_id.values():
            by_sample[text.sample_id].append(text)
        return {
            text.id: companion.id
            for text in map(by_id.get, text_ids)
            if text and (companion := _best_companion(text, by_sample[text.sample_id]))
        }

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
        for key in ("correction", "translation_correction"):
            if correction := clean_body(words(value, key)):
                cleaned[key] = correction
        return cleaned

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
