"""Votes as arrays of small whole numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]


@dataclass(frozen=True)
class CodedVotes:
    """One entry per vote in each array. Codes count from 0, and every code occurs."""

    item: Integers
    person: Integers
    label: Integers
    # What the codes stand for, sorted, so that the order of the rows changes no figure.
    people: Sequence[Any]
    labels: Sequence[str]

    def value_counts(self) -> Integers:
        """Items by labels: how many people gave the item that label."""
        shape = int(self.item.max(initial=-1)) + 1, len(self.labels)
        cells = np.bincount(self.item * shape[1] + self.label, minlength=shape[0] * shape[1])
        return cells.reshape(shape)


def encode(values: Sequence[Any]) -> tuple[list[Any], Integers]:
    """The distinct values in order, and each value's place among them."""
    distinct = sorted(set(values))
    places = {value: place for place, value in enumerate(distinct)}
    return distinct, np.fromiter(map(places.__getitem__, values), np.int64, len(values))


def code_votes(rows: Iterable[tuple[Any, Any, str]]) -> CodedVotes:
    votes = list(rows)
    (_, item), (people, person), (labels, label) = (
        encode(list(map(itemgetter(column), votes))) for column in range(3)
    )
    return CodedVotes(item, person, label, people, labels)
