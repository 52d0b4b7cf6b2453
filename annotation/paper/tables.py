"""The tables that a paper on the dataset needs, from varieties as the dashboard shows them."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from corpus.tables.writing_out import Cell

Figures = dict[str, Any]


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[Cell]]

    def headings(self) -> list[tuple[str, bool]]:
        """Each with whether it stands over figures."""
        first = zip(self.header, self.rows[0], strict=True)
        return [(heading, not isinstance(cell, str)) for heading, cell in first]


def _varieties(varieties: list[Figures]) -> Table:
    header = [_("Variety"), _("Code"), _("ISO 639-3 code"), _("Glottocode")]
    header += [_("Originals"), _("Translations"), _("Transliterations")]
    rows = [
        [row["name"], row["code"], row["entry"].iso639_3, row["entry"].glottocode]
        + [row["texts"][role] for role in ("original", "translation", "transliteration")]
        for row in varieties
    ]
    return Table(_("Varieties"), header, rows)


def _validation(varieties: list[Figures]) -> Table:
    header = [_("Variety"), _("Question"), _("Samples"), _("Yes"), _("No"), _("Not judged")]
    header += [_("Yes, per 100 samples"), _("Yes, per 100 judged")]
    rows = [
        [row["name"], str(asked["title"]), row["validation"]["samples"]]
        + [asked[key] for key in ("yes", "no", "unjudged")]
        + [asked[key] and 100 * asked[key] for key in ("of_all", "of_judged")]
        for row in varieties
        for asked in row["questions"]
    ]
    return Table(_("Validation"), header, rows)


def _agreement(varieties: list[Figures]) -> Table:
    header = [_("Variety"), _("Question"), "n", _("People"), "α", _("Low end"), _("High end")]
    measures = {
        "ordinal_alpha": _("Ordinal α"),
        "fleiss_kappa": _("Fleiss’ κ"),
        "kappa": _("Mean κ"),
        "overlap_weighted_kappa": _("Mean κ, weighted by n"),
        "raw_agreement": _("Raw agreement"),
    }
    measured = [(row, _("Sentiment"), row["sentiment"]) for row in varieties] + [
        (row, str(asked["title"]), asked["agreement"])
        for row in varieties
        for asked in row["questions"]
    ]
    rows = [
        [
            *(row["name"], question, figures["n"], figures["annotators"], figures["alpha"]),
            *(figures["alpha_interval"] or (None, None)),
            *(figures[key] for key in measures),
        ]
        for row, question, figures in measured
        if figures["n"]
    ]
    return Table(_("Agreement"), [*header, *measures.values()], rows)


def paper_tables(varieties: list[Figures]) -> dict[str, Table]:
    """By the names of their files."""
    ordered = sorted(varieties, key=lambda row: row["name"])
    return {
        "varieties": _varieties(ordered),
        "validation": _validation(ordered),
        "agreement": _agreement(ordered),
    }
