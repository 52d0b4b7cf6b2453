"""How many samples each two varieties have in common."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from annotation.overview.links import Links
from aparsin.web.tags import number
from corpus.catalogue import ancestors_of
from corpus.models import Variety

SHADES = 4
# Of the picture, in pixels.
CELL_WIDTH, CELL_HEIGHT, LETTER_WIDTH, MARGIN = 64, 30, 8, 16


@dataclass(frozen=True)
class Cell:
    samples: int
    figure: str
    shade: int
    address: str
    x: int


@dataclass(frozen=True)
class Row:
    variety: Variety
    cells: list[Cell]
    # Where its column and its row lie in the picture.
    x: int
    y: int

    def html(self) -> SafeString:
        """Built here, as a template is slow over the thousand cells of a large matrix."""
        return mark_safe(
            "".join(
                format_html(
                    '<td class="shade-{}"><a href="{}">{}</a></td>', c.shade, c.address, c.figure
                )
                if c.samples
                else f"<td>{c.figure}</td>"
                for c in self.cells
            )
        )


@dataclass(frozen=True)
class Matrix:
    rows: list[Row]
    # The room for names, and the picture's size.
    edge: int
    width: int
    height: int


def _groups(
    codes: list[str], catalogue: dict[str, Variety], level: str, overseen: set[str] | None
) -> dict[str, list[str]]:
    """Heading → its varieties. A language's figures are only for those who oversee all of it."""
    parents = {code: variety.parent_id for code, variety in catalogue.items()}
    groups = defaultdict(list)
    for code in codes:
        line = [code, *ancestors_of(code, parents)]
        groups[line[-1] if level == "languages" else code].append(code)
    return {
        heading: members
        for heading, members in sorted(groups.items())
        if overseen is None or overseen.issuperset(members)
    }


def shared_matrix(
    *,
    counts: dict[str, Any],
    level: str,
    catalogue: dict[str, Variety],
    overseen: set[str] | None,
    links: Links,
) -> Matrix:
    groups = _groups(sorted(counts["texts"]), catalogue, level, overseen)
    shared = counts["shared"][level]
    table = {(a, b): shared.get(" ".join(sorted((a, b))), 0) for a in groups for b in groups}
    most = max([1, *(samples for (a, b), samples in table.items() if a != b)])
    figures = {samples: number(samples) for samples in set(table.values())}
    edge = MARGIN + LETTER_WIDTH * max((len(str(catalogue[code])) for code in groups), default=0)
    centres = {code: edge + CELL_WIDTH * n + CELL_WIDTH // 2 for n, code in enumerate(groups)}

    def cell(a: str, b: str) -> Cell:
        samples = table[a, b]
        also_in = [] if a == b else groups[b]
        address = links.texts(state="usable", variety=groups[a], also_in=also_in) if samples else ""
        shade = 0 if a == b else -(-SHADES * samples // most)
        return Cell(samples, figures[samples], shade, address, centres[b])

    rows = [
        Row(catalogue[a], [cell(a, b) for b in groups], centres[a], edge + CELL_HEIGHT * n)
        for n, a in enumerate(groups)
    ]
    size = len(groups)
    return Matrix(rows, edge, edge + CELL_WIDTH * size + MARGIN, edge + CELL_HEIGHT * size + MARGIN)
