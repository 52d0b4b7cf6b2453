"""A loose form of a text, for search and duplicate warnings. Stored text is never folded."""

import re
import unicodedata

SAME_LETTER = {"ی": "يىې", "ک": "ك", "ه": "ۀةەھہ", "ا": "أإآٱ", "و": "ؤ"}
IGNORED = re.compile(
    "[\u0300-\u036f\u0610-\u061a\u064b-\u065f\u0670\u0640"  # vowel marks and the tatweel
    "\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]"  # invisible characters
)
REPLACEMENTS = [(other, letter) for letter, others in SAME_LETTER.items() for other in others] + [
    (chr(zero + digit), str(digit)) for zero in (0x660, 0x6F0) for digit in range(10)
]


def fold(text: str) -> str:
    loose = IGNORED.sub("", unicodedata.normalize("NFKC", text)).casefold()
    if not loose.isascii():
        for other, letter in REPLACEMENTS:  # several times faster than str.translate
            if other in loose:
                loose = loose.replace(other, letter)
    return " ".join(loose.split())
