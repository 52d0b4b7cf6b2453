"""Where things go in the SVG charts. The same templates draw them in pages and as files."""

from math import floor
from typing import Any

from django.utils import translation

from annotation.agreement.verdicts import RELIABLE, TENTATIVE

Figures = dict[str, Any]

CELL_WIDTH, CELL_HEIGHT, NAME_WIDTH, MARGIN = 66, 44, 104, 6
LONGEST_NAME = 12
# Fills in files, for κ below 0 and then by fifths. In a page the stylesheet overrides them.
SHADES = ("#f8d9c4", "#f1f6f4", "#d9ebe7", "#b9dcd6", "#96cbc3", "#70b8af")


class Axis:
    """α along a part of the chart's width. It runs from 0 to 1, or from −1 where it must."""

    def __init__(self, measured: list[Figures], *, left: int = 5, right: int = 95) -> None:
        lowest = min(min(each["alpha"], *(each["alpha_interval"] or [1])) for each in measured)
        self.start, self.left, self.right = -1 if round(lowest, 3) < 0 else 0, left, right

    def place(self, value: float) -> str:
        along = (value - self.start) / (1 - self.start)
        return f"{self.left + (self.right - self.left) * along:.1f}%"

    def ticks(self) -> list[tuple[float, str]]:
        ticks = (-1, -0.5, 0, 0.5, 1) if self.start else (0, 0.2, 0.4, 0.6, 0.8, 1)
        return [(tick, self.place(tick)) for tick in ticks]

    def bar(self, figures: Figures) -> dict[str, str]:
        alpha = figures["alpha"]
        low, high = figures["alpha_interval"] or (alpha, alpha)
        return {"alpha": self.place(alpha), "low": self.place(low), "high": self.place(high)}


def interval_bar(figures: Figures) -> Figures | None:
    if figures["alpha"] is None:
        return None
    axis = Axis([figures])
    return {**axis.bar(figures), "ticks": axis.ticks()}


def forest_plot(varieties: list[Figures], *, for_print: bool = False) -> Figures | None:
    """On a screen each name stands above its bar, which fits a phone; in print, beside it."""
    measured = [row for row in varieties if row["sentiment"]["alpha"] is not None]
    if not measured:
        return None
    measured.sort(key=lambda row: -row["sentiment"]["alpha"])
    left, right, step, drop = (28, 72, 26, 13) if for_print else (5, 95, 46, 33)
    axis = Axis([row["sentiment"] for row in measured], left=left, right=right)
    sides = [("1%", "start"), ("99%", "end")]
    names, values = reversed(sides) if translation.get_language_bidi() else sides
    return {
        "rows": [
            {"variety": row, "top": place * step, **axis.bar(row["sentiment"])}
            for place, row in enumerate(measured)
        ],
        "names": names,
        "values": values,
        "step": step,
        "drop": drop,
        "axis": (axis.place(axis.start), axis.place(1)),
        "ticks": axis.ticks(),
        "thresholds": [axis.place(TENTATIVE), axis.place(RELIABLE)],
        "bottom": len(measured) * step + 4,
        "height": len(measured) * step + 50,
    }


def _short(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def heat_map(figures: Figures, *, names: dict[str, str]) -> Figures | None:
    """A triangle with a cell for each pair. A column's name stands above its first cell."""
    pairs = {frozenset(pair["annotators"]): pair for pair in figures["mapped_pairs"]}
    people = sorted(frozenset().union(*pairs), key=lambda alias: (names.get(alias, alias), alias))
    if not people:
        return None
    called = [names.get(alias, alias) for alias in people]
    width = 2 * NAME_WIDTH + CELL_WIDTH * (len(people) - 2)
    mirrored = translation.get_language_bidi()
    start, end = ("end", "start") if mirrored else ("start", "end")

    def across(x: int) -> int:
        return width - x if mirrored else x

    def top(row: int) -> int:
        return row * CELL_HEIGHT - 20

    cells, labels = [], []
    for row in range(1, len(people)):
        above = across(NAME_WIDTH + (row - 1) * CELL_WIDTH + MARGIN), top(row) - 8
        labels.append((_short(called[row - 1]), *above, start))
        labels.append((_short(called[row]), across(NAME_WIDTH - MARGIN), top(row) + 26, end))
        for column in range(row):
            pair = pairs.get(frozenset((people[row], people[column])), {"n": 0, "kappa": None})
            kappa = pair["kappa"]
            shade = None if kappa is None else max(0, min(1 + floor(5 * kappa), 5))
            middle = across(NAME_WIDTH + column * CELL_WIDTH + CELL_WIDTH // 2)
            cells.append(
                pair
                | {"names": (called[column], called[row]), "shade": shade}
                | {"fill": "#fff" if shade is None else SHADES[shade]}
                | {"x": middle - CELL_WIDTH // 2, "y": top(row)}
            )
    return {
        "cells": cells,
        "labels": labels,
        "people": len(people),
        "width": width,
        "height": top(len(people)) + 2,
        "cell": (CELL_WIDTH, CELL_HEIGHT),
    }
