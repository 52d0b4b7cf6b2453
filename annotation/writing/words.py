"""Words at a translator's elbow: the glossaries, their own dictionary, and what they wrote."""

from dataclasses import dataclass

from annotation.models import Item
from corpus.community.models import Membership
from corpus.models import Orthography, Text
from corpus.script.terms import terms_in

EARLIER_TEXTS = 300


@dataclass(frozen=True)
class Word:
    term: str
    translation: str
    note: str = ""
    # None for one from the translator's own dictionary.
    orthography: int | None = None


def words_for(
    member: Membership,
    variety: str,
    orthographies: list[Orthography],
    sources: dict[int, list[Text]],
) -> dict[int, list[Word]]:
    """Item id → the known words that occur in its sources."""
    known = [
        Word(entry["term"], entry["translation"], entry.get("note", ""), orthography.id)
        for orthography in orthographies
        for entry in orthography.glossary
    ]
    own = member.dictionary.filter(variety=variety).order_by("id")
    known += [Word(entry.term, entry.translation) for entry in own]
    terms = [word.term for word in known]
    found = {item: terms_in((t.body for t in texts), terms) for item, texts in sources.items()}
    return {item: [word for word in known if word.term in found[item]] for item in sources}


def earlier_writing(member: Membership, item: Item, role: str) -> tuple[str, ...]:
    """The member's latest texts for other samples of this language, and their dictionary."""
    language = item.campaign.variety_id.partition("-")[0]
    # Filtered here, so that the database walks the author's index backwards and stops early.
    latest = member.user.texts.order_by("-id").values_list(
        "body", "sample", "variety", "role", "current"
    )
    bodies = [
        body
        for body, sample, variety, its_role, current in latest[:EARLIER_TEXTS]
        if current
        and (its_role, variety.partition("-")[0]) == (role, language)
        and sample != item.text.sample_id
    ]
    own = member.dictionary.filter(variety=item.campaign.variety_id).order_by("-id")
    return (*bodies, *own.values_list("translation", flat=True)[:EARLIER_TEXTS])
