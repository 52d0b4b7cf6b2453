import pytest

from annotation.agreement.report import build_report
from annotation.models import Answer, Decision
from annotation.queue.settling import settle_project
from corpus.models import Text
from tests.factories import answer, browser_of, claim, make_campaign, make_member, make_text


@pytest.fixture
def lead(project):
    return make_member(project, "lead", role="lead")


@pytest.fixture
def tie(project):
    campaign = make_campaign(project, texts=1, overlap=2)
    for label in ("negative", "positive"):
        assert not campaign.items.get().disputed
        answer(make_member(project), campaign.items.get(), label=label)
        settle_project(project_id=project.id)
    return campaign.items.get()


def rule(lead, item, **form):
    return browser_of(lead).post(f"/projects/study/disputes/{item.id}/", form, follow=True)


def test_a_ruling_decides_and_changes_no_answer_or_figure(project, lead, tie):
    before = list(Answer.objects.values()), build_report(project)
    assert "Disputes: 1" in browser_of(lead).get("/projects/study/disputes/").text
    assert "must be one of" in rule(lead, tie, label="happy").text
    assert "Disputes: 0" in rule(lead, tie, label="neutral", note="irony").text
    decision = Decision.objects.get()
    assert (decision.value, decision.method, decision.by) == ("neutral", "adjudicated", lead.user)
    assert (list(Answer.objects.values()), build_report(project)) == before
    assert "settled meanwhile" in rule(lead, tie, label="negative").text
    assert "irony" in browser_of(lead).get("/projects/study/rulings/").text
    assert "Disputes: 1" in rule(lead, tie, reopen="").text


def test_another_rater_breaks_the_tie_and_is_not_the_lead_who_saw_it(project, lead, tie):
    assert "Disputes: 0" in rule(lead, tie, another="").text
    assert claim(lead, tie.campaign) == []
    third = make_member(project)
    answer(third, *claim(third, tie.campaign), label="positive")
    settle_project(project_id=project.id)
    assert (Decision.objects.get().value, Decision.objects.get().method) == ("positive", "majority")


def test_disputes_are_for_leads_of_the_variety(project, volunteer, tie):
    other = make_member(project, role="lead", varieties=["bqi"])
    assert "Disputes: 0" in browser_of(other).get("/projects/study/disputes/").text
    assert [rule(who, tie, label="neutral").status_code for who in (other, volunteer)] == [404, 403]


def remark(project, lead, value, **form):
    make_text(project, "یک", translation="دو")
    proposer = make_member(project)
    answer(proposer, make_campaign(project, "validation").items.get(), **value)
    form["answer"] = Answer.objects.get().id
    page = browser_of(lead).post("/projects/study/remarks/", form, follow=True).text
    assert "will show here" in page
    settle_project(project_id=project.id)
    return proposer


def test_a_reported_text_can_be_set_aside(project, lead, coordinator):
    remark(project, lead, {"report": "offensive"}, agree="")
    assert Text.objects.get(body="یک").standing == "rejected"
    assert make_campaign(project).size == 0
    assert "Set texts aside" in browser_of(coordinator).get("/projects/study/log/").text
    assert browser_of(lead).get("/projects/study/log/").status_code == 403


@pytest.mark.parametrize(
    ("form", "texts"), [({"agree": ""}, ["bqi سه", "pes چهار"]), ({}, ["def یک", "pes دو"])]
)
def test_a_proposal_changes_the_texts_only_if_a_lead_agrees(project, lead, form, texts):
    proposed = {"variety": "bqi", "correction": "سه", "translation_correction": "چهار"}
    proposer = remark(project, lead, {"original": "no", "translation": "no"} | proposed, **form)
    current = Text.objects.filter(current=True).order_by("variety")
    assert [f"{text.variety_id} {text.body}" for text in current] == texts
    assert {text.author for text in current} == {proposer.user if form else None}


def test_a_report_on_another_varietys_text_waits_for_a_coordinator(project, lead, volunteer):
    make_text(project, variety="pes")
    answer(volunteer, make_campaign(project, "translation").items.get(), report="personal")
    form = {"answer": Answer.objects.get().id, "agree": ""}
    assert (
        "do not lead" in browser_of(lead).post("/projects/study/remarks/", form, follow=True).text
    )
    assert Answer.objects.get().needs_attention
