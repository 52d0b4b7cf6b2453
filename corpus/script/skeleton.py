"""The consonants of a text in the Latin scheme, by which two readings of it can be compared."""

import re

from rapidfuzz.distance import Levenshtein

from corpus.script.alphabet import small

# No h, v, w, y, ‘ or ’: their letters also stand for vowels, or go unspoken.
CONSONANT = re.compile(r"[ckszg]h|[bcdfgjklmnpqrstxzçşšžč]")
SOUNDS = {"ch": "c", "kh": "x", "sh": "š", "zh": "ž", "gh": "q", "ç": "c", "č": "c", "ş": "š"}
LEAST_EDITS = 2
LEAST_SHARE = 0.4

Consonants = list[re.Match[str]]


def consonants_of(latin: str) -> Consonants:
    """Each with its place. A doubled one counts once, as Arabic letters are not doubled."""
    found: Consonants = []
    for consonant in CONSONANT.finditer(small(latin)):
        if not found or _sound(found[-1][0]) != _sound(consonant[0]):
            found.append(consonant)
    return found


def skeleton_of(consonants: Consonants) -> str:
    return "".join(_sound(consonant[0]) for consonant in consonants)


def are_far_apart(one: str, other: str) -> bool:
    edits = Levenshtein.distance(one, other)
    return edits >= max(LEAST_EDITS, LEAST_SHARE * max(len(one), len(other)))


def _sound(consonant: str) -> str:
    return SOUNDS.get(consonant, consonant)
