from typing import Any

from django.http import Http404, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from annotation.agreement.charts import forest_plot, heat_map
from annotation.agreement.display import is_usual_scale, varieties_to_show
from annotation.agreement.live import live_page, stored_report
from annotation.agreement.models import StoredReport
from annotation.paper.files import FORMATS, chart_download, table_download
from annotation.paper.tables import paper_tables
from aparsin.web.requests import SignedInRequest
from aparsin.web.tags import number
from corpus.community.access import project_page
from corpus.community.models import Membership, Role
from corpus.tables.writing_out import Cell


def _varieties(stored: StoredReport | None, member: Membership) -> list[dict[str, Any]]:
    # Files get published, so they carry pseudonyms and never names.
    return varieties_to_show(stored.varieties if stored else [], member, names={})


def _shown(cell: Cell) -> tuple[str, bool]:
    """The cell as the page writes it, and whether it is a figure."""
    if isinstance(cell, str):
        return cell, False
    return number(cell, 0 if isinstance(cell, int) else 3), True


def _chart(member: Membership, name: str, template: str, **context: Any) -> HttpResponse:
    if not all(context.values()):
        raise Http404(_("There is nothing to draw yet."))
    drawn = render_to_string(f"agreement/{template}", context | {"as_file": True})
    return chart_download(member.project, name, drawn)


@project_page(Role.LEAD)
def paper(request: SignedInRequest, member: Membership) -> HttpResponse:
    def figures(stored: StoredReport) -> dict[str, Any]:
        varieties = _varieties(stored, member)
        return {
            "formats": [(ending, name) for ending, (name, *_rest) in FORMATS.items()],
            "tables": [
                (name, table, [list(map(_shown, row)) for row in table.rows])
                for name, table in paper_tables(varieties).items()
            ],
            "is_usual_scale": is_usual_scale(member.project.labels),
            "forest": forest_plot(varieties),
            "mapped": [row for row in varieties if row["sentiment"]["mapped_pairs"]],
        }

    frame, body = "paper/page.html", "paper/files.html"
    return live_page(request, member, frame=frame, body=body, figures=figures)


@project_page(Role.LEAD)
def table_file(
    request: SignedInRequest, member: Membership, name: str, ending: str
) -> HttpResponse:
    table = paper_tables(_varieties(stored_report(member), member)).get(name)
    if not table or not table.rows:
        raise Http404(_("There is no such table yet."))
    return table_download(member.project, name, ending, table.header, table.rows)


@project_page(Role.LEAD)
def forest_file(request: SignedInRequest, member: Membership) -> HttpResponse:
    forest = forest_plot(_varieties(stored_report(member), member), for_print=True)
    return _chart(member, "alpha.svg", "forest.html", forest=forest)


@project_page(Role.LEAD)
def heat_map_file(request: SignedInRequest, member: Membership, code: str) -> HttpResponse:
    varieties = {row["code"]: row for row in _varieties(stored_report(member), member)}
    drawn = heat_map(varieties[code]["sentiment"], names={}) if code in varieties else None
    return _chart(member, f"kappa-{code}.svg", "heat_map.html", map=drawn)
