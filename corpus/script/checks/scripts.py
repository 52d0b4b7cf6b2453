"""Words, or single letters, of another script."""

import re
from collections.abc import Iterator

from corpus.script.alphabet import is_spelled_with, script_of_letter, small
from corpus.script.checks.base import Check, Context, Fault, excerpt, gettext_noop, named
from corpus.script.checks.letters import alphabet_of
from corpus.script.lookalikes import TWINS_IN
from corpus.script.spelling import Spelling
from corpus.script.words import MARKS
from corpus.script.writing import LETTERS, script_of

FOREIGN = gettext_noop("“%(words)s” is written in another script.")
TWIN = gettext_noop("%(letter)s is from another script, and only looks like %(right)s.")
BETWEEN_WORDS = re.compile(r"[\W\d_]*")


def other_scripts(text: str, spelling: Spelling, context: Context) -> Iterator[Fault]:
    foreign = _foreign_letters(text, spelling)
    if not foreign:
        return
    word = re.compile(f"[{foreign}][{foreign}{MARKS}\u200c]*")
    names = _names_in(context)
    twins = TWINS_IN.get(spelling.script, {})
    phrases: list[tuple[int, int]] = []
    for found in word.finditer(text):
        start, end = found.span()
        neighbours = text[max(start - 1, 0) : start] + text[end : end + 1]
        if any(map(str.isalpha, neighbours)) and all(letter in twins for letter in found[0]):
            right = "".join(twins[letter] for letter in found[0])
            params = {"letter": named(excerpt(found[0])), "right": named(excerpt(right))}
            yield Fault(start, end, TWIN, params, put=right)
        elif small(found[0]) not in names:
            if phrases and BETWEEN_WORDS.fullmatch(text, phrases[-1][1], start):
                start = phrases.pop()[0]
            phrases.append((start, end))
    for start, end in phrases:
        yield Fault(start, end, FOREIGN, {"words": excerpt(text[start:end])})


def _foreign_letters(text: str, spelling: Spelling) -> str:
    others = set(text) - alphabet_of(spelling)
    return "".join(
        sorted(c for c in others if script_of_letter(c) and not is_spelled_with(c, spelling.script))
    )


def _names_in(context: Context) -> set[str]:
    """What may be kept from an original: its Latin words, and those foreign to it as well."""
    names = set()
    for original in context.originals:
        names.update(LETTERS["Latn"].findall(small(original)))
        without_its_own = LETTERS[script_of(original)].sub(" ", small(original))
        names.update(re.findall(r"[^\W\d_]+", without_its_own))
    return names


MIXED_SCRIPTS = Check(
    "mixed-scripts", gettext_noop("Mixed scripts"), other_scripts, on_characters=True
)
