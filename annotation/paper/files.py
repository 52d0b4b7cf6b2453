"""Tables and charts as files to download."""

from collections.abc import Sequence

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header

from corpus.community.models import Project
from corpus.tables.writing_out import Rows, to_csv, to_latex, to_markdown

# Ending → name, writer, type and encoding.
FORMATS = {
    "tex": ("LaTeX", to_latex, "application/x-tex", "utf-8"),
    "md": ("Markdown", to_markdown, "text/markdown", "utf-8"),
    "csv": ("CSV", to_csv, "text/csv", "utf-8-sig"),
}


def _file(project: Project, name: str, content: bytes, media_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, f"{project.slug}-{name}")}
    return HttpResponse(content, content_type=f"{media_type}; charset=utf-8", headers=headers)


def chart_download(project: Project, name: str, svg: str) -> HttpResponse:
    return _file(project, name, svg.strip().encode(), "image/svg+xml")


def table_download(
    project: Project, name: str, ending: str, header: Sequence[str], rows: Rows
) -> HttpResponse:
    if ending not in FORMATS:
        raise Http404
    _title, write, media_type, encoding = FORMATS[ending]
    return _file(project, f"{name}.{ending}", write(header, rows).encode(encoding), media_type)
