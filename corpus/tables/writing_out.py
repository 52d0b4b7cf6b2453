"""Small tables as CSV, Markdown and LaTeX, in which people's words stay words."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence

# A float is written with three decimals, and None is an undefined figure.
Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

# Spreadsheets skip leading space. Some split cells at semicolons or tabs, whatever the quotes.
FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")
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
LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {sign: f"{{{sign}}}" for sign in "[]*"}  # the \\ before a row would take them
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {"α": r"$\alpha$", "κ": r"$\kappa$"}
    | dict.fromkeys(map(chr, [*range(32), 127]), " ")
)


def _one_line(words: str) -> str:
    return " ".join(words.splitlines()).strip()


def markdown_text(words: str) -> str:
    return LIST_NUMBER.sub(r"\1\\\2", MARKUP.sub(r"\\\g<0>", _one_line(words)))


def latex_text(words: str) -> str:
    return re.sub("-(?=-)", "-{}", _one_line(words).translate(LATEX))


def _printed(cell: Cell, escape: Callable[[str], str], *, dash: str, minus: str) -> str:
    if isinstance(cell, str):
        return escape(cell)
    if cell is None:
        return dash
    return format(cell, "," if isinstance(cell, int) else "z.3f").replace("-", minus)


def to_csv(header: Sequence[str], rows: Rows) -> str:
    """Encode it as utf-8-sig, or Excel misreads all but ASCII."""

    def written(cell: Cell) -> Cell:
        if isinstance(cell, str):
            return FORMULA.sub(r"\1'", cell)
        return format(cell, "z.3f") if isinstance(cell, float) else cell

    file = io.StringIO()
    csv.writer(file).writerows(map(written, row) for row in (header, *rows))
    return file.getvalue()


def to_markdown(header: Sequence[str], rows: Rows) -> str:
    head, *body = (
        [_printed(cell, markdown_text, dash="–", minus="-") for cell in row]
        for row in (header, *rows)
    )
    return "\n".join(f"| {' | '.join(line)} |" for line in (head, ["---"] * len(head), *body))


def to_latex(header: Sequence[str], rows: Rows) -> str:
    """A tabular that needs no package. Columns of figures are set flush right."""
    body = list(rows)
    sides = "".join(
        "l" if any(isinstance(row[place], str) for row in body) else "r"
        for place in range(len(header))
    )
    head, *lines = (
        " & ".join(_printed(cell, latex_text, dash="--", minus="$-$") for cell in row) + r" \\"
        for row in (header, *body)
    )
    rule = r"\hline"
    return "\n".join(
        [rf"\begin{{tabular}}{{{sides}}}", rule, head, rule, *lines, rule, r"\end{tabular}", ""]
    )
