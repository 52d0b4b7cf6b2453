import re
from uuid import uuid4

import pytest

from annotation.models import Answer
from tests.factories import (
    answer,
    api_of,
    browser_of,
    claim,
    make_campaign,
    make_member,
    make_project,
    make_text,
)


def page_of(member, campaign, rest=""):
    return browser_of(member).get(f"/annotate/{campaign.id}/{rest}")


def rest_claim(member, campaign):
    path = f"/api/v1/campaigns/{campaign.id}/claim/"
    return api_of(member).post(path, {}, content_type="application/json")


def test_what_a_second_rater_sees_does_not_depend_on_the_first_ones_label(project, volunteer):
    campaign = make_campaign(project, texts=1)
    second, item = make_member(project), campaign.items.get()

    def everything_seen():
        pages = [page_of(second, campaign, rest).text for rest in ("", "answers/")]
        pages.append(browser_of(second).post(f"/annotate/{campaign.id}/offline/cards/").text)
        random_parts = r'(nonce|name="csrfmiddlewaretoken" value|name="id" value)="[^"]*"'
        return [re.sub(random_parts, "", page) for page in pages], rest_claim(
            second, campaign
        ).json()

    before = everything_seen()
    answer(volunteer, item, label="negative")
    assert everything_seen() == before
    assert 'aria-pressed="true"' not in page_of(second, campaign, f"items/{item.id}/").text


@pytest.mark.parametrize("shown", [False, True])
def test_sentiment_hides_translations_unless_the_campaign_shows_them(project, volunteer, shown):
    make_text(project, translation="برگردان")
    campaign = make_campaign(project, options=["show_translations"] * shown)
    assert ("برگردان" in page_of(volunteer, campaign).text) == shown
    assert ("برگردان" in rest_claim(volunteer, campaign).text) == shown


@pytest.mark.parametrize("translation", [None, "برگردان"])
def test_validation_asks_of_a_translation_only_if_there_is_one(project, volunteer, translation):
    make_text(project, translation=translation)
    campaign = make_campaign(project, "validation")
    assert ("Is the translation right?" in page_of(volunteer, campaign).text) == bool(translation)
    answer(volunteer, campaign.items.get(), original="yes", translation="no")
    assert ("translation" in Answer.objects.get().value) == bool(translation)


def test_a_proposal_reaches_the_coordinator_as_typed(project, volunteer, coordinator):
    campaign = make_campaign(project, "validation", texts=1)
    typed = "مي\u200cروم <b>"
    answer(volunteer, campaign.items.get(), original="no", variety="bqi", correction=f" {typed} ")
    assert Answer.objects.get().value == {"original": "no", "variety": "bqi", "correction": typed}
    page = browser_of(coordinator).get("/projects/study/remarks/").text
    assert "مي\u200cروم &lt;b&gt;" in page


def test_texts_and_guidelines_stay_text(project, volunteer):
    make_text(project, "<script>alert(1)</script>")
    guidelines = "**bold** <img src=x> ![](https://example.org/a.png) [a](javascript:alert(1))"
    page = page_of(volunteer, make_campaign(project, guidelines=guidelines)).text
    assert "<strong>bold</strong>" in page
    assert not re.search(r'<script>|<img|href="javascript', page)


def test_a_plain_form_posted_twice_stores_once(project, volunteer):
    campaign = make_campaign(project, texts=2)
    form = {"id": uuid4(), "item": claim(volunteer, campaign)[0].id, "label": "neutral"}
    for _ in range(2):
        assert browser_of(volunteer).post(f"/annotate/{campaign.id}/", form).status_code == 302
    assert Answer.objects.get().value == {"label": "neutral"}


def test_a_refused_form_keeps_what_was_typed(project, volunteer):
    campaign = make_campaign(project, "validation", texts=1)
    form = {"id": uuid4(), "item": claim(volunteer, campaign)[0].id, "correction": "پیشنهاد من"}
    page = browser_of(volunteer).post(f"/annotate/{campaign.id}/", form).text
    assert "must be one of" in page
    assert "پیشنهاد من</textarea>" in page


def test_work_is_for_the_people_named_for_its_variety(project, volunteer):
    campaign = make_campaign(project, texts=1)
    other_variety, other_project = make_member(project, varieties=["bqi"]), make_project("other")
    for outsider, status in ((other_variety, 403), (make_member(other_project), 404)):
        assert page_of(outsider, campaign).status_code == status
        assert rest_claim(outsider, campaign).status_code == status
        assert api_of(outsider).get("/api/v1/campaigns/").json() == {"campaigns": []}
    assert api_of(volunteer).get("/api/v1/campaigns/").json()["campaigns"][0]["id"] == campaign.id


def test_an_absurd_number_is_no_server_error(project, volunteer):
    address, absurd = f"/annotate/{make_campaign(project).id}/", "9" * 5000
    assert browser_of(volunteer).post(f"{address}cards/", {"besides": absurd}).status_code == 200
    assert browser_of(volunteer).post(address, {"item": absurd}).status_code == 302
