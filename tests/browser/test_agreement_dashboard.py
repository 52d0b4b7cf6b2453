from uuid import uuid4

import pytest
from playwright.sync_api import expect

STUDY = """
project = make_project()
make_member(project, "coordinator", role="coordinator")
campaign = make_campaign(project, texts=2)
label_all(make_member(project, "x" * 40), campaign, ["positive", "negative"])
label_all(make_member(project, "داوطلب"), campaign, ["negative", "positive"])
print(issue_token(user=make_member(project).user), campaign.items.earliest("id").id)
"""


@pytest.fixture(scope="module")
def study(served):
    return served.python(STUDY).split()


@pytest.mark.parametrize("language", ["en", "fa"])
def test_the_page_fits_a_phone(study, phones, language):
    page = phones.of("coordinator", language=language)
    page.goto("/projects/study/agreement/")
    page.click('[data-variety="def"] summary')

    expect(page.locator(".pairs")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_new_figures_arrive_and_keep_the_open_list_and_the_focus(study, served, phones):
    token, item = study
    page = phones.of("coordinator")
    page.goto("/projects/study/agreement/")
    variety = page.locator('[data-variety="def"]')
    expect(variety.locator('[data-figure="alpha"]')).to_contain_text("−0.500")
    variety.locator("summary").press("Enter")
    scrolled = page.evaluate("scrollY")

    vote = {"id": str(uuid4()), "item": int(item), "value": {"label": "positive"}}
    served.api("answers/", token, {"answers": [vote]})

    expect(variety.locator('[data-figure="alpha"]')).to_contain_text("−0.333")
    expect(page.locator("#figures")).to_have_attribute("data-state", "current")
    expect(variety.locator("tbody tr:visible")).to_have_count(3)
    expect(variety.locator("summary")).to_be_focused()
    assert page.evaluate("scrollY") == scrolled
