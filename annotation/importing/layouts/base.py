"""What the layouts share."""

import re
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from django.utils.translation import gettext as _

from annotation.importing.names import VarietyNames, squeeze
from annotation.importing.records import Person
from aparsin.errors import Refusal
from aparsin.web.tags import digits
from corpus.script.folding import fold

MAX_NAME_LENGTH = 100
# How R, pandas and spreadsheets write an empty cell. Never in a text: nan is bread.
GAPS = {"", "na", "n/a", "#n/a", "nan", "null"}
WHOLE_NUMBER = re.compile(r"(\d+)(?:[.,٫]0+)?")
SCIENTIFIC = re.compile(r"\d\.\d+e\+0\d")
# A header may list its allowed values.
BRACKETED = re.compile(r"\(.*\)|\[.*\]", re.DOTALL)


def column_key(header_cell: str) -> str:
    return squeeze(BRACKETED.sub("", header_cell[:1000]))


class Columns:
    """A header. A layout takes the columns that it knows, and the rest stay with the text."""

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self.keys = [column_key(name) for name in names]
        self.taken: set[int] = set()

    def has(self, *names: str) -> bool:
        return any(squeeze(name) in self.keys for name in names)

    def take(self, *names: str) -> int | None:
        """The index of the column with the earliest of these names."""
        for key in map(squeeze, names):
            found = [i for i, its in enumerate(self.keys) if its == key and i not in self.taken]
            if len(found) > 1:
                raise Refusal(
                    _("Two columns are named “%(name)s”. Rename one.")
                    % {"name": self.names[found[0]]}
                )
            if found:
                self.taken.add(found[0])
                return found[0]
        return None

    def take_matching(self, pattern: re.Pattern[str]) -> list[tuple[int, re.Match[str]]]:
        left = [key for index, key in enumerate(self.keys) if index not in self.taken]
        matches = filter(None, map(pattern.fullmatch, left))
        return [(index, match) for match in matches if (index := self.take(match[0])) is not None]

    def left(self) -> list[tuple[int, str]]:
        """The columns that no layout took, each under a name of its own."""
        names = [name.lower() for name in self.names]
        uses = Counter(names)
        return [
            (index, name if name and uses[name] == 1 else f"{name} ({index + 1})".strip())
            for index, name in enumerate(names)
            if index not in self.taken
        ]


@dataclass(frozen=True, kw_only=True)
class Context:
    """What a layout knows besides the sheet."""

    file_name: str
    varieties: VarietyNames
    translated_into: str
    labels: list[str]
    source: str

    def person(self, name: str, variety: str) -> Person:
        scope = f"{self.source}/{self.varieties.language_of(variety)}"
        return scope, plain_number(short_name(name))


def cell(cells: list[str], index: int | None) -> str:
    return "" if index is None else cells[index]


@lru_cache(maxsize=1024)
def plain_number(written: str) -> str:
    """8 for 8.0, 8.0E+00 and ۸, as programs and keyboards write it. Anything else is unchanged."""
    if not written[:1].isdigit():
        return written
    digits = fold(written)
    if SCIENTIFIC.fullmatch(digits):
        digits = f"{Decimal(digits):f}"
    whole = WHOLE_NUMBER.fullmatch(digits)
    return whole[1] if whole else written


def short_name(name: str) -> str:
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal(
            _("The name of a person, orthography or licence may have %(limit)s characters.")
            % {"limit": digits(MAX_NAME_LENGTH)}
        )
    return name
