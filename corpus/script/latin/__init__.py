"""Drafts in the Latin scheme, by rule, for a speaker to correct."""

import re
import unicodedata

from corpus.script.invisible import INVISIBLE, SPACES, ZWJ, ZWNJ
from corpus.script.latin import arabic, cyrillic

__all__ = ["SCHEME_ALPHABET", "draft_latin"]

SCHEME_ALPHABET = "aābcdefghijklmnopqrstuvwyz‘’"
SIGNS = {"،": ",", "؛": ";", "؟": "?", "۔": ".", "٪": "%", "٫": ".", "٬": ",", "٭": "*"}
SIGNS |= {chr(zero + digit): str(digit) for zero in (0x660, 0x6F0) for digit in range(10)}
UNSEEN = {c: " " * (c in SPACES) for c in INVISIBLE if c not in (ZWNJ, ZWJ)}
PLAIN = str.maketrans(SIGNS | UNSEEN | {"\u0640": ""})
JOINER_OUTSIDE_EMOJI = re.compile(f"{ZWJ}(?![\u2600-\u27bf\U0001f300-\U0001faff])")
JOINED_SHAPES = re.compile("[\ufb50-\ufdfc\ufe70-\ufefc]+")


def draft_latin(text: str, variety_code: str = "") -> str:
    """Punctuation, digits, Latin words and line breaks stay where they are."""
    text = JOINED_SHAPES.sub(lambda shapes: unicodedata.normalize("NFKC", shapes[0]), text)
    text = JOINER_OUTSIDE_EMOJI.sub("", text).translate(PLAIN)
    text = arabic.in_latin(text, language=variety_code.lower().partition("-")[0])
    return cyrillic.in_latin(text).replace(ZWNJ, "")
