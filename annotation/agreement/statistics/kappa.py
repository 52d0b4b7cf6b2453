"""Cohen's κ for every two people, each pair on the items that both labelled; and Fleiss' κ."""

from collections.abc import Iterator
from math import fsum
from typing import Any

import numpy as np

from annotation.agreement.statistics.coding import CodedVotes, Integers
from annotation.agreement.statistics.reasons import Reason

# In a larger crowd, the pairs who never met would swamp the list.
MOST_PEOPLE_WITH_EVERY_PAIR = 50


def _confusions(votes: CodedVotes) -> Iterator[Integers]:
    """For each person in turn: later people, by this person's label, by theirs."""
    people, labels = len(votes.people.names), len(votes.labels.names)
    order = np.argsort(votes.items * people + votes.people.codes)
    item, person, label = votes.items[order], votes.people.codes[order], votes.labels.codes[order]
    if ((item[1:] == item[:-1]) & (person[1:] == person[:-1])).any():
        raise ValueError("A person has two votes on one text.")
    # The votes that follow one in its item are those of later people.
    following = np.cumsum(np.bincount(item))[item] - np.arange(len(item)) - 1
    by_person = np.argsort(person.astype(np.min_scalar_type(people)), kind="stable")

    for first, own in enumerate(np.split(by_person, np.cumsum(np.bincount(person))[:-1])):
        runs = following[own]
        others = np.repeat(own + 1 - (np.cumsum(runs) - runs), runs) + np.arange(runs.sum())
        second = person[others] - first - 1
        cells = (second * labels + np.repeat(label[own], runs)) * labels + label[others]
        size = (people - first - 1) * labels * labels
        yield np.bincount(cells, minlength=size).reshape(-1, labels, labels)


def _pair(first: Any, second: Any, n: int, agreed: int, chance: int) -> dict[str, Any]:
    """`chance` is the agreement expected from each person's label shares, times n²."""
    defined = chance < n * n
    return {
        "annotators": [first, second],
        "n": n,
        "kappa": (agreed * n - chance) / (n * n - chance) if defined else None,
        "raw_agreement": agreed / n if n else None,
        "reason": None if defined else (Reason.ONE_LABEL if n else Reason.NO_SHARED_ITEMS).value,
    }


def pairwise_kappas(votes: CodedVotes) -> list[dict[str, Any]]:
    people = votes.people.names
    fewest_items = 0 if len(people) <= MOST_PEOPLE_WITH_EVERY_PAIR else 1
    pairs = []
    for first, tables in enumerate(_confusions(votes) if people else ()):
        n = tables.sum(axis=(1, 2))
        listed = np.flatnonzero(n >= fewest_items)
        tables = tables[listed]
        agreed = np.trace(tables, axis1=1, axis2=2)
        chance = (tables.sum(axis=1) * tables.sum(axis=2)).sum(axis=1)
        columns = np.array([listed + first + 1, n[listed], agreed, chance]).tolist()
        pairs += [
            _pair(people[first], people[second], *sums)
            for second, *sums in zip(*columns, strict=True)
        ]
    return pairs


def overlap_weighted_mean(pairs: list[dict[str, Any]]) -> float | None:
    defined = [pair for pair in pairs if pair["kappa"] is not None]
    shared = sum(pair["n"] for pair in defined)
    return fsum(pair["kappa"] * pair["n"] for pair in defined) / shared if shared else None


def fleiss_kappa(counts: Integers) -> float:
    """From the shared items' value counts. Items weigh the same, whatever their raters."""
    raters = counts.sum(axis=1)
    agreed, shares = 0.0, np.zeros(counts.shape[1])
    # Whole numbers within each group, so that the order of the items changes no rounding.
    for size in np.flatnonzero(np.bincount(raters)):
        group = counts[raters == size]
        agreed += (group * (group - 1)).sum() / (size * (size - 1)) / len(counts)
        shares += group.sum(axis=0) / size / len(counts)
    chance = (shares**2).sum()
    return float((agreed - chance) / (1 - chance))
