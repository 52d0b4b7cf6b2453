"""The stored differences of sentiment, as samples to read."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from annotation.kinds.sentiment import kind as sentiment
from annotation.kinds.sentiment import label_name
from annotation.models import Decision
from corpus.texts import in_use


def differing_ids(differences: dict[str, Any], *, among: Collection[str]) -> list[int]:
    rows = [row for code, row in differences["cells"].items() if code in among]
    # A cell is 0 where the variety has no label for the sample.
    samples = zip(differences["samples"], *rows, strict=True)
    return [sample for sample, *cells in samples if len({0, *cells}) > 2]


def labelled_texts(sample_ids: Iterable[int], *, among: Collection[str]) -> list[dict[str, Any]]:
    """Each sample with its texts and their labels. Read afresh, as texts can be withdrawn."""
    # By sample alone, or SQLite may walk all of a campaign's items to find these few.
    decisions = Decision.objects.filter(
        in_use("item__text__"), item__text__sample__in=list(sample_ids)
    ).select_related("item__campaign", "item__text__variety", "item__text__sample")
    newest = {
        decision.item.text: decision.value
        for decision in sorted(decisions, key=lambda decision: decision.item.campaign_id)
        if decision.item.campaign.kind == sentiment.name and decision.item.text.variety_id in among
    }
    texts = defaultdict(list)
    for text in sorted(newest, key=lambda text: (text.sample_id, newest[text], text.variety_id)):
        texts[text.sample].append((text, label_name(newest[text])))
    return [{"key": sample.key, "texts": labelled} for sample, labelled in texts.items()]
