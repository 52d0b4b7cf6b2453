"""The consonants of a text in the Latin scheme, by which two readings of it can be compared."""

import re

from rapidfuzz.distance import Levenshtein

from corpus.script.alphabet import small

# No h, v, w, y, ‘ or ’: their letters also stand for vowels, or go unspoken.
CONSONANT = re.compile(r"[ckszg]h|[bcdfgjklmnpqrstxzçşšžč]")
SOUNDS = {"ch": "c", "kh": "x", "sh": "š", "zh": "ž", "gh": "q", "ç": "c", "č": "c", "ş": "š"}
DOUBLED = re.compile(r"(.)\1+")
LEAST_EDITS = 2
LEAST_SHARE = 0.4

Consonants = list[re.Match[str]]


def consonants_of(latin: str) -> Consonants:
    return list(CONSONANT.finditer(small(latin)))


def sounds_of(consonants: Consonants) -> str:
    """One character for each. gh and q are one sound, as they are for many speakers."""
    return "".join(SOUNDS.get(consonant[0], consonant[0]) for consonant in consonants)


def skeletons_differ(one: str, other: str) -> bool:
    # A doubled consonant counts once, as Arabic letters are not doubled.
    first, second = (DOUBLED.sub(r"\1", sounds_of(consonants_of(t))) for t in (one, other))
    edits = Levenshtein.distance(first, second)
    return edits >= max(LEAST_EDITS, LEAST_SHARE * max(len(first), len(second)))
