from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.agreement.report import build_report
from annotation.agreement.statistics.figures import measure_agreement
from annotation.agreement.votes import latest_votes
from corpus.models import Text
from tests.factories import (
    answer,
    api_of,
    claim,
    label_all,
    make_campaign,
    make_member,
    make_project,
    make_text,
)

POS, NEG = "positive", "negative"


def figures(project, code="def"):
    return next(row for row in build_report(project)["varieties"] if row["code"] == code)


def judge(member, campaign, text, **value):
    answer(member, campaign.items.get(text=text), **value)


def printed(slug):
    output = StringIO()
    call_command("report", "--project", slug, stdout=output)
    return [" ".join(line.split()) for line in output.getvalue().splitlines()]


@pytest.fixture
def people(project):
    return [make_member(project) for _ in range(4)]


def test_the_command_gives_the_figures_of_the_votes_under_aliases(aparsin, project, people):
    campaign = make_campaign(project, texts=4)
    given = [[POS, POS, NEG, NEG], [POS, NEG, NEG, None], [POS, POS, NEG, None]]
    for member, labels in zip(people, given, strict=False):
        label_all(member, campaign, labels)

    [variety] = aparsin("report", "--project", "study")["varieties"]

    assert variety["texts"] == {"original": 4, "translation": 0, "transliteration": 0}
    assert variety["validation"]["original"] == {"yes": 0, "no": 0, "unjudged": 4}
    assert variety["sentiment"]["alpha"] == pytest.approx(0.6)
    rows = (
        (text, member.alias, label)
        for member, labels in zip(people, given, strict=False)
        for text, label in enumerate(labels)
        if label
    )
    assert variety["sentiment"] == measure_agreement(rows, order=project.labels)
    assert people[0].user.username not in str(variety)


def test_a_skip_a_report_and_a_changed_mind_are_outside_alpha(project, people):
    campaign = make_campaign(project, texts=2)
    label_all(people[0], campaign, [POS, NEG])
    first, second = claim(people[1], campaign)
    answer(people[1], first, supersedes=answer(people[1], first, label=NEG), label=POS)
    answer(people[1], second, label=NEG)
    answer(people[2], first, skip="other")
    answer(people[2], second, report="other")

    sentiment = figures(project)["sentiment"]

    assert (sentiment["labels"], sentiment["annotators"], sentiment["alpha"]) == (4, 2, 1)


def test_only_the_latest_of_a_persons_votes_on_a_text_counts(project, people):
    older = make_campaign(project, texts=2)
    newer = make_campaign(project)
    validation = make_campaign(project, kind="validation")
    label_all(people[0], newer, [NEG, NEG])
    label_all(people[0], older, [POS, None])
    label_all(people[1], older, [POS, NEG])
    answer(people[1], newer.items.earliest("id"), skip="other")
    answer(people[1], validation.items.earliest("id"), original="yes")

    sentiment = figures(project)["sentiment"]

    assert (sentiment["items"], sentiment["labels"], sentiment["alpha"]) == (2, 4, 1)
    assert latest_votes(project_id=project.id, kind="sentiment").count() == 4


def test_a_dialect_is_listed_under_its_own_code(project):
    make_text(project, variety="sdh")
    make_text(project, variety="sdh-kalhori")
    campaign = make_campaign(project, variety="sdh", with_dialects=True)
    label_all(make_member(project, varieties=["sdh"]), campaign, [POS, NEG])

    assert figures(project, "sdh")["sentiment"]["label_counts"] == {POS: 1}
    assert figures(project, "sdh-kalhori")["sentiment"]["label_counts"] == {NEG: 1}


@pytest.mark.parametrize("labels", [["1", "01"], ["true", "null"], ['a,"b"\n}', "شاد"]])
def test_labels_stay_as_written(project, people, labels):
    project.labels = labels
    project.save()
    label_all(people[0], make_campaign(project, texts=2), labels)

    assert figures(project)["sentiment"]["label_counts"] == dict.fromkeys(labels, 1)


def test_a_rejected_text_leaves_sentiment_and_a_replaced_one_leaves_everything(project, people):
    _kept, rejected, replaced = (make_text(project) for _ in range(3))
    label_all(people[0], make_campaign(project), [POS, POS, POS])
    validation = make_campaign(project, kind="validation")
    judge(people[1], validation, rejected, original="no")
    judge(people[1], validation, replaced, original="yes")
    Text.objects.filter(id=replaced.id).update(current=False)

    variety = figures(project)

    assert (variety["texts"]["original"], variety["sentiment"]["items"]) == (2, 1)
    assert variety["validation"]["original"] == {"yes": 0, "no": 1, "unjudged": 1}
    assert variety["validation"]["agreement"]["original"]["label_counts"] == {"no": 1}


def test_validation_gives_shares_of_all_and_of_the_judged(project, people):
    texts = [make_text(project, translation="ترجمه") for _ in range(4)] + [make_text(project)]
    campaign = make_campaign(project, kind="validation", overlap=2)
    verdicts = [("yes", "yes"), ("no", "no"), ("unsure", "unsure"), ("yes", "no")]
    for text, both in zip(texts, verdicts, strict=False):
        for member, verdict in zip(people, both, strict=False):
            judge(member, campaign, text, original=verdict, translation="yes")
    judge(people[0], campaign, texts[4], original="yes", correction="جمله، درست")

    validation = figures(project)["validation"]

    assert validation["samples"] == 5
    assert validation["original"] == {"yes": 1, "no": 1, "unjudged": 3}
    assert validation["translation"] == {"yes": 4, "no": 0, "unjudged": 1}
    assert validation["shares"]["original"] == {"of_all": 0.2, "of_judged": 0.5, "reason": None}
    assert validation["agreement"]["original"]["alpha"] == pytest.approx(2 / 3)
    assert validation["agreement"]["translation"]["reason"] == "one label used"
    assert validation["agreement"]["translation"]["items"] == 4
    assert "def original 5 1 1 3 20.0% 50.0%" in printed("study")


def test_the_newest_decision_wins_unless_it_is_unsure(project, people):
    overturned, doubted, standing = (make_text(project) for _ in range(3))
    older, newer = (make_campaign(project, kind="validation") for _ in range(2))
    judge(people[1], newer, overturned, original="yes")
    judge(people[1], newer, doubted, original="unsure")
    for text in (overturned, doubted, standing):
        judge(people[0], older, text, original="no")

    assert figures(project)["validation"]["original"] == {"yes": 1, "no": 2, "unjudged": 0}


def test_a_sample_is_yes_if_any_of_its_texts_is(project, people):
    wrong = make_text(project)
    right = make_text(project, sample=wrong.sample, role="translation")
    campaign = make_campaign(project, kind="validation")
    judge(people[0], campaign, right, original="yes")
    judge(people[0], campaign, wrong, original="no")

    assert figures(project)["validation"]["original"] == {"yes": 1, "no": 0, "unjudged": 0}


def test_translations_are_samples_once_a_campaign_validates_them(project):
    make_text(project, translation="ترجمه")
    before = figures(project, "pes")["validation"]
    make_campaign(project, kind="validation", variety="pes")
    after = figures(project, "pes")["validation"]

    assert (before["samples"], before["shares"]["original"]["reason"]) == (0, "no samples")
    assert (after["samples"], after["shares"]["original"]["reason"]) == (1, "nothing judged")


def test_another_projects_work_is_not_counted(project):
    make_text(project)
    other = make_project("other")
    label_all(make_member(other), make_campaign(other, texts=1), [POS])

    variety = figures(project)

    assert (variety["texts"]["original"], variety["sentiment"]["reason"]) == (1, "no labels")


def test_the_number_of_queries_does_not_grow_with_the_votes(project, people):
    def queries():
        build_report(project)  # settles
        with CaptureQueriesContext(connection) as captured:
            build_report(project)
        return len(captured)

    campaign = make_campaign(project, texts=12)
    label_all(people[0], campaign, [POS] + [None] * 11)
    few = queries()
    for member in people[1:3]:
        label_all(member, campaign, [POS, NEG] * 6)

    assert queries() == few


def test_the_table_names_the_reason_for_a_missing_figure(project, people):
    assert "aparsin import" in printed("study")[0]
    campaign = make_campaign(project, texts=2)
    for member in people[:2]:
        label_all(member, campaign, [POS, POS])

    assert "def 2 4 2 2 - - - 100.0% one label used" in printed("study")


def test_an_unknown_project_is_refused(db):
    with pytest.raises(CommandError, match="no project “nowhere”"):
        printed("nowhere")


def test_the_api_gives_each_role_what_it_may_see(project, coordinator, volunteer):
    make_text(project, variety="bqi")
    label_all(volunteer, make_campaign(project, texts=1), [POS])
    lead = make_member(project, role="lead", varieties=["bqi"])
    stranger = make_member(make_project("other"), role="coordinator")

    def ask(member):
        return api_of(member).get("/api/v1/projects/study/report/")

    assert ask(coordinator).json() == build_report(project)
    assert [variety["code"] for variety in ask(lead).json()["varieties"]] == ["bqi"]
    assert (ask(volunteer).status_code, ask(stranger).status_code) == (403, 404)
