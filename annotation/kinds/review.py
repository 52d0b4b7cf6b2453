from collections.abc import Iterable, Iterator
from typing import Any
from uuid import uuid5

from django.db.models import Q, QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.kinds.base import Column, Value, choice, words
from annotation.kinds.texts import distinct_texts, paired_texts, texts_for_reader
from annotation.kinds.writing import WritingKind, note_text_made, turns, written
from annotation.models import Answer, Campaign, Decision, Item, Lease
from annotation.queue.admitting import admit_samples
from annotation.queue.deciding import decide_items
from annotation.queue.slots import lease_end, recount_slots, save_leases
from aparsin.errors import Refusal
from corpus.community.models import Membership
from corpus.corrections import (
    latest_wording,
    replace_wording,
    restore_text,
    retire_text,
    transliterations_of,
    twins_of,
)
from corpus.models import Text
from corpus.script.checks import Context
from corpus.texts import clean_body, in_use

VERDICTS = {"accept": _("Accepted"), "correct": _("Corrected"), "return": _("Returned")}


class Review(WritingKind):
    name = "review"
    title = _("Review")
    summary = _("Accept, correct or return what someone else translated.")
    step = 30
    in_chain = True
    overlap_label = _("Approvals needed")
    questions = ("verdict",)
    judges_texts = True

    def eligible(self, campaign: Campaign) -> QuerySet[Text]:
        return distinct_texts(campaign).filter(in_use())

    def companions(self, text_ids: list[int]) -> dict[int, int]:
        return paired_texts(text_ids)

    def beside(
        self, campaign: Campaign, member: Membership, items: list[Item]
    ) -> dict[int, list[Text]]:
        return texts_for_reader(member, items)

    def card_context(
        self, campaign: Campaign, member: Membership, items: list[Item]
    ) -> dict[str, Any]:
        context = super().card_context(campaign, member, items)
        by_id = {orthography.id: orthography for orthography in context["orthographies"]}
        first = next(iter(by_id.values()), None)
        own = {
            item.id: {"orthography": by_id.get(item.text.orthography_id, first)} for item in items
        }
        return context | {"details": own}

    def check_context(self, member: Membership, item: Item) -> Context:
        return Context(sources=(item.companion.body,) if item.companion else ())

    def clean(self, value: Value, item: Item) -> Value:
        cleaned = {"verdict": choice(value, "verdict", VERDICTS)}
        if cleaned["verdict"] == "correct":
            cleaned["text"] = written(value)
            if cleaned["text"] == item.text.body:
                return {"verdict": "accept"}
        if cleaned["verdict"] != "accept" and (comment := clean_body(words(value, "comment"))):
            cleaned["comment"] = comment
        if cleaned == {"verdict": "return"}:
            raise Refusal(gettext("Say why you return it, so that its author can mend it."))
        return cleaned

    def columns(self, campaign: Campaign) -> list[Column]:
        return [
            Column("verdict", _("Verdict"), VERDICTS, required=True),
            Column("text", _("Your correction")),
            Column("comment", _("What should its author change?")),
        ]

    def describe(self, value: Value) -> str:
        said = value.get("text") or value.get("comment")
        return f"{VERDICTS[value['verdict']]}: {said}" if said else str(VERDICTS[value["verdict"]])

    def decide(self, votes: list[str], overlap: int) -> str | None:
        if "return" in votes:
            return "return"
        return "accept" if votes.count("accept") >= overlap else None

    def verdicts(self, decisions: Iterable[Decision]) -> Iterator[tuple[Text, str, bool]]:
        return (
            (decision.item.text, "review", decision.value == "accept") for decision in decisions
        )

    def write(self, campaign: Campaign, item_ids: list[int]) -> set[int]:
        for answer, earlier in turns(item_ids):
            if not earlier and answer.value.get("verdict") != "correct":
                continue
            text = Text.objects.get(id=answer.item.text_id)  # another turn may have replaced it
            if earlier and not text.current:
                take_back(earlier, text)
            if answer.value.get("verdict") == "correct" and text.current:
                made = replace_wording(old=text, body=answer.value["text"], author=answer.user)
                note_text_made(answer, made)
                if made.replaces_id == text.id:  # else the sample had these words already
                    _approve(campaign, answer, made)
        return set()  # settling looks again at every sample that a judging kind has touched


def take_back(correction: Text, text: Text) -> None:
    """Put the text back in use, unless someone has built on the correction or made another."""
    if correction.replaces_id == text.id:
        if not correction.current:
            return
        retire_text(text=correction)
    elif latest_wording(text).current:
        return
    not_undone = Q(made_by=None) | Q(made_by__current=True)
    in_other_roles = ~Q(role=text.role) & Q(replacements=None)
    for twin in twins_of(text).filter(not_undone, Q(id=text.id) | in_other_roles):
        restore_text(text=twin)
        for transliteration in transliterations_of(twin).filter(not_undone, replacements=None):
            restore_text(text=transliteration)
    text.refresh_from_db()


def _approve(campaign: Campaign, correction: Answer, text: Text) -> None:
    """Whoever corrects a text gives the first approval of their wording."""
    admit_samples(campaign, [text.sample_id])
    item = campaign.items.filter(text=text).exclude(answers__user=correction.user).first()
    if item is None:
        return
    user, done = correction.user, Lease.State.ANSWERED
    approval = uuid5(correction.uuid, str(text.id))
    Answer.objects.create(uuid=approval, item=item, user=user, value={"verdict": "accept"})
    save_leases([Lease(item=item, campaign=campaign, user=user, state=done, expires=lease_end())])
    recount_slots(campaign, [item.id])
    decide_items(campaign, [item.id])


kind = Review()
