"""Writing Markdown in which people's words stay words."""

import re
from collections.abc import Iterable, Sequence

# Only what could start markup or a link, so that the file also reads well as it is.
MARKUP = re.compile(
    r"""[\\`*\[\]<>&|~#$@{}]
    | (?<![^\W_])_ | _(?![^\W_])  # an underscore inside a word is no emphasis
    | :(?=\S) | (?<=www)\.        # bare addresses, emoji codes
    | ^[-+=](?!\d)                # lists and rules
    """,
    re.VERBOSE | re.IGNORECASE,
)
LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def plain(words: str) -> str:
    one_line = " ".join(words.splitlines()).strip()
    return LIST_NUMBER.sub(r"\1\\\2", MARKUP.sub(r"\\\g<0>", one_line))


def table(headings: Sequence[str], rows: Iterable[Sequence[str | int | float | None]]) -> str:
    def cell(value: str | int | float | None) -> str:
        if isinstance(value, str):
            return plain(value)
        return "–" if value is None else format(value, "," if isinstance(value, int) else ".3f")

    lines = [headings, ["---"] * len(headings), *(map(cell, row) for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
