"""The second sheet: how to fill the first one in, and the campaign's guidelines."""

from collections.abc import Iterator

from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt

from annotation.kinds import kind_of
from annotation.models import Campaign
from annotation.spreadsheets.columns import AS_IT_IS
from corpus.models import Orthography
from corpus.tables.writing import Sheet, SheetColumn


def guidelines_sheet(
    campaign: Campaign, orthographies: list[Orthography], *, has_drafts: bool
) -> Sheet:
    lines = [
        str(kind_of(campaign).summary),
        _("Fill in the white cells, and leave the ids, the sentences and the titles as they are."),
        _("You may leave rows empty, sort whole rows, and upload the sheet as often as you like."),
    ]
    if has_drafts:
        lines.append(
            _("A draft counts only if you change it, or choose “%(yes)s” under “%(column)s”.")
            % {"yes": AS_IT_IS.choices["yes"], "column": AS_IT_IS.title}
        )
    for orthography in orthographies:
        lines += ["", _("Orthography: %(name)s") % {"name": orthography}]
        if orthography.keys:
            lines.append(_("Letters to copy: %(keys)s") % {"keys": "  ".join(orthography.keys)})
        lines += _paragraphs(orthography.guidelines)
    lines += ["", *_paragraphs(campaign.guidelines)]
    column = SheetColumn(_("Guidelines"), lines, width=110)
    return Sheet(_("Guidelines"), [column], right_to_left=get_language_bidi())


def _paragraphs(markdown: str) -> Iterator[str]:
    """Each paragraph, list item and table row as plain text."""
    parts: list[str] = []
    bullet = ""
    for token in MarkdownIt("commonmark", {"html": False}).enable("table").parse(markdown):
        if token.type == "list_item_open":
            bullet = f"{token.info}. " if token.info else "• "
        elif token.type == "inline":
            pieces = token.children or []
            parts.append("".join(" " if p.type.endswith("break") else p.content for p in pieces))
        elif token.type in ("fence", "code_block"):
            yield token.content.strip()
        elif token.type in ("paragraph_close", "heading_close", "tr_close"):
            yield bullet + "  |  ".join(parts)
            parts, bullet = [], ""
