"""The part of an orthography that a program can check."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Replacement:
    wrong: str
    right: str
    why: str = ""


@dataclass(frozen=True)
class Spelling:
    script: str = "Arab"
    # Its letters and vowel marks, in lower case. Empty allows every letter of the script.
    alphabet: str = ""
    replacements: tuple[Replacement, ...] = ()
    # Follows the conventions of the shared Latin scheme.
    is_latin_scheme: bool = False
