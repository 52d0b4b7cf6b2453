from uuid import uuid4

import pytest
from django.urls import reverse

from annotation.models import Answer
from corpus.community.models import Membership
from tests.factories import api_of, browser_of, make_campaign, make_member, make_project


@pytest.fixture
def lead(project):
    return make_member(project, "lead", role="lead")


def add_elder(lead, name="elder", **fields):
    form = {"username": name, "native": ["def"], "consent": ["text"]} | fields
    browser_of(lead).post("/projects/study/assist/new/", form)
    return Membership.objects.filter(user__username=name).first()


def send(sender, rater, item):
    entry = {"id": str(uuid4()), "item": item.id, "value": {"label": "negative"}}
    body = {"answers": [entry | {"rater": str(rater.user.public_id)}]}
    reply = api_of(sender).post("/api/v1/answers/", body, content_type="application/json")
    return reply.json()["results"][0]["status"]


def test_an_elder_has_no_sign_in_and_spoken_consent(lead):
    elder = add_elder(lead)
    assert not (elder.user.is_active or elder.user.has_usable_password())
    assert elder.consents.get().heard_by == lead.user
    assert add_elder(lead, "other", native=["bqi"]) is None


def test_the_answer_is_the_elders_and_the_helper_stands_apart(project, lead, aparsin, tmp_path):
    campaign, elder = make_campaign(project, texts=1), add_elder(lead)
    assert send(lead, elder, campaign.items.get()) == "stored"
    answer = Answer.objects.get()
    assert (answer.user, answer.helper) == (elder.user, lead.user)
    aparsin("release", "--project=study", "--name=v1", f"--out={tmp_path}/v1")
    released = (tmp_path / "v1/answers.jsonl").read_text()
    assert elder.alias in released
    assert lead.alias not in released


def test_raters_on_one_device_do_not_see_each_other(project, lead):
    campaign, first, second = make_campaign(project, texts=1), add_elder(lead), add_elder(lead, "b")
    send(lead, first, campaign.items.get())

    def page(rater, rest=""):
        address = f"/annotate/{campaign.id}/{rest}?rater={rater.user.public_id}"
        return browser_of(lead).get(address).text

    assert "negative" in page(first, "answers/")
    assert "negative" not in page(second, "answers/")
    assert 'class="card"' in page(second)
    assert 'aria-pressed="true"' not in page(second)


def test_only_a_lead_of_the_variety_assists_and_only_those_without_a_sign_in(
    project, lead, volunteer
):
    campaign, elder = make_campaign(project, texts=1), add_elder(lead)
    strangers = [
        (volunteer, elder),
        (make_member(project, role="lead", varieties=["bqi"]), elder),
        (make_member(make_project("other"), role="coordinator"), elder),
        (lead, volunteer),
    ]
    for sender, rater in strangers:
        assert send(sender, rater, campaign.items.get()) == "rejected"
        address = f"/annotate/{campaign.id}/?rater={rater.user.public_id}"
        assert browser_of(sender).get(address).status_code in (403, 404)


def test_a_lead_of_one_of_an_elders_varieties_cannot_take_all_their_data(lead):
    elder = add_elder(lead, native=["def", "gbz"])
    browser_of(lead).post(f"/projects/study/assist/{elder.id}/", {"native": ["def"]})
    address = reverse("my-data", args=["study"]) + f"?person={elder.id}"
    assert browser_of(lead).post(address).status_code == 403
