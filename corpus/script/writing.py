"""Which script a text is written in, and so which way it runs."""

import re

LETTERS = {
    "Arab": re.compile(
        "[\u0620-\u064a\u066e-\u06d3\u06d5\u06ee\u06ef\u06fa-\u06ff"
        "\u0750-\u077f\u08a0-\u08c9\ufb50-\ufdfb\ufe70-\ufefc]+"
    ),
    "Cyrl": re.compile("[\u0400-\u052f]+"),
    "Latn": re.compile("[A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02af\u1e00-\u1eff]+"),
    "Hebr": re.compile("[\u05d0-\u05f2]+"),
}
RIGHT_TO_LEFT = {"Arab", "Hebr"}


def script_of(text: str, usual: str = "Latn") -> str:
    """The script of most words, so that a sentence may open with a foreign name.

    `usual` settles a tie, and is the answer for a text without letters.
    """
    words = {script: len(letters.findall(text)) for script, letters in LETTERS.items()}
    most = max(words.values())
    return usual if words.get(usual, 0) == most else max(words, key=words.__getitem__)


def direction_of(script: str) -> str:
    return "rtl" if script in RIGHT_TO_LEFT else "ltr"
