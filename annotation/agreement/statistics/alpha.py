"""Krippendorff's α. The functions take the value counts of the shared items."""

import krippendorff
import numpy as np

from annotation.agreement.statistics.coding import Integers

SEED = 0
RESAMPLES = 2000
CELLS_AT_ONCE = 2_000_000


def _in_order(counts: Integers) -> Integers:
    """Sorted rows, so that the order of the items changes neither rounding nor random draws."""
    return counts[np.lexsort(counts.T.astype(np.min_scalar_type(counts.max())))]


def nominal_alpha(counts: Integers) -> float:
    ordered = _in_order(counts)
    return float(krippendorff.alpha(value_counts=ordered, level_of_measurement="nominal"))


def ordinal_alpha(counts: Integers) -> float:
    """The columns are in the order of the scale."""
    ordered = _in_order(counts)
    return float(krippendorff.alpha(value_counts=ordered, level_of_measurement="ordinal"))


def _distinct_patterns(counts: Integers) -> tuple[Integers, Integers]:
    """The distinct rows in order, and how often each occurs. np.unique is far slower on rows."""
    ordered = _in_order(counts)
    starts = np.flatnonzero(np.r_[True, (ordered[1:] != ordered[:-1]).any(axis=1)])
    return ordered[starts], np.diff(starts, append=len(ordered))


def alpha_interval(counts: Integers) -> list[float]:
    """The central 95% of α over resamples of the items.

    Items with the same counts are alike to α, so a resample is one multinomial draw over the
    distinct patterns, whatever the number of items.
    """
    patterns, frequencies = _distinct_patterns(counts)
    raters = patterns.sum(axis=1)
    disagreement = (raters**2 - (patterns**2).sum(axis=1)) / (raters - 1)
    random = np.random.default_rng(SEED)
    step = max(1, CELLS_AT_ONCE // len(patterns))

    alphas = []
    for done in range(0, RESAMPLES, step):
        drawn = random.multinomial(
            len(counts), frequencies / len(counts), size=min(step, RESAMPLES - done)
        )
        totals = drawn @ patterns
        labels = totals.sum(axis=1)
        expected = (labels**2 - (totals**2).sum(axis=1)) / (labels - 1)
        observed = (drawn * disagreement).sum(axis=1)
        defined = expected > 0  # a resample may hold one label only
        alphas.append(1 - observed[defined] / expected[defined])
    return list(map(float, np.quantile(np.concatenate(alphas), [0.025, 0.975])))
