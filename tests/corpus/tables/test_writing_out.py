import csv
import io
from html import escape

import pytest
from markdown_it import MarkdownIt

from corpus.tables.writing_out import to_csv, to_latex, to_markdown

HEADER, ROWS = ["Name", "n", "α"], [["دزفولی", 1200, -0.5], ["b", 0, None]]


def test_figures_stay_figures_in_each_format():
    assert to_csv(HEADER, ROWS) == "Name,n,α\r\nدزفولی,1200,-0.500\r\nb,0,\r\n"
    assert to_markdown(HEADER, ROWS).splitlines()[2:] == [
        "| دزفولی | 1,200 | -0.500 |",
        "| b | 0 | – |",
    ]
    assert to_latex(HEADER, iter(ROWS)).splitlines()[:6] == [
        r"\begin{tabular}{lrr}",
        r"\hline",
        r"Name & n & $\alpha$ \\",
        r"\hline",
        r"دزفولی & 1,200 & $-$0.500 \\",
        r"b & 0 & -- \\",
    ]


@pytest.mark.parametrize("typed", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "a;=1", "a\n=1"])
def test_no_cell_runs_as_a_formula(typed):
    [[heading], [cell]] = csv.reader(io.StringIO(to_csv([typed], [[typed]])))

    assert heading == cell != typed == cell.replace("'", "")


@pytest.mark.parametrize("typed", ["a|b", "<script>", "[a](b)", "*a*", "`a`", "a\\", "&amp;"])
def test_markdown_shows_what_was_typed(typed):
    html = MarkdownIt().enable("table").render(to_markdown([typed], [[typed]]))

    assert f"<th>{escape(typed)}</th>" in html and f"<td>{escape(typed)}</td>" in html


def test_latex_runs_no_command_of_a_user():
    line = to_latex(["a"], [["[1] \\input{x} 5% & a_b\n\n^^5c --"]]).splitlines()[4]

    assert line == (
        r"{[}1{]} \textbackslash{}input\{x\} 5\% \& a\_b  "
        r"\textasciicircum{}\textasciicircum{}5c -{}- \\"
    )
