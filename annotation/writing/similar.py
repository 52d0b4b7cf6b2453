"""How sentences like this one were translated before. Always by people, never by a machine."""

from collections import defaultdict

from django.db.models import Q
from rapidfuzz import fuzz, process

from annotation.models import Item
from corpus.catalogue import with_dialects
from corpus.models import Text
from corpus.texts import in_use

SHOWN = 3
LEAST_SIMILARITY = 65
# Keeps the cost bounded in a project of any size.
NEWEST_COMPARED = 20_000


def similar_translations(item: Item) -> list[Text]:
    """Accepted translations into the campaign's variety, the likest source first.

    Imported ones count as accepted unless they were rejected here.
    """
    project = item.campaign.project
    imported = project.memberships.filter(user__is_active=False, assisted=False).values("user")
    trusted = Q(standing=Text.Standing.ACCEPTED) | Q(author=None) | Q(author__in=imported)
    translations = project.texts.filter(
        in_use(),
        trusted,
        variety__in=with_dialects(item.campaign.variety_id),
        role=Text.Role.TRANSLATION,
        made_from__isnull=False,
    ).exclude(sample=item.text.sample_id)  # several translations of one sample are independent
    rows = translations.order_by("-id").values_list("id", "made_from__variety", "made_from__folded")
    sources: dict[str, dict[int, str]] = defaultdict(dict)
    for translation, variety, folded in rows[:NEWEST_COMPARED]:
        sources[variety][translation] = folded

    own = Text.objects.filter(in_use(), sample=item.text.sample_id).values_list("variety", "folded")
    scored = [
        (-score, translation)
        for variety, folded in dict(own).items()
        for _, score, translation in process.extract(
            folded, sources[variety], scorer=fuzz.ratio, score_cutoff=LEAST_SIMILARITY, limit=SHOWN
        )
    ]
    best = [translation for _, translation in sorted(scored)[:SHOWN]]
    found = Text.objects.select_related("variety", "made_from__variety").in_bulk(best)
    return [found[translation] for translation in best]
