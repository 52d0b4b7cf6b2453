"""Perso-Arabic words. Rules settle the letters that may be vowels, then guess unwritten ones.

While a word is read, its vowels and glides turn Latin and its other consonants stay Arabic.
"""

import re
import unicodedata
from collections.abc import Iterable

from corpus.script.invisible import ZWNJ
from corpus.script.latin.letters import CONSONANTS, FUNCTION_WORDS, SHADDA, SHAPES, SUKUN, VOWELS
from corpus.script.latin.syllables import with_short_vowels

KURDISH_SPELLING = {"ckb", "hac", "kmr", "lki", "sdh"}
KURDISH_LETTERS = re.compile("[ڕڵێ]|ە.")
LETTERS = "\u0620-\u064a\u066e\u066f\u0671-\u06d3\u06d5\u06ee\u06ef\u06fa-\u06ff\u0750-\u077f"
MARKS = "\u0610-\u061a\u064b-\u065f\u0670"
WORD = re.compile(f"[{LETTERS}{MARKS}][{LETTERS}{MARKS}{ZWNJ}]*")
CLASSES = {"V": "aeoāiu", "C": "".join(CONSONANTS) + "vwy"}
AS_VOWELS, AS_CONSONANTS, PLAIN_SHAPES = map(str.maketrans, (VOWELS, CONSONANTS, SHAPES))
UNREAD_MARKS = re.compile(f"(?![{SUKUN}{SHADDA}\u064b\u0654])[{MARKS}]")

Rules = list[tuple[re.Pattern[str], str]]


def _rules(*rules: tuple[str, str]) -> Rules:
    """In a pattern, V stands for the vowels and C for the consonants."""
    return [(re.compile(pattern.translate(str.maketrans(CLASSES))), put) for pattern, put in rules]


PERSIAN = _rules(
    ("ا\u064b|\u064bا?", "aن"),
    ("ه\u0654$", "eye"),
    ("^ا(?=[وی][اV])|^أ(?![V])", "a"),
    ("^او", "u"),
    ("^ای", "i"),
    ("^إe?", "e"),
    ("^ا(?=ست..|ن[تق]..|[حع]ت..|.ت.ا.)", "e"),
    ("^ا(?=[V])", ""),
    ("^ا", "a"),
    ("خوا", "خا"),
    ("^خو(?=[دشر])", "خo"),
    ("^نمی(?=..)", "نeمی"),
    ("(?<=[اآو])ئ(?=ی)", "ی"),
    ("a?أ", "aء"),
    ("o?ؤ", "oء"),
    ("ئ", "ء"),
)
GILAKI = _rules(("أ", "a"), ("ؤ", "o"), ("ئ", "e"), ("^او", "u"), ("^ای", "i"), ("^ا(?=[V])", ""))
PASHTO = _rules(("^او$", "aw"), ("ئ$", "ey"), ("(?<=[C])ه$", "a"))
KURDISH = _rules(
    ("^ئو+", "u"),
    ("^ئی|^ای", "i"),
    ("^ئ(?=[C])", "e"),
    ("^ئ|^ا(?=[V])", ""),
    ("ئ", "ء"),
    ("(?<=[اV])e", "y"),
    ("(?<=[C])وو(?![اV])", "u"),
    ("(?<=[^اV])ه$", "a"),
    ("(?<=خ)و(?=[اV])", "w"),
)
GLIDES = _rules(
    ("a?[اآ]", "ā"),
    ("[أإ]", "a"),
    ("ؤ", "o"),
    (f"([V]){SHADDA}", SHADDA + r"\1"),
    (f"ی{SHADDA}", "yy"),
    (f"و{SHADDA}", "vv"),
    ("^و", "v"),
    ("^ی", "y"),
    (f"oو(?=[C{SUKUN}]|$)", "ow"),
    ("(?<=[V])و", "v"),
    ("(?<=[āu])یی", "yi"),
    ("(?<=ā)ی(?=[C]$)", "ye"),
    ("(?<=[V])ی", "y"),
    ("یی(?=[V]|ه$)", "iy"),
    ("یی", "iyi"),
    (f"و(?=[V{SUKUN}])", "v"),
    ("ی(?=[Vو]|ه$)", "iy"),
    ("(?<=[C][C])و(?=ی[C])", "v"),
    ("و", "u"),
    ("(?<=u)ی(?!$)", "y"),
    ("(?<=u)ی", "yi"),
    ("ی", "i"),
    # A final ه is the vowel before it, and e where none is marked.
    ("(?<=[ao])ه$", ""),
    ("(?<=[C])ه$", "eه"),
)
# What follows a ZWNJ as an ending of the word before.
ENDINGS = {"ای": "i", "ی": "ye", "ام": "am", "ات": "at", "اش": "ash", "ایم": "im", "اید": "id"}
ENDINGS |= {"م": "m", "ت": "t", "ش": "sh", "س": "s", "ن": "n", "د": "d", "های": "hāye"}


def in_latin(text: str, language: str) -> str:
    """`language` is a code such as sdh. Without one, Kurdish is known by its letters."""
    is_kurdish = language in KURDISH_SPELLING if language else bool(KURDISH_LETTERS.search(text))
    language = "ckb" if is_kurdish else language
    readings = {word: _word(word, language) for word in set(WORD.findall(text))}
    return WORD.sub(lambda word: readings[word[0]], text)


def _word(word: str, language: str) -> str:
    word = unicodedata.normalize("NFC", word).translate(PLAIN_SHAPES)
    if language == "ckb":  # ه with a ZWNJ is the older way to type ە
        word = word.replace("ه" + ZWNJ, "ە").replace(ZWNJ, "")
    latin = ""
    for part in filter(None, word.split(ZWNJ)):
        if latin.endswith("eh"):
            latin = latin[:-1]
        latin += (latin and ENDINGS.get(part)) or _part(part, language)
    # A word that is ع or ء alone would otherwise vanish.
    return latin.lstrip("‘’") or "a" * any(map(str.isalpha, word))


def _part(part: str, language: str) -> str:
    if language not in ("ckb", "pus") and part in FUNCTION_WORDS:
        return FUNCTION_WORDS[part]
    if part == "و":
        return "u" if language == "ckb" else "o"
    own = {"ckb": KURDISH, "glk": GILAKI + PERSIAN, "pus": PASHTO + PERSIAN}.get(language, PERSIAN)
    sounds = _apply([*own, *GLIDES], UNREAD_MARKS.sub("", part.translate(AS_VOWELS)))
    if language in ("ckb", "pus"):
        sounds = sounds.replace("v", "w")
    sounds = with_short_vowels(sounds, all_written=language == "ckb")
    sounds = re.sub(f"(.){SHADDA}", r"\1\1", sounds)
    return re.sub(f"[{MARKS}]", "", sounds).translate(AS_CONSONANTS)


def _apply(rules: Iterable[tuple[re.Pattern[str], str]], sounds: str) -> str:
    for pattern, put in rules:
        sounds = pattern.sub(put, sounds)
    return sounds
