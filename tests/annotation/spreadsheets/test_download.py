import io
import re
import zipfile
from datetime import timedelta

import pytest
from django.utils import timezone

from annotation.kinds import kind_of
from annotation.models import Lease
from tests.annotation.spreadsheets.desk import FEELING, SKIP, Desk, tabs_of
from tests.factories import answer, browser_of, claim, make_campaign, make_member, make_text

AWKWARD = [
    *("nan", "NA", "null", "007", "5+4+3", "=1+1", "1403/01/02", "<script>", "@a", "TRUE"),
    *("a\tb", "a\nb", "a\r\nb", "a\x0bb", "_x000B_", "<r><t>a</t></r>", "<r>&</r>", "می\u200cروم"),
]


def part(content, name):
    return zipfile.ZipFile(io.BytesIO(content)).read(f"xl/{name}.xml").decode()


def test_a_download_reserves_its_items_for_weeks_and_gives_them_again(desk):
    rows = desk.download(3)
    assert [list(row) for row in rows] == [["Id", "Sentence", FEELING, SKIP]] * 3
    assert Lease.objects.filter(expires__gt=timezone.now() + timedelta(days=27)).count() == 3
    assert desk.download(4)[:3] == rows


def test_the_sheet_runs_right_to_left_with_drop_downs_and_guidelines(desk):
    desk.download()
    _work, guidelines, choices = tabs_of(desk.content)
    sheet = part(desk.content, "worksheets/sheet1")
    assert 'rightToLeft="1"' in sheet
    assert re.search(r'sqref="C2:C6"><formula1>choices!\$A\$1:\$A\$3<', sheet)
    assert [row[0] for row in choices[:3]] == ["negative", "neutral", "positive"]
    assert ["• For irony, label what is meant."] in guidelines


def test_awkward_sentences_stay_text_and_come_back(project, volunteer):
    for body in AWKWARD:
        make_text(project, body)
    desk = Desk(volunteer, make_campaign(project))
    rows = desk.download()
    assert [row["Sentence"].strip() for row in rows] == AWKWARD
    sheet = part(desk.content, "worksheets/sheet1")
    assert "<f>" not in sheet
    cell_formats = re.search("<cellXfs.*</cellXfs>", part(desk.content, "styles"))[0]
    formats = re.findall(r'<xf numFmtId="(\d+)"', cell_formats)
    assert {formats[int(style)] for style in re.findall(r'<c r="\w+" s="(\d+)"', sheet)} == {"49"}

    assert desk.send(desk.content) == (0, 0, len(AWKWARD), 0)
    rows = [row | {FEELING: "neutral", "Sentence": row["Sentence"] + " "} for row in rows]
    assert desk.upload(rows) == (len(AWKWARD), 0, 0, 0)


@pytest.mark.parametrize("shown", [False, True])
def test_the_sheet_shows_what_the_card_would_and_names_no_one(project, volunteer, shown):
    make_text(project, translation="نان تازه است.")
    campaign = make_campaign(project, options=["show_translations"] if shown else [])
    other = make_member(project)
    answer(other, claim(other, campaign)[0], label="positive")
    desk = Desk(volunteer, campaign)
    [row] = desk.download()
    assert ("نان تازه است." in row.values()) == shown
    assert row[FEELING] == ""
    archive = zipfile.ZipFile(io.BytesIO(desk.content))
    whole = b"".join(map(archive.read, archive.namelist())).decode()
    assert volunteer.user.username not in whole
    assert str(volunteer.user.public_id) not in whole


def test_a_translator_sees_only_the_languages_that_they_read(project):
    persian = make_text(project, "نان تازه است.", variety="pes")
    make_text(project, "The bread is fresh.", "eng", sample=persian.sample, role="translation")
    desk = Desk(make_member(project, reads=["eng"]), make_campaign(project, "translation"))
    [row] = desk.download()
    assert row["Sentence"] == "The bread is fresh."
    assert persian.body not in row.values()


@pytest.mark.parametrize("count", ["0", "1001", "many", ""])
def test_a_count_past_the_limit_reserves_nothing(desk, count):
    assert desk.browser.post(desk.url, {"count": count}).context["download"].errors
    assert not Lease.objects.exists()


def test_with_nothing_to_hand_out_the_page_says_why(project, volunteer):
    desk = Desk(volunteer, make_campaign(project))
    assert "Nothing here is waiting" in desk.browser.post(desk.url, {"count": 5}).text


def test_work_without_columns_offers_no_sheet(desk, monkeypatch):
    monkeypatch.setattr(type(kind_of(desk.campaign)), "columns", lambda self, campaign: [])
    for page in (desk.browser.get(desk.url), desk.browser.post(desk.url, {"count": 5})):
        assert "cannot be done in a spreadsheet" in page.text
        assert 'name="count"' not in page.text
    assert not Lease.objects.exists()


def test_only_the_varietys_speakers_get_a_sheet(desk, coordinator):
    assert browser_of(coordinator).post(desk.url, {"count": 5}).status_code == 403
