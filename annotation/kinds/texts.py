"""Ways of finding texts that several kinds share."""

from collections import defaultdict

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.models import Campaign, Item
from corpus.catalogue import with_dialects
from corpus.community.models import Membership
from corpus.models import Text
from corpus.texts import in_use

# What a sample is shown in to someone who has not said what they read, best first.
COMMON_LANGUAGES = ("pes", "eng")


def variety_codes(campaign: Campaign) -> list[str]:
    return with_dialects(campaign.variety_id) if campaign.with_dialects else [campaign.variety_id]


def distinct_texts(campaign: Campaign) -> QuerySet[Text]:
    """Each sample's current wordings in the variety; a transliteration only if it is alone."""
    written = Text.objects.filter(
        sample=OuterRef("sample"), variety=OuterRef("variety"), current=True
    ).exclude(role=Text.Role.TRANSLITERATION)
    earlier_twin = written.filter(digest=OuterRef("digest"), id__lt=OuterRef("id"))
    return Text.objects.filter(
        ~Exists(earlier_twin),
        ~Q(role=Text.Role.TRANSLITERATION) | ~Exists(written),
        project=campaign.project_id,
        variety__in=variety_codes(campaign),
        current=True,
    )


def texts_for_reader(member: Membership, items: list[Item]) -> dict[int, list[Text]]:
    """Item id → its sample's other texts, in the languages that the member reads."""
    languages = list(member.reads.values_list("code", flat=True)) or list(COMMON_LANGUAGES)
    readable = (
        Text.objects.filter(in_use(), sample__in=[item.text.sample_id for item in items])
        .exclude(role=Text.Role.TRANSLITERATION)
        .select_related("variety")
        .order_by("id")
    )
    by_sample = defaultdict(list)
    for text in readable:
        if text.variety_id in languages:
            by_sample[text.sample_id].append(text)
    return {
        item.id: [
            text
            for text in by_sample[item.text.sample_id]
            if text.id not in (item.text_id, item.companion_id)
        ]
        for item in items
    }
