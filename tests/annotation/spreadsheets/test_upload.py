import io
import zipfile

import polib
import pytest

from annotation.models import Answer, Campaign, Lease
from tests.annotation.spreadsheets.desk import (
    FEELING,
    SKIP,
    Desk,
    as_csv,
    as_ods,
    as_xlsx,
    grid_of,
)
from tests.factories import answer, make_campaign, make_member

LABELS = ["positive", "negative", "neutral", "positive", "negative"]


def filled(rows, labels=LABELS, title=FEELING):
    return [row | {title: label} for row, label in zip(rows, labels, strict=True)]


def expected(rows):
    return {row["Sentence"]: {"label": row[FEELING]} for row in rows}


@pytest.fixture
def persian(settings, tmp_path):
    """A catalogue of the test's own, so that rewording the real one breaks nothing here."""
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    words = {"Id": "شناسه", "Sentence": "جمله", FEELING: "چه حسی دارد؟", "neutral": "خنثی"}
    catalogue.extend(polib.POEntry(msgid=key, msgstr=said) for key, said in words.items())
    folder = tmp_path / "locale/fa/LC_MESSAGES"
    folder.mkdir(parents=True)
    catalogue.save_as_mofile(str(folder / "django.mo"))
    settings.LOCALE_PATHS = [tmp_path / "locale"]


def test_sorted_rows_are_matched_by_id_and_a_second_upload_changes_nothing(desk):
    rows = sorted(filled(desk.download()), key=lambda row: row[FEELING])
    assert desk.upload(rows) == (5, 0, 0, 0)
    assert desk.answers() == expected(rows)
    assert desk.upload(rows) == (0, 5, 0, 0)
    assert list(Answer.objects.values_list("late", flat=True)) == [True] * 5


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("a.xlsx", as_xlsx),
        ("a.ods", as_ods),
        ("a.csv", as_csv),
        ("a.csv", lambda grid: as_csv(grid, "cp1256", ";")),
        ("a.txt", lambda grid: as_csv(grid, "utf-16", "\t")),
    ],
)
def test_a_sheet_as_people_save_it_gives_the_same_answers(desk, name, save):
    rows = filled(desk.download())
    shouted = [row | {FEELING: f" {row[FEELING].upper()} ", "My notes": "hm"} for row in rows]
    titles, *body = [cells[::-1] for cells in grid_of(shouted)]
    grid = [["My work"], [""], titles, *body[:2], [""] * 5, *body[2:], ["Done", "", "", "", ""]]
    assert desk.send(save(grid), name) == (5, 0, 0, 0)
    assert desk.answers() == expected(rows)
    assert "were not read: <bdi>My notes" in desk.page.text


@pytest.mark.parametrize(("made_in", "sent_in"), [("fa", "en"), ("en", "fa")])
def test_a_sheet_is_read_in_either_language(desk, persian, made_in, sent_in):
    desk.speak(made_in)
    rows = desk.download()
    title = list(rows[0])[2]
    assert title == {"fa": "چه حسی دارد؟", "en": FEELING}[made_in]
    desk.speak(sent_in)
    assert desk.upload(filled(rows, ["خنثی", "خنثي", "Neutral", "", ""], title)) == (3, 0, 2, 0)
    assert list(desk.answers().values()) == [{"label": "neutral"}] * 3


def test_a_changed_cell_supersedes_also_when_changed_back(desk):
    [row] = desk.download(1)
    for label in ("positive", "negative", "positive", "negative"):
        assert desk.upload([row | {FEELING: label}]) == (1, 0, 0, 0)
        assert desk.upload([row | {FEELING: label}]) == (0, 1, 0, 0)
        assert desk.answers() == {row["Sentence"]: {"label": label}}
    chain = list(Answer.objects.order_by("id"))
    assert [a.supersedes for a in chain] == [None, *(a.uuid for a in chain[:-1])]


@pytest.mark.parametrize("change", [{"label": "neutral"}, {"undo": True}, {"skip": "other"}])
def test_an_old_sheet_never_overrides_a_later_change_in_the_browser(desk, change):
    [row] = desk.download(1)
    versions = [[row | {FEELING: label}] for label in ("positive", "negative")]
    for version in versions:
        desk.upload(version)
    last = Answer.objects.get(current=True)
    answer(desk.member, last.item, supersedes=last.uuid, **change)
    for version in versions:
        assert desk.upload(version) == (0, 1, 0, 0)
        assert "your later answers were kept: 2" in desk.page.text
    assert desk.answers() == {row["Sentence"]: change}


def test_a_cell_changed_after_a_change_in_the_browser_counts(desk):
    [row] = desk.download(1)
    desk.upload([row | {FEELING: "positive"}])
    answer(desk.member, Answer.objects.get().item, label="neutral")
    assert desk.upload([row | {FEELING: "negative"}]) == (1, 0, 0, 0)
    assert desk.answers() == {row["Sentence"]: {"label": "negative"}}


def test_a_new_sheet_may_repeat_an_answer_that_was_undone(desk):
    desk.upload(filled(desk.download(1), ["positive"]))
    answer(desk.member, Answer.objects.get().item, undo=True)
    rows = filled(desk.download(1), ["positive"])
    assert desk.upload(rows) == (1, 0, 0, 0)
    assert desk.answers() == expected(rows)


def test_faulty_rows_are_listed_good_ones_stored_and_empty_ones_left_open(desk):
    rows = filled(desk.download(), ["positive", "<b>happy", "", "neutral", ""])
    rows[3][SKIP] = rows[4][SKIP] = "It is not my dialect"
    rows.append(rows[0] | {"Id": ""})
    assert desk.send(as_xlsx([[], *grid_of(rows)])) == (2, 0, 1, 3)
    assert list(desk.outcome.refused) == [4, 6, 8]
    for cause in ("“&lt;b&gt;happy” is not one of", "both an answer and", "id is missing"):
        assert cause in desk.page.text
    assert list(desk.answers().values()) == [{"label": "positive"}, {"skip": "other dialect"}]
    assert Lease.objects.filter(state="held").count() == 3


def test_a_row_can_report_its_sentence(desk):
    desk.upload(filled(desk.download(1), ["Report: It is offensive"], SKIP))
    assert list(desk.answers().values()) == [{"report": "offensive"}]


@pytest.mark.parametrize("title", ["Id", "Sentence"])
def test_rows_are_refused_when_one_column_was_sorted_alone(desk, title):
    rows = filled(desk.download())
    assert desk.upload(filled(rows, [row[title] for row in rows[::-1]], title)) == (1, 0, 0, 4)
    assert "sorted without the others" in desk.page.text
    assert desk.answers() == expected(rows[2:3])


def test_a_sentence_in_two_rows_counts_only_if_they_agree(desk):
    first, second = filled(desk.download(2), LABELS[:2])
    assert desk.upload([first, first, second, second | {FEELING: "neutral"}]) == (1, 1, 0, 2)
    assert desk.answers() == expected([first])


def test_another_persons_sheet_or_row_is_refused(desk, project):
    rows = filled(desk.download())
    other = Desk(make_member(project), desk.campaign)
    own = filled(other.download())
    assert other.upload(rows) is None
    assert "made for another person" in other.page.text
    assert other.upload([own[0], rows[1]]) == (1, 0, 0, 1)


def test_another_campaigns_sheet_is_refused(desk, project):
    other = Desk(desk.member, make_campaign(project, "validation"))
    assert other.upload(filled(desk.download())) is None
    assert "made for other work: Sentiment · Dezfuli" in other.page.text


def test_answers_count_after_the_lease_ends_and_the_campaign_closes(desk):
    rows = filled(desk.download())
    Lease.objects.update(state="expired")
    Campaign.objects.update(state="closed")
    assert desk.upload(rows) == (5, 0, 0, 0)


def packed(size):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", bytes(size))
    return file.getvalue()


@pytest.mark.parametrize(
    ("save", "cause"),
    [
        (lambda grid: as_xlsx([cells[1:] for cells in grid]), "“Id” is missing"),
        (lambda grid: as_xlsx([cells[:2] for cells in grid]), f"“{FEELING}” is missing"),
        (lambda grid: as_xlsx([[*cells, cells[2]] for cells in grid]), "Two columns have"),
        (lambda grid: as_xlsx(grid[1:]), "No row has the titles"),
        (lambda grid: as_xlsx(grid, grid), "Several tabs"),
        (lambda grid: as_xlsx(grid)[:900], "It is damaged"),
        (lambda grid: as_csv(grid + grid[1:] * 400), "too large"),
        (lambda grid: bytes(10**7 + 1), "too large"),
        (lambda grid: packed(5 * 10**7 + 1), "too large"),
        (lambda grid: as_csv(grid) + b"\n" * 50_000, "too large"),
        (lambda grid: as_xlsx([*grid, *[[]] * 300_000, ["x"]]), "spans too many cells"),
        (lambda grid: b"", "file is empty"),
    ],
)
def test_a_sheet_that_cannot_be_read_is_refused_with_the_cause(desk, save, cause):
    assert desk.send(save(grid_of(filled(desk.download())))) is None
    assert cause in desk.page.text
    assert not Answer.objects.exists()
