"""From votes to the figures that reports and dataset cards show."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import fmean
from typing import Any

import numpy as np

from annotation.agreement.statistics.alpha import alpha_interval, nominal_alpha, ordinal_alpha
from annotation.agreement.statistics.coding import CodedVotes, Integers, code_votes
from annotation.agreement.statistics.kappa import (
    fleiss_kappa,
    overlap_weighted_mean,
    pairwise_kappas,
)
from annotation.agreement.statistics.people import describe_people
from annotation.agreement.statistics.reasons import Reason


def measure_agreement(
    rows: Iterable[tuple[Any, Any, str]], *, order: Sequence[str] = ()
) -> dict[str, Any]:
    """The figures for (text, person, value) rows, in which a person has one vote per text."""
    return measure_in_depth(code_votes(rows), order=order)


def measure_coded(votes: CodedVotes) -> dict[str, Any]:
    counts = votes.value_counts()
    shared = counts[counts.sum(axis=1) > 1]
    pairs = pairwise_kappas(votes)
    kappas = [pair["kappa"] for pair in pairs if pair["kappa"] is not None]
    raters = shared.sum(axis=1)
    comparisons = int((raters * (raters - 1)).sum())
    has_alpha = np.count_nonzero(shared.sum(axis=0)) > 1

    obstacles = {
        Reason.NO_LABELS: not len(counts),
        Reason.ONE_ANNOTATOR: len(votes.people.names) == 1,
        Reason.NO_SHARED_ITEMS: not len(shared),
        Reason.ONE_LABEL: not has_alpha,
        Reason.ONE_SHARED_ITEM: len(shared) == 1,
        Reason.ONE_LABEL_PER_PAIR: not kappas,
    }
    return {
        "items": len(counts),
        "labels": len(votes.items),
        "annotators": len(votes.people.names),
        "n": len(shared),
        "label_counts": dict(zip(votes.labels.names, counts.sum(axis=0).tolist(), strict=True)),
        "alpha": nominal_alpha(shared) if has_alpha else None,
        "alpha_interval": alpha_interval(shared) if has_alpha and len(shared) > 1 else None,
        "kappa": fmean(kappas) if kappas else None,
        "kappa_pairs": len(kappas),
        "raw_agreement": int((shared * (shared - 1)).sum()) / comparisons if comparisons else None,
        "reason": next((reason.value for reason, holds in obstacles.items() if holds), None),
        "pairs": pairs,
    }


def _confusions(shared: Integers, labels: Sequence[str]) -> list[dict[str, Any]]:
    """The pairs of labels that one text got, the commonest first."""
    columns = dict(zip(labels, np.ascontiguousarray(shared.T), strict=True))
    found = []
    for first, second in combinations(labels, 2):
        clashes = columns[first] * columns[second]
        if total := int(clashes.sum()):
            found.append((total, int(np.count_nonzero(clashes)), [first, second]))
    disagreements = sum(total for total, _items, _labels in found)
    return [
        {"labels": both, "items": items, "share": total / disagreements}
        for total, items, both in sorted(found, key=lambda each: -each[0])
    ]


def measure_in_depth(votes: CodedVotes, *, order: Sequence[str] = ()) -> dict[str, Any]:
    """Also what helps to find out why people disagree. `order` lays the labels on a scale."""
    figures, labels = measure_coded(votes), votes.labels.names
    counts = votes.value_counts()
    raters = counts.sum(axis=1)
    shared, raters = counts[raters > 1], raters[raters > 1]
    has_alpha = figures["alpha"] is not None
    on_scale = [labels.index(label) for label in order if label in labels]
    is_ordered = has_alpha and len(on_scale) == len(labels)
    people, look_first = describe_people(votes, counts, figures["alpha"])
    return figures | {
        "ordinal_alpha": ordinal_alpha(shared[:, on_scale]) if is_ordered else None,
        "order": list(order),
        "fleiss_kappa": fleiss_kappa(shared) if has_alpha else None,
        "raters_per_item": [int(raters.min()), int(raters.max())] if len(shared) else None,
        "overlap_weighted_kappa": overlap_weighted_mean(figures["pairs"]),
        "confusions": _confusions(shared, labels),
        "people": people,
        "look_first": look_first,
    }
