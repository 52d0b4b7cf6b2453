"""The orthographies and guidelines that ship with Aparsin, as the files in data/ describe them."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

from django.utils import translation

from corpus.catalogue import ancestors_of
from corpus.models import Variety

DATA = Path(__file__).with_name("data")
# Language code → the same words in that language.
Worded = dict[str, str]
GeneralKind = Literal["translation", "sentiment"]


def _in_active_language(worded: Worded) -> str:
    return worded.get(translation.get_language() or "en", worded["en"])


@cache
def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _with_authorship(guidelines: Worded) -> str:
    authorship = _read(DATA / "guidelines" / "authorship.toml")
    return f"{_in_active_language(guidelines)}\n{_in_active_language(authorship)}"


def general_guidelines(kind: GeneralKind) -> str:
    return _with_authorship(_read(DATA / "guidelines" / f"{kind}.toml"))


@dataclass(frozen=True)
class StartingPoint:
    id: str
    script: str
    name: Worded
    guidelines: Worded
    alphabet: str
    keys: list[str]
    replacements: list[dict[str, Any]] = field(default_factory=list)
    is_latin_scheme: bool = False
    # The varieties that it is for, with or without their dialects; or all others of its script.
    fits: list[str] = field(default_factory=list)
    fits_dialects: bool = False
    fits_any: bool = False
    # Those whose letters are beyond doubt, so that its checks may apply before a lead has looked.
    settled_for: list[str] = field(default_factory=list)
    # Letters that no sizeable body of text can do without.
    unavoidable: str = ""

    def __str__(self) -> str:
        return _in_active_language(self.name)

    def content(self) -> dict[str, Any]:
        return {
            "script": self.script,
            "is_latin_scheme": self.is_latin_scheme,
            "guidelines": _with_authorship(self.guidelines),
            "alphabet": self.alphabet,
            "replacements": [r | {"why": _in_active_language(r["why"])} for r in self.replacements],
            "keys": list(self.keys),
            "glossary": [],
        }


@cache
def starting_points() -> dict[str, StartingPoint]:
    paths = sorted((DATA / "starting_points").glob("*.toml"))
    return {path.stem: StartingPoint(path.stem, **_read(path)) for path in paths}


def latin_scheme() -> StartingPoint:
    return next(point for point in starting_points().values() if point.is_latin_scheme)


def fitting_point(variety: Variety) -> StartingPoint | None:
    """The one made for the variety, or else for its language, or else for its script."""
    ancestors = ancestors_of(variety.code, dict(Variety.objects.values_list("code", "parent_id")))
    points = [point for point in starting_points().values() if point.script == variety.script]
    fitting = (
        [point for point in points if variety.code in point.fits]
        + [p for code in ancestors for p in points if p.fits_dialects and code in p.fits]
        + [point for point in points if point.fits_any]
    )
    return next(iter(fitting), None)


@cache
def _shipped_guidelines() -> dict[str, Worded]:
    """Guidelines as they ship, by their words in any one language."""
    general = [_read(DATA / "guidelines" / f"{kind}.toml") for kind in get_args(GeneralKind)]
    shipped = {}
    for worded in general + [point.guidelines for point in starting_points().values()]:
        for language in worded:
            with translation.override(language):
                shipped[_with_authorship(worded).strip()] = worded
    return shipped


def for_the_reader(guidelines: str) -> str:
    """In the reader's language, if no one has edited them; else as they were written."""
    worded = _shipped_guidelines().get(guidelines.replace("\r\n", "\n").strip())
    return _with_authorship(worded) if worded else guidelines
