"""A text beside what it was made from. To agree with any one source is enough."""

import re
import unicodedata
from collections.abc import Iterator

from corpus.script.checks.base import Check, Context, Fault, excerpt, gettext_noop
from corpus.script.folding import fold
from corpus.script.spelling import Spelling
from corpus.script.words import LETTER, WORD

OTHER_NUMBER = gettext_noop("The number %(number)s is not in the source.")
LOST_NUMBER = gettext_noop("The source has the number %(number)s. Is it here, perhaps in words?")
COPIED = gettext_noop("This is the same as the source.")
SHORT = gettext_noop("This is much shorter than the source. Is a part missing?")
LONG = gettext_noop("This is much longer than the source. Is something in it twice?")

NUMBER = re.compile(r"\d+(?:[,.٬،]\d{3}(?!\d))*(?:[.,٫/]\d+)?")
THOUSANDS = re.compile(r"[,.٬،٫/](?=\d{3}(?!\d))")
LETTER_RUN = re.compile(f"{LETTER}+")
VOWEL_MARK = re.compile("[\u064b-\u065f]")
FEWEST_COPIED_WORDS = 4
LENGTH_RATIO = 2.2
LENGTH_GAP = 15


def differing_numbers(text: str, spelling: Spelling, context: Context) -> Iterator[Fault]:
    originals = [
        {_value(number): number for number in NUMBER.findall(original)}
        for original in context.originals
    ]
    # With no digits in a source, the text's may stand for its words.
    if not any(originals):
        return
    written = [(_value(found[0]), found) for found in NUMBER.finditer(text)]
    values = {value for value, _ in written}
    if any(values == original.keys() for original in originals):
        return
    lost = [value for value in next(filter(None, originals)) if value not in values]
    added = [found for value, found in written if not any(value in o for o in originals)]
    if added and (lost or all(originals)):
        for found in added:
            yield Fault(*found.span(), OTHER_NUMBER, {"number": excerpt(found[0])})
        return
    for value in lost:
        if all(value in original for original in originals):
            yield Fault(len(text), len(text), LOST_NUMBER, {"number": excerpt(originals[0][value])})


def _value(number: str) -> str:
    digits = "".join(str(unicodedata.decimal(c, ".")) for c in THOUSANDS.sub("", number))
    return digits.lstrip("0") or "0"


def copied(text: str, spelling: Spelling, context: Context) -> Iterator[Fault]:
    # Short sentences are often the same in two close varieties.
    if context.transliterates or not context.sources:
        return
    if len(WORD.findall(text)) >= FEWEST_COPIED_WORDS and any(
        # Vowel marks may be all that tells a dialect from the standard.
        _letters(source) == _letters(text)
        and VOWEL_MARK.findall(source) == VOWEL_MARK.findall(text)
        for source in context.sources
    ):
        yield Fault(0, len(text), COPIED)


def odd_length(text: str, spelling: Spelling, context: Context) -> Iterator[Fault]:
    if context.transliterates or not context.originals:
        return
    own = len(_letters(text))
    lengths = [len(_letters(source)) for source in context.originals]
    if _is_much_less(own, min(lengths)):
        yield Fault(0, len(text), SHORT)
    elif _is_much_less(max(lengths), own):
        yield Fault(0, len(text), LONG)


def _is_much_less(short: int, long: int) -> bool:
    return long > short * LENGTH_RATIO and long - short >= LENGTH_GAP


def _letters(text: str) -> str:
    return "".join(LETTER_RUN.findall(fold(text)))


NUMBERS = Check("numbers", gettext_noop("Numbers differ"), differing_numbers)
COPY = Check("copy", gettext_noop("Copy of the source"), copied)
LENGTH = Check("length", gettext_noop("Odd length"), odd_length)
