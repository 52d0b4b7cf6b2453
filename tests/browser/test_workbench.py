import json
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.phones import all_sent, on_card, sentence, sign_in, tap_and_move_on

numbers = count()


class Study:
    """A project of its own on the shared server, with two volunteers and one campaign."""

    def __init__(self, site, kind="sentiment", texts=(("یک", None), ("دو", None), ("سه", None))):
        self.site, self.slug = site, f"study{next(numbers)}"
        self.rater, self.other = f"{self.slug}-a", f"{self.slug}-b"
        campaign = site.python(f"""
project = make_project({self.slug!r})
for name in ({self.rater!r}, {self.other!r}):
    make_member(project, name)
for body, translation in {texts!r}:
    make_text(project, body, translation=translation)
print(make_campaign(project, {kind!r}).id)
""")
        self.address = f"/annotate/{campaign}/"

    def open(self, phones, **options):
        page = phones.of(self.rater, **options)
        page.goto(self.address)
        if options.get("java_script_enabled", True):
            expect(page.locator("html.scripted")).to_be_attached()
        return page

    def stored(self, condition="current=True"):
        return json.loads(
            self.site.python(f"""
import json
from annotation.models import Answer
answers = Answer.objects.filter({condition}, item__campaign__project__slug={self.slug!r})
print(json.dumps(list(answers.order_by("item", "id").values_list("item__text__body", "value"))))
""")
        )


def test_keys_undo_skip_report_and_changing_an_answer(served, phones):
    study = Study(served)
    page = study.open(phones)
    page.keyboard.press("Digit1")
    expect(sentence(page)).to_have_text("دو")
    page.keyboard.press("KeyU")
    expect(sentence(page)).to_have_text("یک")
    page.keyboard.press("Digit3")
    expect(sentence(page)).to_have_text("دو")
    page.keyboard.press("KeyS")
    page.keyboard.press("Digit2")
    expect(sentence(page)).to_have_text("سه")
    on_card(page, ".others summary").tap()
    tap_and_move_on(page, "[name=report][value=offensive]")
    expect(page.get_by_text("All done")).to_be_visible()
    expect(page.locator("#answered")).to_have_text("1")
    all_sent(page)
    assert study.stored() == [
        ["یک", {"label": "positive"}],
        ["دو", {"skip": "other dialect"}],
        ["سه", {"report": "offensive"}],
    ]

    page.get_by_role("link", name="My answers").tap()
    page.locator("li", has_text="یک").get_by_role("link", name="Change").tap()
    expect(page.locator("html.scripted")).to_be_attached()
    on_card(page, "[value=neutral]").tap()
    expect(page.locator("li", has_text="یک")).to_contain_text("neutral")


def test_a_double_tap_answers_one_sentence(served, phones):
    page = Study(served).open(phones)
    on_card(page, "[value=neutral]").dblclick(delay=60)
    all_sent(page)
    expect(sentence(page)).to_have_text("دو")


def test_validation_takes_one_tap_for_each_question(served, phones):
    study = Study(served, "validation", [("یک", "نخست"), ("دو", None), ("سه", None)])
    page = study.open(phones)
    on_card(page, "[name=original][value=yes]").tap()
    tap_and_move_on(page, "[name=translation][value=no]")
    tap_and_move_on(page, "[name=original][value=unsure]")
    on_card(page, ".more summary").tap()
    on_card(page, "[name=original][value=no]").tap()
    on_card(page, "[name=variety]").select_option("bqi")
    on_card(page, "[name=correction]").press_sequentially("سِه 1")
    tap_and_move_on(page, ".save")
    all_sent(page)
    assert [value for _, value in study.stored()] == [
        {"original": "yes", "translation": "no"},
        {"original": "unsure"},
        {"original": "no", "variety": "bqi", "correction": "سِه 1"},
    ]


def test_answers_outlive_a_lost_network_and_a_closed_tab(served, phones):
    study = Study(served)
    page = study.open(phones)
    phone = page.context
    served.stop()  # Playwright's own offline mode ends just before a tab closes
    tap_and_move_on(page, "[value=positive]")
    tap_and_move_on(page, "[value=negative]")
    expect(page.locator("#outbox")).to_have_text("2 not sent yet")
    page.close()
    assert study.stored() == []

    served.serve()
    page = phone.new_page()
    page.goto(study.address)
    expect(sentence(page)).to_have_text("سه")
    all_sent(page)
    assert study.stored("id__gt=0") == [
        ["یک", {"label": "positive"}],
        ["دو", {"label": "negative"}],
    ]


@pytest.mark.parametrize("fault", ["reply lost", "hotspot page"])
def test_without_a_receipt_an_answer_is_sent_again_and_stored_once(served, phones, fault):
    study = Study(served)
    page = study.open(phones)

    def interfere(route):
        if fault == "reply lost":
            route.fetch()
            route.abort()
        else:
            route.fulfill(body="<h1>Welcome to the hotspot</h1>", content_type="text/html")

    page.route("**/api/v1/answers/", interfere)
    tap_and_move_on(page, "[value=neutral]")
    expect(page.locator("#outbox[data-trouble]")).to_have_text("1 not sent yet")
    page.unroute_all(behavior="wait")
    all_sent(page)
    assert study.stored("id__gt=0") == [["یک", {"label": "neutral"}]]


def test_an_outbox_waits_for_its_owner_to_sign_in_again(served, phones):
    study = Study(served)
    page = study.open(phones)
    page.context.clear_cookies()
    tap_and_move_on(page, "[value=neutral]")
    page.get_by_role("link", name="1 not sent yet: sign in").tap()
    sign_in(page, study.other)
    all_sent(page)
    assert study.stored() == []

    page.context.clear_cookies()
    page.goto(study.address)
    sign_in(page, study.rater)
    all_sent(page)
    assert study.stored(f"user__username={study.rater!r}") == [["یک", {"label": "neutral"}]]


def test_a_refused_answer_stays_on_the_device_with_its_reason(served, phones):
    study = Study(served)
    page = study.open(phones)
    rater = f"make_project({study.slug!r}).memberships.get(user__username={study.rater!r})"
    served.python(f"{rater}.varieties.clear()")
    tap_and_move_on(page, "[value=neutral]")
    page.get_by_role("link", name="1 refused").tap()
    expect(page.locator("#entries")).to_contain_text("not in a campaign that you may work on")

    served.python(f"{rater}.varieties.add('def')")
    page.get_by_role("button", name="Try again").tap()
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    assert study.stored() == [["یک", {"label": "neutral"}]]


def test_labelling_works_with_scripts_off(served, phones):
    study = Study(served)
    page = study.open(phones, java_script_enabled=False)
    on_card(page, "[value=negative]").click()
    expect(sentence(page)).to_have_text("دو")
    assert study.stored() == [["یک", {"label": "negative"}]]


@pytest.mark.parametrize("language", ["en", "fa"])
def test_each_text_runs_in_its_own_direction(served, phones, language):
    page = Study(served, "validation", [("si che?", "هوا سړه ده.")]).open(phones, language=language)
    last_mark_is_left_of_first_letter = """element => {
        const text = element.firstChild, range = document.createRange();
        const left = (at) => (range.setStart(text, at), range.setEnd(text, at + 1),
                              range.getBoundingClientRect().left);
        return left(text.length - 1) < left(0);
    }"""
    assert not sentence(page).evaluate(last_mark_is_left_of_first_letter)
    assert on_card(page, ".beside p").evaluate(last_mark_is_left_of_first_letter)
    expect(page.locator("html")).to_have_attribute("dir", "rtl" if language == "fa" else "ltr")
