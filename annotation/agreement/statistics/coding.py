"""Votes as arrays of small whole numbers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Column:
    """Many values of few kinds: each is the one that its code points to in `names`."""

    names: Sequence[Any]
    codes: Integers

    def equals(self, name: Any) -> Mask:
        return np.array([each == name for each in self.names], bool)[self.codes]

    def renamed(self, rename: Callable[[Any], Any]) -> "Column":
        new = encode(list(map(rename, self.names)))
        return Column(new.names, new.codes[self.codes])

    def where(self, chosen: Mask) -> "Column":
        """The chosen values, with only the names that they use."""
        codes = self.codes[chosen]
        used = np.bincount(codes) > 0
        return Column(list(compress(self.names, used)), np.cumsum(used)[codes] - 1)


def encode(values: Sequence[Any]) -> Column:
    """The names are sorted, so that the order of the values changes no figure."""
    names = sorted(set(values))
    places = {name: place for place, name in enumerate(names)}
    return Column(names, np.fromiter(map(places.__getitem__, values), np.int64, len(values)))


@dataclass(frozen=True)
class CodedVotes:
    """One entry per vote in each column. Codes count from 0, and every code occurs."""

    items: Integers
    people: Column
    labels: Column
    # How long each vote took; below 0 where that is not known.
    milliseconds: Integers | None = None

    def value_counts(self) -> Integers:
        """Items by labels: how many people gave the item that label."""
        items, labels = int(self.items.max(initial=-1)) + 1, len(self.labels.names)
        cells = np.bincount(self.items * labels + self.labels.codes, minlength=items * labels)
        return cells.reshape(items, labels)


def code_votes(rows: Iterable[tuple[Any, Any, str]]) -> CodedVotes:
    votes = list(rows)
    texts, people, labels = (encode(list(map(itemgetter(i), votes))) for i in range(3))
    return CodedVotes(texts.codes, people, labels)
