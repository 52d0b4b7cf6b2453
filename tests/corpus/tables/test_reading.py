"""The sentences here are model-written."""

import csv
import io
import tempfile
import zipfile
from contextlib import suppress

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from corpus.tables import delimited, reading
from corpus.tables.reading import read_tables
from corpus.tables.table import Fault, Limits, Unreadable

# Windows-1256 has ي and no ی.
ROWS = [
    ["امروز هوا سرد است، نه؟", "1"],
    ["كتاب را روي ميز گذاشتم, و رفتم", "2"],
    ["پدرم به بازار رفت; ما هم", "3"],
]


def read(data, name="sheet.csv", **limits):
    """Each row's number and cells."""
    with tempfile.TemporaryFile() as file:
        file.write(data.encode() if isinstance(data, str) else data)
        file.flush()
        tables = read_tables(
            file, name, lambda cells: "text" in map(str.lower, cells), Limits(**limits)
        )
        return [row for table in tables for row in table.rows()]


def cells(data, name="sheet.csv", **limits):
    return [row for _number, row in read(data, name, **limits)]


def fault(data, name="sheet.csv", **limits):
    with pytest.raises(Unreadable) as caught:
        read(data, name, **limits)
    return caught.value.fault, caught.value.row


def saved(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([["text", "id"], *rows])
    return text.getvalue()


def workbook(rows, top=0, left=0):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"strings_to_formulas": False}) as book:
        book.add_worksheet("Empty")
        sheet = book.add_worksheet()
        for number, row in enumerate(rows, top):
            sheet.write_row(number, left, row)
    return data.getvalue()


def open_document(rows):
    def row_of(row):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        return f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>"

    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        table = f'<table:table table:name="One">{"".join(map(row_of, rows))}</table:table>'
        archive.writestr(
            "content.xml", f"<office:document-content>{table}</office:document-content>"
        )
    return data.getvalue()


FORMS = {
    "clean": saved(),
    "byte-order mark": saved().encode("utf-8-sig"),
    "UTF-16 TSV": saved(delimiter="\t").encode("utf-16"),
    "Windows-1256": saved().encode("cp1256"),
    "semicolons": saved(delimiter=";"),
    "separator line": "sep=;\n" + saved(delimiter=";"),
    "title": '"Sentences, of\nspring",\n\n' + saved(),
    "title that is a column's name": "Text\n" + saved(),
    "empty rows": saved([[], ROWS[0], ["", ""], [" "], *ROWS[1:], []]),
    "old Mac line ends": saved(lineterminator="\r"),
    "stray spaces": saved([[f" {text} ", f"{id} "] for text, id in ROWS]),
    "all quoted TSV": saved(delimiter="\t", quoting=csv.QUOTE_ALL),
    "two files joined": saved(ROWS[:1]) + "\ufeff" + saved(ROWS[1:]),
    "XLSX": workbook([["A title"], ["TEXT", "id"], *([text, int(id)] for text, id in ROWS)]),
    "ODS": open_document([["text", "id"], *ROWS]),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_reads_as_the_clean_one(form):
    assert cells(FORMS[form]) == ROWS


def test_utf_8_is_never_taken_for_another_encoding():
    rows = [[";", ";;;;;;\u200c"]]
    assert cells(saved(rows)) == rows


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    assert [number for number, _ in read('Title\n\ntext,id\n"a\nb",1\n\nc,2\n')] == [4, 6]
    assert read(workbook([["text"], ["a"]], top=2)) == [(4, ["a"])]
    assert read(workbook([["text"], ["a"]], top=2, left=3)) == [(4, ["a"])]


@pytest.mark.parametrize(
    "texts",
    [
        ["one", '"two', "three"],
        ["one", '"two', "three", 'four"'],
        ['"Stop" he said', "two"],
        ['"Wholly a quotation"', "two"],
        ['"Yes, that"', 'a 5" nail'],
    ],
)
def test_an_authors_quotation_marks_in_a_tsv_stay(texts):
    tsv = "text\tid\n" + "".join(f"{text}\t1\n" for text in texts)
    assert cells(tsv, "a.tsv") == [[text, "1"] for text in texts]


def test_excels_quotation_marks_in_a_tsv_go():
    rows = [['"Stop" he said', "1"], ["two\nlines", "2"], ["a\ttab", "3"], ["plain", "4"]]
    assert cells(saved(rows, delimiter="\t"), "a.txt") == rows


def test_cells_that_look_like_something_else_stay_text():
    rows = [[text, "1"] for text in ("nan", "NA", "null", "007", "5+4+3", "=1+1")]
    assert cells(saved(rows)) == cells(workbook([["text", "id"], *rows])) == rows


def test_a_line_is_one_text_whatever_it_holds():
    lines = ['"Come, sit"', "one, two; three", "a\u2028b\x0bc", "three", "text", "last"]
    assert cells("\n".join(lines), "a.txt") == [[line] for line in lines]
    assert cells('text\none, two\nthree, "four"\n') == [["one, two"], ['three, "four"']]
    assert cells('text\n"one, two"\nthree\n') == [["one, two"], ["three"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
def test_a_long_files_head_is_cut_between_characters(monkeypatch, encoding):
    data = (("\ufeff" if encoding == "utf-16-be" else "") + saved(ROWS * 9)).encode(encoding)
    for head in range(300, 420, 7):
        monkeypatch.setattr(delimited, "HEAD_BYTES", head)
        assert cells(data) == ROWS * 9


@pytest.mark.parametrize(
    ("data", "name", "expected"),
    [
        ("", "a.csv", (Fault.EMPTY, None)),
        (workbook([]), "a.xlsx", (Fault.EMPTY, None)),
        ('text,id\na,1\n"b,2\nc,3\n', "a.csv", (Fault.QUOTES, 3)),
        ("text,id\na,1\nb,c,2\n", "a.csv", (Fault.STRAY_CELL, 3)),
        ("words,id\na,1\nb,2\n", "a.csv", (Fault.NO_HEADER, 1)),
        ("a\t1\nb\t2\n", "a.txt", (Fault.NO_HEADER, 1)),
        ('{"text": "a"}\n', "a.jsonl", (Fault.NOT_A_TABLE, None)),
        (workbook([["text"], ["a"]])[:900], "a.xlsx", (Fault.DAMAGED, None)),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "a.png", (Fault.ENCODING, None)),
        ("text" + ",c" * 600 + "\na\n", "a.csv", (Fault.TOO_MANY_COLUMNS, 1)),
    ],
    ids=lambda value: value[0].name if isinstance(value, tuple) else "",
)
def test_a_bad_file_names_its_fault(data, name, expected):
    assert fault(data, name) == expected


def test_files_past_a_limit_are_refused_before_they_are_parsed(monkeypatch):
    far_apart = workbook([["text"], *[[]] * 9999, [*[None] * 9999, "stray"]])
    assert fault(far_apart)[0] == Fault.TOO_MANY_CELLS
    assert fault(workbook(ROWS), unpacked_bytes=1000)[0] == Fault.TOO_LARGE
    assert cells(saved(ROWS[:2]), rows=2) == ROWS[:2]
    assert fault(saved(), rows=2)[0] == Fault.TOO_MANY_ROWS
    monkeypatch.setattr(reading, "MAX_BYTES", 10)
    assert fault(saved())[0] == Fault.TOO_LARGE


TEXTS = st.text('ابپ\u200c ab",;\t\n', min_size=1).map(str.strip).filter(bool)


@given(st.lists(st.lists(TEXTS, min_size=2, max_size=2), min_size=1), st.sampled_from(",;"))
def test_any_saved_table_reads_back_the_same(rows, separator):
    assert cells(saved(rows, delimiter=separator)) == rows


@given(st.sampled_from(["clean", "UTF-16 TSV", "XLSX", "ODS"]), st.data())
def test_damaged_bytes_never_crash_the_reader(form, data):
    whole = FORMS[form].encode() if form == "clean" else FORMS[form]
    at = data.draw(st.integers(0, len(whole)))
    with suppress(Unreadable):
        rows = cells(whole[:at] + data.draw(st.binary(max_size=4)) + whole[at + 2 :])
        assert len({len(row) for row in rows}) <= 1
