from typing import Any

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Subquery, When
from django.utils.translation import gettext_lazy as _

from annotation.kinds.base import Column, Value, choice
from annotation.kinds.texts import (
    COMMON_LANGUAGES,
    chosen_texts,
    readable_texts,
    variety_codes,
    votes_in,
)
from annotation.kinds.writing import AuthoringKind, written
from annotation.models import Answer, Campaign, Item
from annotation.models.answer import VOTES
from annotation.writing.feedback import feedback_on
from annotation.writing.words import earlier_writing, words_for
from corpus.community.models import Membership
from corpus.models import Text, Variety
from corpus.orthographies.starting_points import general_guidelines
from corpus.script.checks import Context
from corpus.texts import in_use


class Translation(AuthoringKind):
    name = "translation"
    title = _("Translation")
    summary = _("Put a sentence into your own variety, in its orthography.")
    step = 20
    in_chain = True
    role = Text.Role.TRANSLATION
    shows_own_text = False
    overlap_label = _("Translations per sentence")
    skip_reasons = {
        "makes no sense": _("It makes no sense"),
        "spelling errors": _("It has spelling errors"),
        "mixed languages": _("It mixes languages"),
        "names": _("It holds names"),
        "other": _("Another reason"),
    }

    def default_guidelines(self) -> str:
        return general_guidelines("translation")

    def eligible(self, campaign: Campaign) -> QuerySet[Text]:
        """One text stands for each sample that the variety lacks: its Persian, else its English."""
        targets = variety_codes(campaign)
        siblings = Text.objects.filter(in_use(), sample=OuterRef("sample"))
        order = [When(variety=code, then=rank) for rank, code in enumerate(COMMON_LANGUAGES)]
        best = siblings.order_by(
            Case(When(role=Text.Role.TRANSLITERATION, then=9), *order, default=8), "id"
        )
        lacking = ~Exists(siblings.filter(variety__in=targets))

        # Once translated here, a sample keeps its item; a corrected source gets a new one.
        items = Item.objects.filter(campaign=campaign)
        begun = Exists(votes_in(campaign).filter(item__text__sample=OuterRef("sample")))
        queued = Exists(items.filter(text=OuterRef("pk"))) | Exists(
            items.filter(text=OuterRef("replaces"))
        )
        fresh = lacking & ~begun & Q(id=Subquery(best.values("id")[:1]))
        sources = chosen_texts(campaign).filter(in_use())
        return sources.filter(fresh | (begun & queued)).exclude(variety__in=targets)

    def beside(
        self, campaign: Campaign, member: Membership, items: list[Item]
    ) -> dict[int, list[Text]]:
        """The sources: never another person's translation into the same variety."""
        targets = variety_codes(campaign)
        readable = readable_texts(member, items)
        return {
            item.id: sorted(
                (text for text in readable[item.id] if text.variety_id not in targets),
                key=lambda text: text.id != item.text_id,
            )
            or [item.text]
            for item in items
        }

    def card_context(
        self, campaign: Campaign, member: Membership, items: list[Item]
    ) -> dict[str, Any]:
        context = super().card_context(campaign, member, items)
        votes = member.user.answers.filter(VOTES, item__campaign=campaign)
        sources = self.beside(campaign, member, items)
        glossary = words_for(member, campaign.variety_id, context["orthographies"], sources)
        feedback = feedback_on(member.user, items)
        return context | {
            "dialects": list(Variety.objects.filter(code__in=variety_codes(campaign))),
            "last_value": votes.order_by("-id").values_list("value", flat=True).first() or {},
            "details": {
                item.id: {"words": glossary[item.id], "feedback": feedback.get(item.id)}
                for item in items
            },
        }

    def check_context(self, member: Membership, item: Item) -> Context:
        sources = self.beside(item.campaign, member, [item])[item.id]
        return Context(
            sources=tuple(text.body for text in sources),
            earlier=earlier_writing(member, item, self.role),
        )

    def clean(self, value: Value, item: Item) -> Value:
        cleaned = {"text": written(value)} | self.clean_orthography(value, item)
        if value.get("variety"):
            cleaned["variety"] = choice(value, "variety", variety_codes(item.campaign))
        return cleaned

    def columns(self, campaign: Campaign) -> list[Column]:
        dialects = {
            v.code: str(v) for v in Variety.objects.filter(code__in=variety_codes(campaign))
        }
        return [
            Column("text", _("Your translation"), required=True),
            Column("variety", _("Dialect"), dialects, setting=True),
            self.orthography_column(campaign),
        ]

    def text_fields(self, campaign: Campaign, answer: Answer) -> dict[str, Any]:
        member = answer.user.memberships.get(project=campaign.project_id)
        source = answer.item.text
        if source.current:
            source = self.beside(campaign, member, [answer.item])[answer.item_id][0]
        variety = answer.value.get("variety", campaign.variety_id)
        return {"variety_id": variety, "made_from_id": source.id}


kind = Translation()
