"""A volunteer at a spreadsheet: download, fill in, save, upload."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape

from django.core.files.uploadedfile import SimpleUploadedFile
from python_calamine import CalamineWorkbook
from xlsxwriter import Workbook

from annotation.models import Answer
from tests.factories import browser_of

FEELING, SKIP = "What feeling does it express?", "Skip or report"


def tabs_of(content):
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return [
        workbook.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in workbook.sheet_names
    ]


def grid_of(rows):
    return [list(rows[0]), *([row.get(title, "") for title in rows[0]] for row in rows)]


def as_xlsx(*grids):
    file = io.BytesIO()
    with Workbook(file, {"strings_to_formulas": False}) as workbook:
        for grid in grids:
            page = workbook.add_worksheet()
            for number, cells in enumerate(grid):
                page.write_row(number, 0, cells)
    return file.getvalue()


def as_csv(grid, encoding="utf-8-sig", delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(grid)
    return text.getvalue().encode(encoding, errors="replace")


def as_ods(grid):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(cell.format(escape(c)) for c in cells)}</table:table-row>"
        for cells in grid
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="a">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


class Desk:
    def __init__(self, member, campaign):
        self.member, self.campaign = member, campaign
        self.browser = browser_of(member)
        self.url = f"/annotate/{campaign.id}/sheet/"

    def speak(self, language):
        self.browser.cookies["django_language"] = language

    def download(self, count=1000):
        """The rows, each as title → cell."""
        self.content = self.browser.post(self.url, {"count": count}).content
        titles, *rows = tabs_of(self.content)[0]
        return [dict(zip(titles, row, strict=True)) for row in rows]

    def send(self, content, name="sheet.xlsx"):
        self.page = self.browser.post(self.url, {"sheet": SimpleUploadedFile(name, content)})
        assert self.page.status_code == 200
        self.outcome = outcome = self.page.context["outcome"]
        return outcome and (outcome.stored, outcome.known, outcome.empty, len(outcome.refused))

    def upload(self, rows):
        """How many rows were stored, known, empty and refused; None if the sheet was refused."""
        return self.send(as_xlsx(grid_of(rows)))

    def answers(self):
        """Sentence → the value of the person's last word on it."""
        own = Answer.objects.filter(user=self.member.user, current=True)
        return dict(own.values_list("item__text__body", "value"))
