"""A word that its writer spelled another way before."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from corpus.script.alphabet import small
from corpus.script.checks.base import (
    Check,
    Context,
    Fault,
    excerpt,
    gettext_noop,
    in_case_of,
    named,
)
from corpus.script.folding import fold
from corpus.script.invisible import ZWNJ
from corpus.script.spelling import Spelling
from corpus.script.words import WORD

BEFORE = gettext_noop("You wrote “%(earlier)s” before, and “%(word)s” here.")
BEFORE_WITH_LETTER = gettext_noop(
    "You wrote “%(earlier)s” before, with %(right)s where this has %(letter)s."
)
# Writers add these where a reader needs them, which is no change of spelling.
OPTIONAL_MARKS = re.compile("[\u064b-\u0652\u0654\u065a\u065b]+")
MARKS_OF_LETTER = re.compile(f"[^{ZWNJ}]({OPTIONAL_MARKS.pattern})?")
SAME_SOUND = {"ت": "ط", "س": "ثص", "ز": "ذضظ", "ه": "ح", "ق": "غ", "ر": "ڕ", "ل": "ڵ"}
SAME_SOUND |= {"a": "āâ", "i": "îı", "u": "û", "s": "ş", "c": "ç"}
SAME_SOUND |= {"и": "ӣ", "у": "ӯ", "х": "ҳ", "к": "қ", "г": "ғ", "ч": "ҷ"}
# Shorter words that differ by one letter are mostly different words.
SHORTEST = 5


def respelled(text: str, spelling: Spelling, context: Context) -> Iterator[Fault]:
    if not context.earlier:
        return
    earlier = Counter(WORD.findall(_plain("\n".join(context.earlier))))
    new = [word for word in dict.fromkeys(WORD.findall(_plain(text))) if word not in earlier]
    if not new or not earlier:
        return
    by_rising_use = sorted(earlier, key=earlier.__getitem__)
    usual = dict(zip(_keys(by_rising_use), by_rising_use, strict=True))
    others = {
        word: usual[key]
        for word, key in zip(new, _keys(new), strict=True)
        if key in usual and len(key) >= SHORTEST and not _are_endings(word, usual[key], spelling)
    }
    if others:
        for found in WORD.finditer(text):
            if other := others.get(_plain(found[0])):
                yield _fault(found, other)


def _are_endings(word: str, other: str, spelling: Spelling) -> bool:
    """A last letter may be grammar: Pashto's ی, ي and ې, or Tajik's и and ӣ."""
    return word[:-1] == other[:-1] and {word[-1], other[-1]} <= set(spelling.alphabet)


def _with_marks_of(typed: str, other: str) -> str:
    """The other spelling, without losing the vowel marks that were typed."""
    marks = MARKS_OF_LETTER.findall(unicodedata.normalize("NFC", typed))
    if len(marks) != len(other.replace(ZWNJ, "")):
        return other
    each = iter(marks)
    return "".join(letter if letter == ZWNJ else letter + next(each) for letter in other)


def _plain(text: str) -> str:
    return small(OPTIONAL_MARKS.sub("", unicodedata.normalize("NFC", text)))


def _keys(words: Iterable[str]) -> list[str]:
    """Equal for two spellings of one word. Made for all words at once, which is much faster."""
    loose = fold("@".join(words))
    for letter, others in SAME_SOUND.items():
        for other in others:
            loose = loose.replace(other, letter)
    return loose.split("@")


def _fault(found: re.Match[str], other: str) -> Fault:
    word, right = _plain(found[0]), in_case_of(found[0], _with_marks_of(found[0], other))
    params = {"earlier": named(excerpt(other))}
    changes = [pair for pair in zip(word, other, strict=False) if pair[0] != pair[1]]
    if len(word) == len(other) and len(changes) == 1:
        params |= {"letter": named(changes[0][0]), "right": named(changes[0][1])}
        return Fault(*found.span(), BEFORE_WITH_LETTER, params, put=right)
    return Fault(*found.span(), BEFORE, params | {"word": named(excerpt(found[0]))}, put=right)


RESPELLED = Check(
    "respelled", gettext_noop("Spelled another way before"), respelled, on_characters=True
)
