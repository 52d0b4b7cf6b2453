"""Where the varieties are spoken: a circle for each, and a name that covers nothing else."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import cos, hypot, pi, radians, sin, sqrt
from typing import NamedTuple

from annotation.overview.links import Links
from corpus.catalogue import ancestors_of
from corpus.models import Variety

# What templates/overview/water.txt covers, in degrees, and its units to a degree.
WEST, SOUTH, EAST, NORTH = 28, 21, 80, 46
UNITS = 20
# A degree of longitude against one of latitude, in the middle of the region.
SQUEEZE = cos(radians(34))
LEAST_SPAN, MARGIN = 22, 4
WIDE, NARROW, TALLEST = 860, 420, 500
SMALLEST, LARGEST_SHARE = 3, 1 / 40
LETTER_WIDTH, LINE_HEIGHT = 8.4, 22


class Box(NamedTuple):
    """By its centre."""

    x: float
    y: float
    width: float
    height: float

    def overlaps(self, other: "Box") -> bool:
        return (
            2 * abs(self.x - other.x) < self.width + other.width
            and 2 * abs(self.y - other.y) < self.height + other.height
        )

    def nearest_to(self, x: float, y: float) -> tuple[float, float]:
        return (
            min(max(x, self.x - self.width / 2), self.x + self.width / 2),
            min(max(y, self.y - self.height / 2), self.y + self.height / 2),
        )


@dataclass
class Spot:
    variety: Variety
    texts: int
    address: str
    x: float = 0
    y: float = 0
    radius: float = 0
    label: Box | None = None

    @property
    def leader(self) -> tuple[float, float] | None:
        """Where a line from the circle meets a name that had to stand off."""
        x, y = self.label.nearest_to(self.x, self.y) if self.label else (self.x, self.y)
        return (x, y) if hypot(x - self.x, y - self.y) > self.radius + 6 else None

    def touches(self, box: Box) -> bool:
        x, y = box.nearest_to(self.x, self.y)
        return hypot(x - self.x, y - self.y) < self.radius + 1


@dataclass(frozen=True)
class Map:
    # Largest first, so that small circles lie on top.
    spots: list[Spot]
    unplaced: list[Spot]
    # Puts the water into the picture.
    transform: str
    width: int
    height: int


def _place_of(variety: Variety) -> tuple[float, float] | None:
    east, north = variety.longitude, variety.latitude
    if east is None or north is None or not (WEST < east < EAST and SOUTH < north < NORTH):
        return None
    return east, north


def draw_map(
    *, texts: dict[str, int], catalogue: dict[str, Variety], links: Links, width: int = WIDE
) -> Map:
    """A dialect that has no place of its own counts towards its language."""
    parents = {code: variety.parent_id for code, variety in catalogue.items()}
    groups = defaultdict(list)
    for code in sorted(texts):
        line = (c for c in (code, *ancestors_of(code, parents)) if _place_of(catalogue[c]))
        groups[next(line, code)].append(code)
    spots = [
        Spot(catalogue[code], sum(texts[c] for c in own), links.texts(state="usable", variety=own))
        for code, own in groups.items()
    ]
    spots.sort(key=lambda spot: -spot.texts)
    placed = [(spot, place) for spot in spots if (place := _place_of(spot.variety))]
    if not placed:
        return Map([], spots, "", width, TALLEST)

    west, north, scale, height = _frame([place for _spot, place in placed], width)
    for spot, (longitude, latitude) in placed:
        spot.x, spot.y = (longitude - west) * scale * SQUEEZE, (north - latitude) * scale
        spot.radius = max(SMALLEST, width * LARGEST_SHARE * sqrt(spot.texts / placed[0][0].texts))
    drawn = [spot for spot, _place in placed]
    _place_labels(drawn, width, height)
    across = scale * SQUEEZE
    transform = (across / UNITS, 0, 0, scale / UNITS, -west * across, north * scale)
    unplaced = [spot for spot in spots if not spot.radius]
    return Map(drawn, unplaced, " ".join(f"{value:.4f}" for value in transform), width, height)


def _frame(places: list[tuple[float, float]], width: int) -> tuple[float, float, float, int]:
    """The west and north edges, the pixels to a degree of latitude, and the height."""
    longitudes, latitudes = zip(*places, strict=True)
    wide = max(LEAST_SPAN, max(longitudes) - min(longitudes) + 2 * MARGIN)
    high = min(NORTH - SOUTH, max(latitudes) - min(latitudes) + 2 * MARGIN)
    scale = min(width / (min(wide, EAST - WEST) * SQUEEZE), TALLEST / high)
    scale = max(scale, width / ((EAST - WEST) * SQUEEZE))
    height = int(min(TALLEST, (NORTH - SOUTH) * scale))
    wide, high = width / (scale * SQUEEZE), height / scale
    west = (min(longitudes) + max(longitudes) - wide) / 2
    north = (min(latitudes) + max(latitudes) + high) / 2
    return min(max(west, WEST), EAST - wide), max(min(north, NORTH), SOUTH + high), scale, height


def _place_labels(spots: list[Spot], width: int, height: int) -> None:
    """The most crowded choose first. A name that finds no room is left to the table."""

    def neighbours(spot: Spot) -> int:
        return sum(hypot(spot.x - other.x, spot.y - other.y) < 80 for other in spots)

    taken: list[Box] = []
    for spot in sorted(spots, key=neighbours, reverse=True):
        for box in _positions(spot, width, height):
            if not any(map(box.overlaps, taken)) and not any(s.touches(box) for s in spots):
                spot.label = box
                taken.append(box)
                break


def _positions(spot: Spot, width: int, height: int) -> Iterator[Box]:
    """Around the circle, nearest first, and inside the picture."""
    length = LETTER_WIDTH * len(str(spot.variety)) + 8
    for gap in range(3, 240, 14):
        for sixteenth in (0, 8, 4, 12, 2, 6, 10, 14, 1, 7, 9, 15, 3, 5, 11, 13):
            across, down = cos(sixteenth * pi / 8), sin(sixteenth * pi / 8)
            x = spot.x + across * (spot.radius + gap + length / 2)
            y = spot.y + down * (spot.radius + gap + LINE_HEIGHT / 2)
            if abs(2 * x - width) < width - length and abs(2 * y - height) < height - LINE_HEIGHT:
                yield Box(x, y, length, LINE_HEIGHT)
