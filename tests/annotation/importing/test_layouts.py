"""The sentences and labels here are model-written."""

import io

import xlsxwriter

from annotation.models import Answer, Campaign, Item, Lease
from aparsin.accounts.models import User
from corpus.community.models import Membership
from corpus.models import Sample, Text, Variety

PARALLEL = (
    "en_sentence\tfa_sentence\ttranslation\tvariety (a|b)\tcounty\torthography\ttranslator\t2\n"
)


def lineage():
    fields = "body", "variety", "role", "made_from__body"
    return {body: tuple(rest) for body, *rest in Text.objects.values_list(*fields)}


def bodies():
    return list(Text.objects.order_by("id").values_list("body", flat=True))


def test_cells_that_look_like_gaps_or_numbers_are_texts(load):
    texts = ["nan", "NA", "null", "007", "5+4+3", "می\u200cروم", "كتاب ي"]
    load("text\n" + "\n".join(texts))
    assert bodies() == texts


def test_plain_lines_need_no_header(load):
    summary = load("  نان گرم است \n\nآب سرد است, نه؟\nنان گرم است\n", name="lines.txt")
    assert bodies() == ["نان گرم است", "آب سرد است, نه؟"]
    assert (summary["rows"], summary["repeats"], summary["files"][0]["header_row"]) == (3, 1, None)


def test_a_plain_sheet_with_every_column(load):
    summary = load(
        "My sheet\n Text ID ;TEXT;Variety;Translation;Source;Topic\n"
        "7.0;یک;KALHORI ;یکی;a book;food\n8;;def;;;\n9;دو;;;;\n",
        options="--variety def --source letters --licence MIT",
    )
    assert lineage() == {
        "یک": ("sdh-kalhori", "original", None),
        "یکی": ("pes", "translation", "یک"),
        "دو": ("def", "original", None),
    }
    assert set(Sample.objects.values_list("outside_id", "source", "licence")) == {
        ("7", "a book", "MIT"),
        ("9", "letters", "MIT"),
    }
    assert Text.objects.get(body="یک").extra == {"topic": "food"}
    assert summary["files"][0]["skipped_rows"] == [4]


def test_a_triple_is_matched_whole(load):
    load(
        "language,dialect,accent,text\n"
        'Persian,"Persian, Iranian",Yazdi,one\nPersian,"Dari, Zoroastrian",Yazdi,two\n'
    )
    assert dict(Text.objects.values_list("body", "variety")) == {"one": "pes-yazdi", "two": "gbz"}


def test_variety_name_adds_a_variety_or_explains_the_sheets_word(load):
    load("text,variety\none,Sivandi\n", options="--variety siy --variety-name Sivandi")
    load("text,variety\ntwo,Dezfili\n", options="--variety def --variety-name Dezfili")
    assert dict(Text.objects.values_list("body", "variety")) == {"one": "siy", "two": "def"}
    assert Variety.objects.get(code="def").name == "Dezfuli"


def test_what_makes_two_rows_one_sample(load):
    assert load("id,text\n1,one\n", "id,text\n1,two\n", "id,text\n1,one\n")["samples"] == 2
    assert load("text,translation\nthree,سه\nthree,سوم\nthree,سه\n")["samples"] == 2


def test_a_parallel_corpus(load):
    load(PARALLEL + "Come.\tبیا\tglk 1\tWestern Gilaki\tRasht\tVrg\tVol_1\t\n", options="")
    load(
        PARALLEL
        + "Come. \tبیایید\tlki 1\tStandard\t\t\tVol_1\t\nGo.\t\tlki 2\tSahneyi\t\t\tVOL_1\t\n",
        name="en-fa-lki.tsv",
    )
    assert lineage() == {
        "Come.": ("eng", "original", None),
        "بیا": ("pes", "translation", "Come."),
        "بیایید": ("pes", "translation", "Come."),
        "glk 1": ("glk-western", "translation", "بیا"),
        "lki 1": ("lki", "translation", "بیایید"),
        "Go.": ("eng", "original", None),
        "lki 2": ("lki-sahneyi", "translation", "Go."),
    }
    gilaki = Text.objects.get(body="glk 1")
    assert (gilaki.orthography.name, gilaki.extra) == ("Vrg", {"county": "Rasht"})
    authors = dict(Text.objects.values_list("body", "author"))
    assert authors["glk 1"] != authors["lki 1"] == authors["lki 2"]


def test_a_wide_sheet(load):
    load(
        "variety,original_text,lori_transliteration,lori_translation,standard_persian_translation,"
        "english_translation,zoroastrian_yazdi_transliteration,dari_translation\n"
        "smy,own,lori latin,lori,persian,english,gbz latin,\n"
    )
    assert lineage() == {
        "own": ("smy", "original", None),
        "persian": ("pes", "translation", "own"),
        "english": ("eng", "translation", "own"),
        "lori": ("bqi", "translation", "persian"),
        "lori latin": ("bqi", "transliteration", "lori"),
        "gbz latin": ("gbz", "transliteration", "persian"),
    }


def test_verdicts_in_any_spelling(load, aparsin):
    verdicts = ["1.0", "TRUE", "yes", "بله", "۱", ""]
    rows = "".join(f"text {number},False,{verdict}\n" for number, verdict in enumerate(verdicts))
    load("original,original_check,human_original_check\n" + rows)
    [row] = aparsin("report", "--project", "study")["varieties"]
    assert row["validation"]["original"] == {"yes": 5, "no": 0, "unjudged": 1}


def test_verdicts_are_answers_that_settle_the_texts(load):
    load(
        "original,translation,human_original_check,human_translation_check\n"
        "one,یک,1,0\ntwo,,0,0\nthree,سه,,1\n"
    )
    answers = Answer.objects.order_by("item__position")
    assert list(answers.values_list("item__companion__body", "value")) == [
        ("یک", {"original": "yes", "translation": "no"}),
        (None, {"original": "no", "translation": "no"}),
        ("سه", {"translation": "yes"}),
    ]
    rejected = Text.objects.filter(standing="rejected")
    assert {text.body for text in rejected} == {"یک", "two"}
    fields = "kind", "state", "imported", "overlap", "size", "last_position"
    assert Campaign.objects.values_list(*fields).get() == ("validation", "closed", True, 1, 3, 3)
    assert set(Item.objects.values_list("open_slots", "unsettled")) == {(0, False)}
    assert not Lease.objects.exists()


def test_one_annotator_and_one_label_however_they_are_written(load):
    load(
        "text,annotator_1,annotator_2,label_1,label_2\n"
        "one,8,9.0,NEUTRAL,neutral\ntwo,9.00E+00,8.0, Neutral ,neutral\nthree,۸,,neutral,\n"
    )
    assert sorted(Membership.objects.values_list("imported_as", flat=True)) == ["8", "9"]
    assert [answer.value for answer in Answer.objects.all()] == [{"label": "neutral"}] * 5
    assert Campaign.objects.get().overlap == 2


def test_a_name_is_kept_in_one_place_and_cannot_sign_in(load):
    summary = load(
        "text,translation,translator,annotator_1,label_1\none,یک,Realname,Realname,neutral\n"
    )
    member = Membership.objects.get()
    assert (member.imported_as, member.user.is_active) == ("Realname", False)
    assert {consent.scope for consent in member.consents.all()} == {"text", "models"}
    elsewhere = [list(model.objects.values()) for model in (User, Text, Sample, Answer)]
    assert "realname" not in repr([elsewhere, summary, member.import_scope]).lower()


def test_every_sheet_of_a_workbook_is_read_or_named(load):
    data = io.BytesIO()
    sheets = {"Notes": ["Read me"], "A": ["text", "one"], "B": ["Sentence", "two"]}
    with xlsxwriter.Workbook(data) as book:
        for name, column in sheets.items():
            book.add_worksheet(name).write_column(0, 0, column)
    summary = load(data.getvalue(), name="book.xlsx")
    assert bodies() == ["one", "two"]
    assert summary["sheets_left_out"] == ["book.xlsx [Notes]"]
