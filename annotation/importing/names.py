"""Telling which variety a sheet means."""

import re
from collections import defaultdict
from collections.abc import Iterable

from django.utils.translation import gettext as _

from aparsin.errors import Refusal
from corpus.models import Variety
from corpus.script.folding import fold


def squeeze(name: str) -> str:
    """Only a name's letters and digits, so that `Text ID` is `text_id`."""
    return re.sub(r"[\W_]", "", fold(name))


def _parts(name: str) -> tuple[str, ...]:
    return tuple(filter(None, map(squeeze, name.split("/"))))


class VarietyNames:
    """The catalogue by every name in it. A language / dialect / accent triple matches whole."""

    def __init__(self, varieties: Iterable[Variety], *, chosen: str, chosen_name: str) -> None:
        self.chosen, self.chosen_name = chosen, _parts(chosen_name)
        self.parents: dict[str, str | None] = {}
        self.codes: dict[tuple[str, ...], set[str]] = defaultdict(set)
        self.found: dict[str, str] = {}
        for variety in varieties:
            self.parents[variety.code] = variety.parent_id
            triple = f"{variety.language}/{variety.dialect}/{variety.accent}"
            others = variety.other_names.splitlines()
            for name in (variety.code, variety.name, variety.persian_name, triple, *others):
                self.codes[_parts(name)].add(variety.code)

    def code_of(self, name: str) -> str:
        """The variety of this name; without a name, the one chosen for the import."""
        if name not in self.found:
            self.found[name] = self._find(name)
        return self.found[name]

    def language_of(self, code: str) -> str:
        """The variety at the top of its family."""
        line = [code]
        while (parent := self.parents[line[-1]]) and parent not in line:
            line.append(parent)
        return line[-1]

    def _find(self, name: str) -> str:
        if name in self.parents:
            return name
        parts = _parts(name)
        if not parts and self.chosen:
            return self.chosen
        if not parts:
            raise Refusal(
                _("No variety is named. Choose one on the import page, or give --variety CODE.")
            )
        codes = self.codes.get(parts, set())
        if self.chosen_name == parts or (not codes and self.chosen_name == parts[-1:]):
            return self.chosen
        if len(codes) > 1:
            raise Refusal(
                _("“%(name)s” names several varieties. Write one of their codes: %(codes)s.")
                % {"name": name, "codes": ", ".join(sorted(codes))}
            )
        if not codes:
            raise Refusal(
                _(
                    "The catalogue has no variety “%(name)s”. Write a variety's code in its place, "
                    "add it to the catalogue, or give --variety CODE --variety-name “%(name)s”."
                )
                % {"name": name[:100]}
            )
        return min(codes)
