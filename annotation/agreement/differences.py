"""Where a sample's decided sentiment differs between varieties."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from django.db.models import Case, QuerySet, Value, When

from annotation.agreement.reading import Lines, names_in, numbers_in
from annotation.kinds.sentiment import kind as sentiment
from annotation.models import Campaign, Decision
from corpus.community.models import Project
from corpus.texts import in_use


def _decisions(project: Project, varieties: Sequence[str]) -> QuerySet[Decision]:
    campaigns = Campaign.objects.filter(project=project, kind=sentiment.name)
    return Decision.objects.filter(
        in_use("item__text__"),
        item__campaign__in=list(campaigns.values_list("id", flat=True)),
        # With one variety there is nothing to compare, and so nothing to read.
        item__text__variety__in=varieties if len(varieties) > 1 else [],
        value__in=project.labels,
    )


class DecidedLabels:
    """Varieties by samples. A cell has a bit for each label that its texts were given."""

    def __init__(self, *, project: Project, varieties: Sequence[str]) -> None:
        bits = (When(value=label, then=Value(1 << i)) for i, label in enumerate(project.labels))
        read = _decisions(project, varieties).aggregate(
            texts=Lines("item__text"),
            campaigns=Lines("item__campaign"),
            samples=Lines("item__text__sample"),
            bits=Lines(Case(*bits)),
            varieties=Lines("item__text__variety"),
        )
        variety = names_in(read.pop("varieties"))
        text, campaign, sample, bit = map(numbers_in, read.values())
        # Where several campaigns decided a text, the newest wins.
        order = np.lexsort((campaign, text))
        newest = order[np.diff(text[order], append=-1) != 0]
        self.samples, column = np.unique(sample[newest], return_inverse=True)
        self.labels, self.varieties = project.labels, list(variety.names)
        self.cells = np.zeros((len(self.varieties), len(self.samples)), np.int16)
        np.bitwise_or.at(self.cells, (variety.codes[newest], column), bit[newest].astype(np.int16))

    def compared_with(self, code: str) -> list[dict[str, Any]]:
        if code not in self.varieties:
            return []
        own = self.cells[self.varieties.index(code)]
        both = (self.cells > 0) & (own > 0)
        shared, differing = both.sum(axis=1), (both & (self.cells != own)).sum(axis=1)
        return [
            {"variety": other, "samples": int(samples), "differing": int(count)}
            for other, samples, count in zip(self.varieties, shared, differing, strict=True)
            if samples and other != code
        ]

    def differing(self) -> dict[str, Any]:
        """The ids of the samples that differ anywhere, and each variety's cells for them."""
        highest = self.cells.max(axis=0, initial=0)
        chosen = ((self.cells > 0) & (self.cells != highest)).any(axis=0)
        return {
            "labels": self.labels,
            "samples": self.samples[chosen].tolist(),
            "cells": dict(zip(self.varieties, self.cells[:, chosen].tolist(), strict=True)),
        }
