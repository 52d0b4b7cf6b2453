"""Letters that the orthography's alphabet lacks."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from corpus.script.alphabet import TATWEEL, is_spelled_with, small
from corpus.script.checks.base import Check, Context, Fault, gettext_noop, in_case_of, named
from corpus.script.checks.scheme import carried_over
from corpus.script.latin import SCHEME_ALPHABET
from corpus.script.lookalikes import look_alike
from corpus.script.spelling import Spelling
from corpus.script.words import MARKS

OUTSIDE = gettext_noop("%(letter)s is not in this alphabet.")
LOOKS_LIKE = gettext_noop("%(letter)s is not in this alphabet, which has %(right)s.")
WITH_ITS_MARKS = re.compile(f".[{MARKS}]{{0,8}}", re.DOTALL)


def alphabet_of(spelling: Spelling) -> frozenset[str]:
    return _letters(spelling.alphabet or (SCHEME_ALPHABET if spelling.is_latin_scheme else ""))


@lru_cache(maxsize=256)
def _letters(alphabet: str) -> frozenset[str]:
    letters = small(unicodedata.normalize("NFC", alphabet))
    return frozenset(letters + small(alphabet) + letters.upper() + "İ" * ("i" in letters))


def letters_outside(text: str, spelling: Spelling, context: Context) -> Iterator[Fault]:
    alphabet = alphabet_of(spelling)
    if not alphabet:
        return
    # A letter and its accent count as one letter, whether typed as one character or as two.
    characters = set(unicodedata.normalize("NFC", text)).union(text) - alphabet
    if characters and spelling.script == "Latn":
        characters -= carried_over(context)
    strangers = {c for c in characters if is_spelled_with(c, spelling.script)}
    if not strangers:
        return
    for cluster in WITH_ITS_MARKS.finditer(text):
        typed, start = cluster[0], cluster.start()
        composed = unicodedata.normalize("NFC", typed)
        if strangers.isdisjoint(composed) or strangers.isdisjoint(typed):
            continue
        if len(composed) == 1:
            yield _fault(start, cluster.end(), composed, alphabet)
            continue
        for at, character in enumerate(typed, start):
            if character in strangers:
                yield _fault(at, at + 1, character, alphabet)


def _fault(start: int, end: int, letter: str, alphabet: frozenset[str]) -> Fault:
    params = {"letter": named(letter)}
    if right := look_alike(small(letter), alphabet):
        right = in_case_of(letter, right)
        return Fault(start, end, LOOKS_LIKE, params | {"right": named(right)}, put=right)
    is_ornament = letter == TATWEEL or not letter.isalpha()
    return Fault(start, end, OUTSIDE, params, put="" if is_ornament else None)


ALPHABET = Check(
    "alphabet", gettext_noop("Letter outside the alphabet"), letters_outside, on_characters=True
)
