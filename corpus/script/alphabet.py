"""Which characters an alphabet is about, and an alphabet proposed from texts."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from corpus.script.writing import LETTERS

OTHER_SCRIPT = "Zzzz"
TATWEEL = "\u0640"
# A letter in fewer texts than one in this many is taken for a slip of the finger.
RARE = 1000


@lru_cache(maxsize=4096)
def script_of_letter(character: str) -> str:
    """Empty for what belongs to no one script: marks, modifier letters, digits, punctuation."""
    if unicodedata.category(character) not in ("Ll", "Lu", "Lt", "Lo") or character in "ªºµ":
        return ""
    return next((name for name, known in LETTERS.items() if known.match(character)), OTHER_SCRIPT)


def is_spelled_with(character: str, script: str) -> bool:
    """Whether an alphabet of this script has a say about the character."""
    if own := script_of_letter(character):
        return own == (script if script in LETTERS else OTHER_SCRIPT)
    is_emoji_style = "\ufe00" <= character <= "\ufe0f"
    return unicodedata.category(character) in ("Mn", "Mc", "Lm") and not is_emoji_style


def small(text: str) -> str:
    """Lower case, with one character for each, so that places stay as they are."""
    return text.replace("İ", "i").lower()


def propose_alphabet(texts: Iterable[str], script: str) -> str:
    """The letters, then the marks, that these texts use more than by accident."""
    texts_with: Counter[str] = Counter()
    total = 0
    for text in texts:
        total += 1
        texts_with.update(set(small(unicodedata.normalize("NFC", text))))
    used = (
        character
        for character, count in texts_with.items()
        if count * RARE >= total and is_spelled_with(character, script)
    )
    return "".join(sorted(used, key=lambda character: (not character.isalpha(), character)))
