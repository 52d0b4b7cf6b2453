"""The report as tables for a terminal. Plain ASCII, which every console can print."""

from typing import Any

Row = dict[str, str]


def _shown(figure: float | None, spec: str) -> str:
    return "-" if figure is None else format(figure, spec)


def _table(title: str, rows: list[Row]) -> str:
    headings = list(rows[0])
    widths = {name: max(len(name), *(len(row[name]) for row in rows)) for name in headings}

    def line(row: Row) -> str:
        cells = (
            (str.ljust if name in ("Variety", "Question", "Note") else str.rjust)(row[name], width)
            for name, width in widths.items()
        )
        return "  ".join(cells).rstrip()

    return "\n".join([title, line({name: name for name in headings}), *map(line, rows)])


def _counts(counts: dict[str, int]) -> Row:
    return {name.capitalize(): f"{count:,}" for name, count in counts.items()}


def _agreement(figures: dict[str, Any]) -> Row:
    interval = figures["alpha_interval"]
    return {
        **_counts({name: figures[name] for name in ("items", "labels", "annotators")}),
        "n": f"{figures['n']:,}",
        "Alpha": _shown(figures["alpha"], ".3f"),
        "95% interval": "{:.3f} to {:.3f}".format(*interval) if interval else "-",
        "Kappa": _shown(figures["kappa"], ".3f"),
        "Raw": _shown(figures["raw_agreement"], ".1%"),
        "Note": figures["reason"] or "",
    }


def report_as_text(report: dict[str, Any]) -> str:
    texts, verdicts, judges, sentiment = [], [], [], []
    for variety in report["varieties"]:
        name, validation = {"Variety": variety["code"]}, variety["validation"]
        texts.append(name | _counts(variety["texts"]))
        for question, shares in validation["shares"].items():
            start = name | {"Question": question}
            if shares["of_judged"] is not None:
                verdicts.append(
                    start
                    | _counts({"samples": validation["samples"], **validation[question]})
                    | {"Yes of all": f"{shares['of_all']:.1%}"}
                    | {"Yes of judged": f"{shares['of_judged']:.1%}"}
                )
            if validation["agreement"][question]["n"]:
                judges.append(start | _agreement(validation["agreement"][question]))
        if variety["sentiment"]["labels"]:
            sentiment.append(name | _agreement(variety["sentiment"]))

    tables = {
        "Texts": texts,
        "Validation": verdicts,
        "Agreement on validation": judges,
        "Agreement on sentiment": sentiment,
    }
    written = "\n\n".join(_table(title, rows) for title, rows in tables.items() if rows)
    return written or "This project has no texts yet. Add some with `aparsin import`."
