"""Everything about one sample, in a fixed number of queries."""

from dataclasses import dataclass, field
from typing import Any

from django.db.models import Prefetch

from annotation.audio.clips import PLAYABLE
from annotation.browsing.listing import with_results
from annotation.browsing.sight import Sight
from annotation.kinds import all_kinds, kind_of
from annotation.kinds.texts import COMMON_LANGUAGES
from annotation.models import Answer, Decision, Item
from annotation.models.answer import VOTES
from corpus.community.models import Membership
from corpus.models import Recording, Sample, Text, Variety
from corpus.script.difference import Change, difference


@dataclass
class Judgement:
    item: Item
    title: Any
    is_hidden: bool
    decisions: list[tuple[str, Decision]] = field(default_factory=list)
    votes: list[tuple[Membership | None, str]] = field(default_factory=list)


@dataclass
class Wording:
    text: Text
    author: Membership | None = None
    # What its correction made of it.
    changes: list[tuple[Change, str]] = field(default_factory=list)
    # A transliteration of words that were since corrected.
    is_stale: bool = False
    clips: list[Recording] = field(default_factory=list)
    judgements: list[Judgement] = field(default_factory=list)


@dataclass
class Column:
    variety: Variety
    # False for a language that a lead only reads: they get its words, as on a card.
    is_overseen: bool
    current: list[Wording] = field(default_factory=list)
    earlier: list[Wording] = field(default_factory=list)


def sample_columns(*, sight: Sight, sample: Sample) -> list[Column]:
    """One for each variety, the original's first; none if the member oversees none of them."""
    texts = list(
        with_results(sight.marked(sample.texts.all()))
        .select_related("variety")
        .order_by("role", "id")
    )
    overseen = {text.id: text for text in texts if sight.oversees(text.variety_id)}
    if not overseen:
        return []
    wordings = _wordings(sight, overseen)
    reads = set(sight.member.reads.values_list("code", flat=True)) or COMMON_LANGUAGES
    columns: dict[str, Column] = {}
    for text in texts:
        if text.id in overseen:
            column = columns.setdefault(text.variety_id, Column(text.variety, True))
            (column.current if text.current else column.earlier).append(wordings[text.id])
        elif text.variety_id in reads and text.current:
            column = columns.setdefault(text.variety_id, Column(text.variety, False))
            column.current.append(Wording(text))
    return list(columns.values())


def _wordings(sight: Sight, texts: dict[int, Text]) -> dict[int, Wording]:
    kinds = [name for name, kind in all_kinds().items() if kind.questions]
    votes = Prefetch("answers", Answer.objects.filter(VOTES).order_by("id"))
    items = list(
        Item.objects.filter(text__in=texts, campaign__kind__in=kinds)
        .select_related("campaign")
        .prefetch_related("decisions", votes)
        .order_by("campaign")
    )
    users = {answer.user_id for item in items for answer in item.answers.all()}
    users |= {text.author_id for text in texts.values() if text.author_id}
    members = sight.member.project.memberships.filter(user__in=users).select_related("user")
    people: dict[int | None, Membership] = {member.user_id: member for member in members}
    open_takes = set(
        sight.open_items(["approval"]).filter(text__in=texts).values_list("take", flat=True)
    )

    wordings = {id_: Wording(text, people.get(text.author_id)) for id_, text in texts.items()}
    for text in texts.values():
        if (old := texts.get(text.replaces_id or 0)) and old.body and text.body:
            wordings[old.id].changes = difference(old.body, text.body)
        if text.role == Text.Role.TRANSLITERATION and (spelt := texts.get(text.made_from_id or 0)):
            wordings[text.id].is_stale = spelt.variety_id == text.variety_id and not spelt.current
    clips = Recording.objects.filter(
        text__in=texts, standing__in=PLAYABLE, use=Recording.Use.CURRENT
    )
    for clip in clips.order_by("id"):
        if clip.id in open_takes:
            clip.standing = Recording.Standing.UNJUDGED  # shown, never saved
        wordings[clip.text_id].clips.append(clip)
    for item in items:
        if item.answers.all() or item.decisions.all():
            is_hidden = item.take in open_takes or _would_sway(item, texts[item.text_id])
            wordings[item.text_id].judgements.append(_judgement(item, people, is_hidden))
    return wordings


def _would_sway(item: Item, text: Any) -> bool:
    if kind_of(item.campaign).judges_texts:
        return text.state_withheld
    return item.campaign.kind == "sentiment" and text.label_withheld


def _judgement(item: Item, people: dict[int | None, Membership], is_hidden: bool) -> Judgement:
    kind = kind_of(item.campaign)
    judgement = Judgement(item, kind.title, is_hidden)
    if not is_hidden:
        judgement.decisions = [
            (kind.describe({decision.question: decision.value}), decision)
            for decision in item.decisions.all()
        ]
        judgement.votes = [
            (people.get(vote.user_id), kind.describe(vote.value))
            for vote in item.answers.all()
            if vote.value
        ]
    return judgement
