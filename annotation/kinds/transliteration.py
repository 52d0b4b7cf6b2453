from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext_lazy as _

from annotation.kinds.base import ACCEPTED_ONLY, Column, Value
from annotation.kinds.texts import ready_texts, votes_in
from annotation.kinds.writing import AuthoringKind, written
from annotation.models import Answer, Campaign, Item
from corpus.community.models import Membership
from corpus.models import Text, Variety
from corpus.script.checks import Context
from corpus.script.latin import draft_latin
from corpus.texts import in_use

ARABIC_OR_CYRILLIC_LETTER = "[\u0621-\u064a\u066e-\u06d5\u0400-\u04ff]"


def draft_of(text: Text) -> str:
    return draft_latin(text.body, text.variety_id)


class Transliteration(AuthoringKind):
    name = "transliteration"
    title = _("Transliteration")
    summary = _("Correct a draft in Latin letters, so that it shows how the sentence is said.")
    step = 40
    in_chain = True
    role = Text.Role.TRANSLITERATION
    latin = True
    options = ACCEPTED_ONLY

    def suits(self, variety: Variety) -> bool:
        return variety.script != "Latn"

    def eligible(self, campaign: Campaign) -> QuerySet[Text]:
        # An import links a transliteration to one of two texts with the same words.
        made = Text.objects.filter(
            in_use(),
            sample=OuterRef("sample"),
            role=self.role,
            made_from__digest=OuterRef("digest"),
        ).filter(variety=OuterRef("variety"))
        begun = votes_in(campaign).filter(item__text=OuterRef("pk"))
        texts = ready_texts(campaign).exclude(role=self.role)
        return texts.filter(~Exists(made) | Exists(begun), body__regex=ARABIC_OR_CYRILLIC_LETTER)

    def card_context(
        self, campaign: Campaign, member: Membership, items: list[Item]
    ) -> dict[str, Any]:
        drafts = {item.id: {"draft": draft_of(item.text)} for item in items}
        return super().card_context(campaign, member, items) | {"details": drafts}

    def check_context(self, member: Membership, item: Item) -> Context:
        return Context(transliterates=item.text.body)

    def clean(self, value: Value, item: Item) -> Value:
        body = written(value)
        cleaned = {"text": body, "draft_changed": body != draft_of(item.text)}
        return cleaned | self.clean_orthography(value, item)

    def columns(self, campaign: Campaign) -> list[Column]:
        written_in_latin = Column("text", _("In Latin letters"), required=True)
        return [written_in_latin, self.orthography_column(campaign)]

    def text_fields(self, campaign: Campaign, answer: Answer) -> dict[str, Any] | None:
        text = answer.item.text
        return {"variety_id": text.variety_id, "made_from_id": text.id} if text.current else None


kind = Transliteration()
