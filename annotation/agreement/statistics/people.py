"""Each person's labels, speed and effect on α, from a few passes over all the votes."""

from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from annotation.agreement.statistics.coding import CodedVotes, Integers

Floats = NDArray[np.float64]

# What it takes to point at someone: comparisons, a shortfall on the scale of κ, and the chance
# that anyone in a group of equally good people is pointed at.
FEWEST_COMPARISONS = 20
LEAST_SHORTFALL = 0.15
FALSE_ALARMS = 0.01


class _SharedVotes:
    """The votes on items that have several, each with the counts of its item."""

    def __init__(self, votes: CodedVotes, counts: Integers) -> None:
        raters = counts.sum(axis=1)
        chosen = raters[votes.items] > 1
        self.people, self.counts = len(votes.people.names), counts
        self.item = votes.items[chosen]
        self.person, self.label = votes.people.codes[chosen], votes.labels.codes[chosen]
        self.raters = raters[self.item]
        self.alike = counts[self.item, self.label] - 1
        # Ordered pairs of equal labels on the item, with this vote and without it.
        self.agreeing = (counts * (counts - 1)).sum(axis=1)[self.item]
        self.agreeing_without = self.agreeing - 2 * self.alike
        self.totals = np.bincount(self.label, minlength=counts.shape[1])
        self.in_twos = self.raters == 2

    def partners(self, values: Integers) -> Integers:
        """For each vote on an item with two, the value that goes with the other vote."""
        item, own = self.item[self.in_twos], values[self.in_twos]
        return np.bincount(item, own).astype(np.int64)[item] - own


def _mix(person: Integers, label: Integers, people: int, labels: int) -> Integers:
    return np.bincount(person * labels + label, minlength=people * labels).reshape(people, labels)


def _alphas_without(shared: _SharedVotes) -> list[float | None]:
    """α needs only the summed disagreement and the label totals, so take each person's part off."""
    raters, shape = shared.raters, (shared.people, len(shared.totals))
    before = raters - shared.agreeing / (raters - 1)
    after = np.where(
        shared.in_twos, 0, raters - 1 - shared.agreeing_without / (raters - 2).clip(min=1)
    )
    observed = (before / raters).sum() - np.bincount(shared.person, before - after, shared.people)
    # A vote that is left alone on its item no longer counts either.
    orphans = _mix(shared.person[shared.in_twos], shared.partners(shared.label), *shape)
    totals = shared.totals - _mix(shared.person, shared.label, *shape) - orphans
    labels = totals.sum(axis=1)
    expected = (labels**2 - (totals**2).sum(axis=1)) / (labels - 1).clip(min=1)
    # Rounded, so that the order of the votes leaves no trace in the last digits.
    return [
        round(1 - seen / chance, 9) + 0.0 if chance else None
        for seen, chance in zip(observed.tolist(), expected.tolist(), strict=True)
    ]


def _shortfalls(shared: _SharedVotes) -> tuple[Integers, Floats, Floats]:
    """For each vote that can be judged: whose it is, how much less it agrees with the others than
    they do among themselves, and the variance that the latter brings in.

    Agreement counts only beyond chance, so always giving the commonest label earns nothing.
    """
    shares, others = shared.totals / shared.totals.sum(), shared.raters - 1
    chance = shares[shared.label]
    own = shared.alike / others - chance
    theirs = shared.agreeing_without / (others * (others - 1)).clip(min=1)
    theirs -= ((shared.counts @ shares)[shared.item] - chance) / others
    judged, doubt = ~shared.in_twos, np.zeros(len(own))

    # With two votes on an item, the yardstick is how third people agree with the same partner.
    twos, partner = shared.in_twos, shared.partners(shared.person)
    _, pair = np.unique(shared.person[twos] * shared.people + partner, return_inverse=True)
    together = np.bincount(pair)[pair]
    apart = np.bincount(partner)[partner] - together
    agreed = np.bincount(partner, own[twos])[partner] - np.bincount(pair, own[twos])[pair]
    theirs[twos] = agreed / apart.clip(min=1)
    doubt[twos] = together * 0.25 / apart.clip(min=1)
    judged[twos] = apart >= FEWEST_COMPARISONS

    scale = 1 - (shares**2).sum()
    return shared.person[judged], (theirs - own)[judged] / scale, doubt[judged] / scale**2


def _look_first(shared: _SharedVotes, *, lowers_alpha: list[bool]) -> int | None:
    person, shortfall, doubt = _shortfalls(shared)
    n = np.bincount(person, minlength=shared.people)
    tested, n = n >= FEWEST_COMPARISONS, n.clip(min=2)
    if not tested.any():
        return None
    mean = np.bincount(person, shortfall, shared.people) / n
    # A few votes can be alike by luck, so nobody's spread is taken for less than everyone's.
    spread = np.bincount(person, (shortfall - mean[person]) ** 2, shared.people)
    variance = np.maximum(spread / (n - 1), spread.sum() / len(person))
    error = np.sqrt(variance / n + np.bincount(person, doubt, shared.people) / n**2)
    at_least = mean - NormalDist().inv_cdf(1 - FALSE_ALARMS / int(tested.sum())) * error
    stands_out = tested & np.array(lowers_alpha) & (at_least > 0) & (mean >= LEAST_SHORTFALL)
    return int(np.where(stands_out, at_least.round(9), 0).argmax()) if stands_out.any() else None


def _median_seconds(votes: CodedVotes) -> list[float | None]:
    people = len(votes.people.names)
    if votes.milliseconds is None or not (timed := votes.milliseconds >= 0).any():
        return [None] * people
    person, times = votes.people.codes[timed], votes.milliseconds[timed]
    span, sizes = times.max() + 1, np.bincount(person, minlength=people)
    ordered = np.sort(person * span + times) % span
    return [
        round(int(own[(len(own) - 1) // 2] + own[len(own) // 2]) / 2000, 1) if len(own) else None
        for own in np.split(ordered, np.cumsum(sizes)[:-1])
    ]


def describe_people(
    votes: CodedVotes, counts: Integers, alpha: float | None
) -> tuple[list[dict[str, Any]], Any]:
    """Everyone's figures, and the person to look at first if the evidence singles one out."""
    names, labels = votes.people.names, votes.labels.names
    if not names:
        return [], None
    shared, first = _SharedVotes(votes, counts), None
    without: list[float | None] = [None] * len(names)
    if alpha is not None:
        without = _alphas_without(shared)
        first = _look_first(shared, lowers_alpha=[a is not None and a > alpha for a in without])
    mixes = _mix(votes.people.codes, votes.labels.codes, len(names), len(labels)).tolist()
    sizes = np.bincount(shared.person, minlength=len(names)).tolist()
    people = [
        {
            "annotator": name,
            "labels": sum(mix),
            "n": n,
            "label_counts": dict(zip(labels, mix, strict=True)),
            "median_seconds": seconds,
            "alpha_without": rest,
        }
        for name, mix, n, seconds, rest in zip(
            names, mixes, sizes, _median_seconds(votes), without, strict=True
        )
    ]
    return people, None if first is None else names[first]
