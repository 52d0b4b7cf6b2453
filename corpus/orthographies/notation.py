"""Names for characters that cannot be seen, so that people can read and type them."""

import re
import unicodedata

from corpus.script.invisible import INVISIBLE

NAMES = INVISIBLE | {" ": "SPACE"}
CHARACTERS = {name.upper(): character for character, name in NAMES.items()}
NAMED = re.compile(
    rf"\[(U\+[0-9A-F]{{4,5}}|{'|'.join(map(re.escape, CHARACTERS))})\]", re.IGNORECASE | re.ASCII
)


def name_of(character: str) -> str | None:
    """None for a character that shows."""
    if character in NAMES:
        return NAMES[character]
    return f"U+{ord(character):04X}" if unicodedata.category(character)[0] in "CZ" else None


def to_notation(letters: str) -> str:
    """As a form shows them: "می[SPACE]". `from_notation` gives the same letters back."""
    literal = NAMED.sub(r"[U+005B]\1]", letters)
    return "".join(f"[{name}]" if (name := name_of(c)) else c for c in literal)


def from_notation(typed: str) -> str:
    def character(match: re.Match[str]) -> str:
        name = match[1].upper()
        return CHARACTERS.get(name) or chr(int(name[2:], 16))

    return NAMED.sub(character, typed)
