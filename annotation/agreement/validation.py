"""How many of a variety's samples passed validation."""

from collections import Counter, defaultdict
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q

from annotation.agreement.statistics.reasons import Reason
from annotation.kinds.validation import kind as validation
from annotation.models import Campaign, Decision, Item
from corpus.models import Text


def _shares(*, yes: int, no: int, unjudged: int) -> dict[str, Any]:
    judged, samples = yes + no, yes + no + unjudged
    reason = Reason.NOTHING_JUDGED if samples else Reason.NO_SAMPLES
    return {
        "of_all": yes / samples if samples else None,
        "of_judged": yes / judged if judged else None,
        "reason": None if judged else reason.value,
    }


def _verdicts(campaigns: list[int]) -> Counter[tuple[str, str, str]]:
    """(variety, question, "yes" or "no") → samples."""
    decisions = Decision.objects.filter(item__campaign__in=campaigns, item__text__current=True)
    decisions = decisions.exclude(value="unsure")  # it overturns nothing
    rows = decisions.order_by("item__campaign").values_list(
        "item__text__variety", "question", "item__text__sample", "item__text", "value"
    )
    newest = {row[:4]: row[4] for row in rows.iterator(10_000)}
    samples = defaultdict(set)
    for (variety, question, sample, _text), value in newest.items():
        samples[variety, question, value].add(sample)

    counts: Counter[tuple[str, str, str]] = Counter()
    for variety, question in {key[:2] for key in samples}:
        accepted = samples[variety, question, "yes"]
        counts[variety, question, "yes"] = len(accepted)
        counts[variety, question, "no"] = len(samples[variety, question, "no"] - accepted)
    return counts


def count_validation(*, project_id: int, varieties: list[str]) -> dict[str, dict[str, Any]]:
    """Variety → its samples, the verdicts on them, and their shares."""
    of_kind = Campaign.objects.filter(project=project_id, kind=validation.name)
    campaigns = list(of_kind.values_list("id", flat=True))
    # Verdicts first: a sample that comes in between is then unjudged, and none is below zero.
    verdicts = _verdicts(campaigns)
    asked = Item.objects.filter(text=OuterRef("id"), campaign__in=campaigns)
    texts = Text.objects.filter(
        Q(role=Text.Role.ORIGINAL) | Exists(asked), project=project_id, current=True
    )
    samples = dict(texts.values_list("variety").annotate(Count("sample", distinct=True)))

    def summary(variety: str) -> dict[str, Any]:
        total, tallies = samples.get(variety, 0), {}
        for question in validation.questions:
            yes, no = verdicts[variety, question, "yes"], verdicts[variety, question, "no"]
            tallies[question] = {"yes": yes, "no": no, "unjudged": total - yes - no}
        shares = {question: _shares(**tally) for question, tally in tallies.items()}
        return {"samples": total, **tallies, "shares": shares}

    return {variety: summary(variety) for variety in varieties}
