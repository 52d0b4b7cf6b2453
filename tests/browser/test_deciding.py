from playwright.sync_api import expect

from tests.browser.phones import sentence


def test_disputes_by_keyboard_and_a_practice_round(served, phones):
    campaign = served.python("""
from annotation.quality.known import set_known_answer
from annotation.queue.settling import settle_project
project = make_project()
campaign = make_campaign(project, texts=4, overlap=2)
for label in ("negative", "positive"):
    label_all(make_member(project), campaign, [label, label, None, None])
settle_project(project_id=project.id)
lead, last = make_member(project, "lead", role="lead"), campaign.items.latest("id")
expected = {"label": "neutral"}
set_known_answer(by=lead, item=last, purpose="practice", expected=expected, explanation="A fact.")
make_member(project, "newcomer")
print(campaign.id)
""")
    page = phones.of("lead")
    page.goto("/projects/study/disputes/")
    for key in ("Digit2", "KeyN", "a", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name="Disputes: 1")).to_be_visible()
    page.wait_for_load_state()
    page.keyboard.press("KeyA")
    expect(page.get_by_role("heading", name="Disputes: 0")).to_be_visible()
    page.get_by_role("link", name="Rulings").tap()
    expect(page.locator("li.sheet")).to_contain_text("neutral · lead · a")

    page = phones.of("newcomer")
    page.goto(f"/annotate/{campaign}/")
    expect(page.locator("html.scripted")).to_be_attached()
    practised = sentence(page).text_content()
    page.keyboard.press("Digit3")
    for part in (practised, "You said: positive", "Expected: neutral", "A fact."):
        expect(page.get_by_role("dialog")).to_contain_text(part)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(sentence(page)).not_to_have_text(practised)
