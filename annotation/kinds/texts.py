"""Ways of finding texts that several kinds share."""

from collections import defaultdict

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from annotation.models import Answer, Campaign, Item
from annotation.models.answer import VOTES
from corpus.catalogue import with_dialects
from corpus.community.models import Membership
from corpus.models import Text
from corpus.texts import in_use

# What a sample is shown in to someone who has not said what they read, best first.
COMMON_LANGUAGES = ("pes", "eng")


def variety_codes(campaign: Campaign) -> list[str]:
    return with_dialects(campaign.variety_id) if campaign.with_dialects else [campaign.variety_id]


def chosen_texts(campaign: Campaign) -> QuerySet[Text]:
    """The texts of the campaign's samples, in all varieties."""
    texts = Text.objects.filter(project=campaign.project_id)
    return (
        texts.filter(sample__selections=campaign.selection_id) if campaign.selection_id else texts
    )


def distinct_texts(campaign: Campaign) -> QuerySet[Text]:
    """Each sample's current wordings in the variety; a transliteration only if it is alone."""
    written = Text.objects.filter(
        sample=OuterRef("sample"), variety=OuterRef("variety"), current=True
    ).exclude(role=Text.Role.TRANSLITERATION)
    earlier_twin = written.filter(digest=OuterRef("digest"), id__lt=OuterRef("id"))
    return chosen_texts(campaign).filter(
        ~Exists(earlier_twin),
        ~Q(role=Text.Role.TRANSLITERATION) | ~Exists(written),
        variety__in=variety_codes(campaign),
        current=True,
    )


def ready_texts(campaign: Campaign) -> QuerySet[Text]:
    """The distinct texts that earlier steps have let through."""
    if campaign.options.get("accepted_only"):
        return distinct_texts(campaign).filter(standing=Text.Standing.ACCEPTED)
    return distinct_texts(campaign).filter(in_use())


def votes_in(campaign: Campaign) -> QuerySet[Answer]:
    """For a subquery on a text or a sample. Adding 0 keeps SQLite off the campaign's index."""
    return Answer.objects.alias(campaign=F("item__campaign") + 0).filter(
        VOTES, campaign=campaign.id
    )


def readable_texts(member: Membership, items: list[Item]) -> dict[int, list[Text]]:
    """Item id → its sample's texts in the languages that the member reads."""
    languages = list(member.reads.values_list("code", flat=True)) or list(COMMON_LANGUAGES)
    texts = (
        Text.objects.filter(in_use(), sample__in=[item.text.sample_id for item in items])
        .exclude(role=Text.Role.TRANSLITERATION)
        .select_related("variety")
        .order_by("id")
    )
    by_sample = defaultdict(list)
    for text in texts:
        if text.variety_id in languages:
            by_sample[text.sample_id].append(text)
    return {item.id: by_sample[item.text.sample_id] for item in items}


def texts_for_reader(member: Membership, items: list[Item]) -> dict[int, list[Text]]:
    """The readable texts that the item does not show already."""
    readable = readable_texts(member, items)
    return {
        item.id: [t for t in readable[item.id] if t.id not in (item.text_id, item.companion_id)]
        for item in items
    }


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


def paired_texts(text_ids: list[int]) -> dict[int, int]:
    """Text id → the id of the text whose meaning it should match."""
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
