import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest

from annotation.agreement.report import build_report
from annotation.models import Answer, Decision
from annotation.queue.settling import settle_project
from annotation.withdrawal.export import write_export
from tests.factories import answer, api_of, browser_of, claim, label_all, make_campaign, make_member


def make_known(coordinator, item, purpose, explanation="A plain fact."):
    form = {"item": item.id, "purpose": purpose, "label": "neutral", "explanation": explanation}
    address = f"/projects/study/campaigns/{item.campaign_id}/known/"
    return browser_of(coordinator).post(address, form, follow=True).text


def labels_counted(project):
    return build_report(project)["varieties"][0]["sentiment"]["labels"]


def test_practice_comes_first_for_everyone_and_stays_out_of_alpha(project, coordinator):
    campaign = make_campaign(project, texts=3, overlap=1)
    practice = campaign.items.latest("id")
    assert "needs an explanation" in make_known(coordinator, practice, "practice", "")
    make_known(coordinator, practice, "practice")
    for label in ("neutral", "positive"):
        person = make_member(project)
        assert claim(person, campaign, 1) == [practice]
        assert "Expected: neutral" in browser_of(person).get(f"/annotate/{campaign.id}/").text
        answer(person, practice, label=label)
        answer(person, practice, label="neutral")
    assert labels_counted(project) == 0
    page = browser_of(coordinator).get("/projects/study/quality/").text
    assert re.findall(r"\d of \d", page) == ["1 of 1", "0 of 1"]


def test_gold_hides_among_the_rest_about_once_in_ten(project, coordinator, volunteer):
    campaign = make_campaign(project, texts=40)
    gold = list(campaign.items.order_by("-id")[:5])
    answer(early := make_member(project), gold[0], label="negative")
    for item in gold:
        make_known(coordinator, item, "gold", "a secret")
    assert len(set(claim(volunteer, campaign, 25)) & set(gold)) == 2

    cards = browser_of(volunteer).post(f"/annotate/{campaign.id}/cards/").text
    shapes = {re.sub(r'value="[^"]*"|\d+', "", card).strip() for card in cards.split("<form")[1:]}
    assert len(shapes) == 1, "no card looks different"
    for item in claim(volunteer, campaign, 25):
        answer(volunteer, item, label="neutral")
    answer(early, gold[0], label="positive")
    assert labels_counted(project) == 23 + 1
    assert "2 of 2" in browser_of(coordinator).get("/projects/study/quality/").text


def measure(coordinator, member, name, reason="answers at random"):
    form = {"measure": name, "reason": reason}
    return browser_of(coordinator).post(f"/projects/study/quality/people/{member.id}/", form)


def test_a_paused_person_gets_nothing_new_and_loses_nothing(project, coordinator, volunteer):
    campaign = make_campaign(project, texts=2, overlap=1)
    first, second = claim(volunteer, campaign)
    assert "Give a reason" in measure(coordinator, volunteer, "pause", "").text
    measure(coordinator, volunteer, "pause")
    address = f"/api/v1/campaigns/{campaign.id}/claim/"
    assert api_of(volunteer).post(address, {}, content_type="application/json").status_code == 403
    answer(volunteer, first, label="neutral")
    assert claim(make_member(project), campaign) == [second]
    assert labels_counted(project) == 1


def test_leaving_out_is_reversible_and_releases_mention_it(
    project, coordinator, volunteer, aparsin, tmp_path
):
    campaign = make_campaign(project, texts=2, overlap=1)
    label_all(volunteer, campaign, ["neutral", "positive"])
    measure(coordinator, volunteer, "leave-out")
    assert (labels_counted(project), Decision.objects.count(), Answer.objects.count()) == (0, 0, 2)
    assert sum(item.open_slots for item in campaign.items.all()) == 2
    aparsin("release", "--project=study", "--name=v1", f"--out={tmp_path}/v1")
    assert (tmp_path / "v1/answers.jsonl").read_text() == ""
    assert "answers at random" in (tmp_path / "v1/README.md").read_text()

    measure(coordinator, volunteer, "resume")
    settle_project(project_id=project.id)
    assert (labels_counted(project), Decision.objects.count()) == (2, 2)
    assert claim(volunteer, campaign) == claim(make_member(project), campaign) == []
    assert "answers at random" in browser_of(coordinator).get("/projects/study/log/").text


def test_someone_left_out_fills_no_place_by_a_late_or_an_unasked_answer(
    project, coordinator, volunteer
):
    campaign = make_campaign(project, texts=2, overlap=1)
    [held] = claim(volunteer, campaign, 1)
    measure(coordinator, volunteer, "leave-out")
    answer(volunteer, held, label="neutral")
    with pytest.raises(AssertionError, match="not handed to you"):
        answer(volunteer, campaign.items.latest("id"), label="neutral")
    settle_project(project_id=project.id)
    assert len(claim(make_member(project), campaign)) == 2


def test_a_download_of_ones_data_does_not_give_gold_away(project, coordinator, volunteer):
    campaign = make_campaign(project, texts=1)
    make_known(coordinator, campaign.items.get(), "gold")
    answer(volunteer, *claim(volunteer, campaign), label="neutral")
    write_export(member=volunteer, file=(file := BytesIO()))
    assert json.loads(ZipFile(file).read("answers.jsonl"))["outcome"] == "answered"
