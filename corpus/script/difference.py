"""What a correction changed."""

import re
from typing import Literal

from rapidfuzz.distance import Indel

from corpus.script.words import MARKS

Change = Literal["same", "removed", "added"]
# Whole words, because Arabic letters lose their joins where markup splits a word.
PIECE = re.compile(rf"[\w{MARKS}\u200b-\u200f‘’]+|\s+|.", re.DOTALL)


def difference(old: str, new: str) -> list[tuple[Change, str]]:
    """Without the added parts it reads as `old`; without the removed ones, as `new`."""
    before, after = PIECE.findall(old), PIECE.findall(new)
    parts: list[tuple[Change, str]] = []
    removed = added = ""
    steps = Indel.opcodes(before, after)
    for number, step in enumerate(steps):
        was = "".join(before[step.src_start : step.src_end])
        # A space between two changed words is part of the change: a phrase reads as one.
        if step.tag != "equal" or (was.isspace() and 0 < number < len(steps) - 1):
            removed += was
            added += "".join(after[step.dest_start : step.dest_end])
        else:
            parts += [("removed", removed), ("added", added), ("same", was)]
            removed = added = ""
    parts += [("removed", removed), ("added", added)]
    return [part for part in parts if part[1]]
