"""The Latin scheme's conventions, and whether a transliteration is of its text."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from corpus.script.alphabet import small
from corpus.script.checks.base import Check, Context, Fault, gettext_noop, in_case_of, named
from corpus.script.latin import draft_latin
from corpus.script.skeleton import consonants_of, skeletons_differ, sounds_of
from corpus.script.spelling import Spelling
from corpus.script.words import LETTER, MARKS

WRITES = gettext_noop("The Latin scheme writes %(right)s, not %(letter)s.")
LONE_C = gettext_noop("The Latin scheme has c only in ch. Write k, s, j or ch.")
NO_HYPHEN = gettext_noop("The Latin scheme joins endings to their word without a hyphen.")
STRAIGHT = gettext_noop("The Latin scheme has no straight apostrophe: ع is ‘ and ء is ’.")
OPENS_WORD = gettext_noop("The Latin scheme leaves out ‘ and ’ at the start of a word.")
GH_FOR_QAF = gettext_noop("The text has ق here, which is q. Only غ is gh.")
MISMATCH = gettext_noop("The consonants do not match the text. Is this the same sentence?")

IN_SCHEME = dict.fromkeys("âáàǎãă", "ā") | dict.fromkeys("īî", "i") | dict.fromkeys("ūû", "u")
IN_SCHEME |= {"ē": "e", "ê": "e", "ō": "o", "ô": "o", "x": "kh", "ž": "zh", "ğ": "gh"}
IN_SCHEME |= {"š": "sh", "ş": "sh", "č": "ch", "ç": "ch"}
SUSPECT = re.compile("[a-z][\u0300-\u036f]|c(?!c?h)|[" + "".join(IN_SCHEME) + "]")
HYPHEN_IN_WORD = re.compile(f"(?<=[^\\W\\d_]|[{MARKS}‘’])[-‐‑](?={LETTER})")
APOSTROPHES = re.compile("['`´‘’]+")

Find = Callable[[str, Spelling, Context], Iterator[Fault]]
# Two checks ask for it, at each pause in typing.
_draft_of = lru_cache(maxsize=32)(draft_latin)


def carried_over(context: Context) -> set[str]:
    """Words that the original has in Latin letters stay as they are, so its letters are allowed."""
    original = context.transliterates
    return set(original + small(original) + small(unicodedata.normalize("NFC", original)))


def _convention(find: Find) -> Find:
    def in_scheme(text: str, spelling: Spelling, context: Context) -> Iterator[Fault]:
        if spelling.is_latin_scheme:
            yield from find(text, spelling, context)

    return in_scheme


@_convention
def letters_of_other_schemes(text: str, spelling: Spelling, context: Context) -> Iterator[Fault]:
    kept = carried_over(context)
    for found in SUSPECT.finditer(small(text)):
        letter = unicodedata.normalize("NFC", found[0])
        if letter in kept:
            continue
        if letter == "c":
            yield Fault(*found.span(), LONE_C)
        elif letter in IN_SCHEME and letter not in spelling.alphabet:
            typed = unicodedata.normalize("NFC", text[found.start() : found.end()])
            right = in_case_of(typed, IN_SCHEME[letter])
            params = {"letter": named(typed), "right": named(right)}
            yield Fault(*found.span(), WRITES, params, put=right)


@_convention
def hyphens(text: str, spelling: Spelling, context: Context) -> Iterator[Fault]:
    found = list(HYPHEN_IN_WORD.finditer(text))
    # Hyphens of the original are punctuation, and stay.
    if len(found) > sum(map(context.transliterates.count, "-‐‑")):
        yield from (Fault(*hyphen.span(), NO_HYPHEN, put="") for hyphen in found)


@_convention
def apostrophes(text: str, spelling: Spelling, context: Context) -> Iterator[Fault]:
    original = context.transliterates
    for found in APOSTROPHES.finditer(text):
        start, end = found.span()
        typed = set(found[0]) - set(original)  # the original's are its quotation marks
        follows_letter = start > 0 and unicodedata.category(text[start - 1])[0] in "LM"
        if typed and not follows_letter and text[end : end + 1].isalpha():
            yield Fault(start, end, OPENS_WORD, put="")
        elif typed - set("‘’") and follows_letter:
            yield Fault(start, end, STRAIGHT, put=_apostrophe_for(original))


def _apostrophe_for(original: str) -> str | None:
    """Only where the original leaves no doubt about which of the two is meant."""
    has_ayn = re.search(f"{LETTER}[{MARKS}]*[عъ]", original)
    has_hamza = re.search(f"{LETTER}[{MARKS}]*[ءئأؤ]", original)
    return None if bool(has_ayn) == bool(has_hamza) else "‘" if has_ayn else "’"


@_convention
def gh_for_qaf(text: str, spelling: Spelling, context: Context) -> Iterator[Fault]:
    if "gh" not in small(text) or not {"ق", "қ", "Қ"} & set(context.transliterates):
        return
    typed, drafted = consonants_of(text), consonants_of(_draft_of(context.transliterates))
    for block in Levenshtein.editops(sounds_of(typed), sounds_of(drafted)).as_matching_blocks():
        for step in range(block.size):
            own = typed[block.a + step]
            if own[0] == "gh" and drafted[block.b + step][0] == "q":
                yield Fault(*own.span(), GH_FOR_QAF, put=in_case_of(text[own.start()], "q"))


@_convention
def other_consonants(text: str, spelling: Spelling, context: Context) -> Iterator[Fault]:
    if context.transliterates and skeletons_differ(text, _draft_of(context.transliterates)):
        yield Fault(0, len(text), MISMATCH)


LETTERS = Check(
    "latin-letters",
    gettext_noop("Letter of another Latin spelling"),
    letters_of_other_schemes,
    on_characters=True,
)
HYPHEN = Check("latin-hyphen", gettext_noop("Hyphen in a word"), hyphens, on_characters=True)
APOSTROPHE = Check("latin-apostrophe", gettext_noop("Apostrophe"), apostrophes, on_characters=True)
QAF = Check("latin-qaf", gettext_noop("gh in place of q"), gh_for_qaf, on_characters=True)
SKELETON = Check("skeleton", gettext_noop("Consonants do not match"), other_consonants)
