"""What a check is given, and what it gives back."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from corpus.script.invisible import INVISIBLE
from corpus.script.spelling import Spelling


def gettext_noop(message: str) -> str:
    """Marks a message for the catalogue. Whoever shows it translates it."""
    return message


@dataclass(frozen=True)
class Context:
    # What is being translated, the one shown first at [0].
    sources: tuple[str, ...] = ()
    # The text that this is a transliteration of.
    transliterates: str = ""
    # This writer's earlier texts and dictionary words.
    earlier: tuple[str, ...] = ()

    @property
    def originals(self) -> tuple[str, ...]:
        """What the text should agree with."""
        given = (self.transliterates,) if self.transliterates else self.sources
        return tuple(original for original in given if original.strip())


@dataclass(frozen=True)
class Finding:
    check: str
    # In code points. Where they are equal, they mark a place.
    start: int
    end: int
    # Shown as gettext(message) % params.
    message: str
    params: dict[str, str]
    # The whole text after the fix.
    fixed: str | None


@dataclass(frozen=True)
class Fault:
    """A finding as a check words it."""

    start: int
    end: int
    message: str
    params: dict[str, str] = field(default_factory=dict)
    # The fix: what to put in place of the span, or of `over` where that is another one.
    put: str | None = None
    over: tuple[int, int] | None = None


@dataclass(frozen=True)
class Check:
    id: str
    title: str
    find: Callable[[str, Spelling, Context], Iterator[Fault]]
    # Of the checks on single characters, only the first to flag a character is heard.
    on_characters: bool = False


def named(characters: str) -> str:
    """With its code point, as ي and ی look the same inside a word."""
    if len(characters) == 1 and not characters.isascii() and characters not in INVISIBLE:
        seat = "◌" if unicodedata.category(characters).startswith("M") else ""
        return f"{seat}{characters} (U+{ord(characters):04X})"
    edges_shown = re.sub("^ | $", "␣", characters)
    return "".join(f"[{INVISIBLE[c]}]" if c in INVISIBLE else c for c in edges_shown)


def excerpt(text: str) -> str:
    return text if len(text) <= 40 else f"{text[:40]}…"


def in_case_of(typed: str, replacement: str) -> str:
    return replacement[:1].upper() + replacement[1:] if typed[:1].isupper() else replacement
