import pytest
from django.utils import translation

from annotation.kinds import kind_of
from annotation.queue.settling import settle_project
from annotation.spreadsheets.columns import Wording
from corpus.catalogue import get_variety
from corpus.models import Text
from corpus.orthographies.editing import create_orthography
from tests.annotation.spreadsheets.desk import SKIP, Desk, as_csv, as_xlsx, grid_of
from tests.factories import answer, claim, make_campaign, make_member, make_text

YOURS, AS_IT_IS = "Your translation", "Right as it is?"
TYPED = ["nan", "NA", "null", "007", "5+4+3", "=1+1", "<script>", "a\tb\nc\x0bd", "مي\u200cروم ۊ"]


def translator(project, sentences=1, source="جمله", variety="pes"):
    for number in range(sentences):
        make_text(project, f"{source} {number}", variety=variety)
    return Desk(make_member(project), make_campaign(project, "translation"))


@pytest.mark.parametrize(("name", "save"), [("a.xlsx", as_xlsx), ("a.csv", as_csv)])
def test_translations_are_stored_as_typed(project, name, save):
    desk = translator(project, len(TYPED))
    rows = [row | {YOURS: typed} for row, typed in zip(desk.download(), TYPED, strict=True)]
    assert desk.send(save(grid_of(rows)), name) == (len(TYPED), 0, 0, 0)
    settle_project(project_id=project.id)
    assert sorted(Text.objects.filter(variety="def").values_list("body", flat=True)) == sorted(
        TYPED
    )


@pytest.mark.parametrize("encoding", ["cp1256", "cp1252"])
def test_text_saved_in_an_encoding_that_lacks_its_letters_is_refused(project, encoding):
    desk = translator(project, source="We went home", variety="eng")
    rows = [desk.download()[0] | {YOURS: "ما به خانه رفتیم"}]
    assert desk.send(as_csv(grid_of(rows), encoding), "a.csv") == (0, 0, 0, 1)
    assert "encoding that changes letters" in desk.page.text


@pytest.mark.parametrize("language", ["en", "fa"])
@pytest.mark.parametrize(
    "kind", ["validation", "translation", "review", "transliteration", "sentiment"]
)
def test_no_two_titles_or_choices_read_alike(project, kind, language):
    campaign = make_campaign(project, kind)
    assert kind_of(campaign).columns(campaign)
    with translation.override(language):
        wording = Wording(campaign)
        for column in wording.columns.values():
            assert wording.key_of(str(column.title)) == column.key
            for value, words in column.choices.items():
                assert wording.choice_in(column, str(words)) == value


def test_a_translator_names_one_of_several_orthographies(project):
    desk = translator(project, 2)
    second = create_orthography(
        project=project, variety=get_variety("def"), name="Second", content={}, by=None, note=""
    )
    rows = desk.download()
    assert rows[1]["Orthography"] not in ("", "Second")
    assert desk.upload([rows[0] | {YOURS: "نون", "Orthography": "Second"}, rows[1]]) == (1, 0, 1, 0)
    settle_project(project_id=project.id)
    assert Text.objects.get(body="نون").orthography == second


def test_a_returned_text_comes_with_the_remark_and_can_be_sent_again(project):
    desk = translator(project)
    first = [desk.download()[0] | {YOURS: "نون"}]
    desk.upload(first)
    settle_project(project_id=project.id)
    reviewer = make_member(project)
    [item] = claim(reviewer, make_campaign(project, "review"))
    answer(reviewer, item, verdict="return", comment="Too short")
    settle_project(project_id=project.id)

    assert desk.upload(first) == (0, 1, 0, 0)
    [row] = desk.download()
    assert row[YOURS] == "نون"
    assert "Too short" in row["Glossary and remarks"]
    assert desk.upload([row]) == (0, 0, 1, 0)
    assert desk.upload([row | {AS_IT_IS: "Yes"}]) == (1, 0, 0, 0)
    assert desk.upload([row | {AS_IT_IS: "Yes"}]) == (0, 1, 0, 0)
    assert desk.upload([row | {YOURS: "نون گرم"}]) == (1, 0, 0, 0)
    assert desk.upload(first) == (0, 1, 0, 0)
    assert [value["text"] for value in desk.answers().values()] == ["نون گرم"]


def test_an_untouched_draft_is_no_answer_unless_the_row_says_so(project, volunteer):
    desk = Desk(volunteer, make_campaign(project, "transliteration", texts=5))
    rows = desk.download()
    draft = rows[1]["In Latin letters"]
    changes = [
        {},
        {AS_IT_IS: "yes"},
        {"In Latin letters": "jomle"},
        {AS_IT_IS: "No"},
        {SKIP: "Another reason"},
    ]
    assert desk.upload([a | b for a, b in zip(rows, changes, strict=True)]) == (3, 0, 2, 0)
    assert [desk.answers()[rows[n]["Sentence"]] for n in (1, 2, 4)] == [
        {"text": draft, "draft_changed": False},
        {"text": "jomle", "draft_changed": True},
        {"skip": "other"},
    ]


def test_validation_asks_about_the_translation_only_where_there_is_one(project, volunteer):
    for body, persian in (("یک", "۱"), ("دو", "۲"), ("سه", None)):
        make_text(project, body, translation=persian)
    desk = Desk(volunteer, make_campaign(project, "validation"))
    rows = [row | {"Is it really in this variety?": "No"} for row in desk.download()]
    assert [row["Its translation"] for row in rows] == ["۱", "۲", ""]
    rows[0] |= {"Is the translation right?": "Yes", "It is really in": str(get_variety("pes"))}
    assert desk.upload(rows) == (2, 0, 0, 1)
    assert desk.outcome.refused == {3: "“Is the translation right?” is empty."}
    assert desk.answers() == {
        "یک": {"original": "no", "translation": "yes", "variety": "pes"},
        "سه": {"original": "no"},
    }


def test_a_reviewers_correction_is_never_dropped_in_silence(project, volunteer):
    desk = Desk(volunteer, make_campaign(project, "review", texts=4))
    changes = [
        {"Verdict": "Accepted"},
        {"Verdict": "Corrected", "Your correction": "نون"},
        {"Verdict": "Accepted", "Your correction": "نون"},
        {"Verdict": "Returned"},
    ]
    rows = [a | b for a, b in zip(desk.download(), changes, strict=True)]
    assert desk.upload(rows) == (2, 0, 0, 2)
    assert "“Your correction” does not go with" in desk.outcome.refused[4]
    assert "Say why you return it" in desk.outcome.refused[5]
    assert desk.answers()[rows[1]["Sentence"]] == {"verdict": "correct", "text": "نون"}
