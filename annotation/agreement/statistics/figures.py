"""From votes to the figures that reports and dataset cards show."""

from collections.abc import Iterable
from statistics import fmean
from typing import Any

import numpy as np

from annotation.agreement.statistics.alpha import alpha_interval, nominal_alpha
from annotation.agreement.statistics.coding import CodedVotes, code_votes
from annotation.agreement.statistics.kappa import pairwise_kappas
from annotation.agreement.statistics.reasons import Reason


def measure_agreement(rows: Iterable[tuple[Any, Any, str]]) -> dict[str, Any]:
    """The figures for (text, person, value) rows, in which a person has one vote per text."""
    return measure_coded(code_votes(rows))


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
