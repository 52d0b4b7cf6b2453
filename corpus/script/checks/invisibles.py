"""Invisible characters that do no work where they stand."""

import re
import unicodedata
from collections.abc import Iterator

from corpus.script.checks.base import Check, Context, Fault, gettext_noop
from corpus.script.invisible import INVISIBLE, SPACES, ZWJ, ZWNJ
from corpus.script.spelling import Spelling

HIDDEN = gettext_noop("There is an invisible character here: %(name)s.")
ODD_SPACE = gettext_noop("This looks like a space, but is another character: %(name)s.")
DOUBLED = gettext_noop("The half-space (ZWNJ) is typed more than once here.")
IDLE = gettext_noop("A half-space (ZWNJ) belongs between two letters, and does nothing here.")
RUN = re.compile(f"[{''.join(INVISIBLE)}]+")


def stray_invisibles(text: str, spelling: Spelling, context: Context) -> Iterator[Fault]:
    for found in RUN.finditer(text):
        run, (start, end) = found[0], found.span()
        before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
        in_word = not before.isspace() and not after.isspace()
        others = run.replace(ZWNJ, "")
        if not others:
            if not in_word:
                yield Fault(start, end, IDLE, put="")
            elif len(run) > 1:
                yield Fault(start, end, DOUBLED, put=ZWNJ)
        elif run not in spelling.alphabet and not (run == ZWJ and _joins(before, after)):
            is_space = not SPACES.keys().isdisjoint(run)
            needed = " " if is_space else ZWNJ * (ZWNJ in run)
            message = ODD_SPACE if others[0] in SPACES else HIDDEN
            yield Fault(start, end, message, {"name": INVISIBLE[others[0]]}, put=needed * in_word)


def _joins(before: str, after: str) -> bool:
    """ZWJ builds an emoji, and shapes the ه of a date's abbreviation."""
    return unicodedata.category(after) == "So" or before + after == "ه."


INVISIBLE_CHARACTER = Check(
    "invisible", gettext_noop("Invisible character"), stray_invisibles, on_characters=True
)
