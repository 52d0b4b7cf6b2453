from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.phones import all_sent, on_card, sentence, sign_in, tap_and_move_on
from tests.servers import eventually

numbers = count()
FIRST, SECOND = "مو رفتم خونه.", "مو رفتُم خونه."
PLACES_OF_LETTERS = """element => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), places = [];
    for (let node; (node = walker.nextNode()); ) {
        for (let at = 0; at < node.length; at++) {
            const range = document.createRange();
            range.setStart(node, at), range.setEnd(node, at + 1);
            places.push(range.getBoundingClientRect().left);
        }
    }
    return places.slice(0, -1);
}"""


@pytest.fixture
def translating(served, phones):
    """A translator's page, with two sentences to put into Persian."""
    name = f"writer{next(numbers)}"
    campaign = served.python(f"""
project = make_project({name!r})
make_member(project, {name!r}, varieties=["pes"], reads=["eng"])
for body in ("I saw it.", "Why?"):
    make_text(project, body, variety="eng")
print(make_campaign(project, "translation", variety="pes").id)
""")
    page = phones.of(name)
    page.goto(f"/annotate/{campaign}/")
    expect(on_card(page, ".keyboard")).to_be_visible()
    return page, name


def checked(page, text):
    """Type the text, and wait for the server's word on it."""
    on_card(page, "[name=text]").fill(text)
    expect(on_card(page, "[data-checked]")).to_have_attribute("data-checked", text)


def test_a_mark_moves_no_letter(translating):
    page, _name = translating
    checked(page, "من GPT-4 را دیدم.")
    marks = on_card(page, ".marks")
    expect(marks.locator("mark").first).to_contain_text("GPT")
    marked = marks.evaluate(PLACES_OF_LETTERS)
    expect(on_card(page, ".finding[hidden]")).to_have_count(0)
    while (dismiss := on_card(page, "[data-dismiss]:visible")).count():
        dismiss.first.tap()
    expect(marks.locator("mark")).to_have_count(0)
    assert marks.evaluate(PLACES_OF_LETTERS) == pytest.approx(marked, abs=1)
    assert marked[-1] == min(marked), "the full stop is at the left end"


@pytest.mark.parametrize(
    ("typed", "fixed"),
    [
        (".سلام دیدم", "سلام دیدم."),
        ("كتاب دیدم.", "کتاب دیدم."),
        ("آن را\u200b دیدم.", "آن را دیدم."),
    ],
)
def test_a_fault_is_marked_in_place_and_changes_only_by_a_tap(translating, typed, fixed):
    page, _name = translating
    checked(page, typed)
    expect(on_card(page, ".marks mark").first).to_be_attached()
    expect(on_card(page, "[name=text]")).to_have_value(typed)
    on_card(page, "[data-fixed]").first.tap()
    expect(on_card(page, "[name=text]")).to_have_value(fixed)
    expect(on_card(page, ".finding")).to_have_count(0)


def test_a_key_keeps_caret_and_focus_and_a_warning_does_not_block(served, translating):
    page, name = translating
    area = on_card(page, "[name=text]")
    area.fill("میروم")
    area.evaluate("area => area.setSelectionRange(2, 2)")
    on_card(page, "[data-key='\u200c']").tap()
    expect(area).to_be_focused()
    page.keyboard.type("ك")
    expect(on_card(page, ".finding").first).to_be_visible()
    tap_and_move_on(page, ".controls .save")
    all_sent(page)
    stored = f"print(*make_project({name!r}).texts.filter(variety='pes'))"
    assert eventually(lambda: served.python(stored)) == "می\u200cكروم"


def test_a_draft_survives_a_closed_tab_and_an_expired_session(translating):
    page, name = translating
    phone, address = page.context, page.url
    checked(page, "آن را")
    page.close()
    page = phone.new_page()
    page.goto(address)
    expect(on_card(page, "[data-checked]")).to_have_attribute("data-checked", "آن را")

    checked(page, "آن را د")  # so that no earlier check is still to be sent
    phone.clear_cookies(name="sessionid")
    on_card(page, "[name=text]").fill("آن را دید")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    expect(page.locator(".card")).to_have_count(0)
    sign_in(page, name)
    expect(on_card(page, "[name=text]")).to_have_value("آن را دید")


def begin(page, step, text):
    """Open the step from the home page, once `text` has reached it."""

    def has_come():
        page.goto("/")
        tile = page.locator("article", has=page.get_by_role("heading", name=f"{step} ·"))
        start = tile.locator("> a.button")
        if not start.count():
            return False
        start.tap()
        expect(page.locator("html.scripted")).to_be_attached()
        return sentence(page).count() and sentence(page).text_content() == text

    eventually(has_come)


def test_one_sample_goes_through_the_chain_and_again_after_a_correction(served, phones):
    served.python("""
project = make_project("chain")
make_text(project, "من به خانه رفتم.", variety="pes")
make_member(project, "desk", role="coordinator", varieties=[])
for name in ("translator", "reviewer", "transliterator", "rater"):
    make_member(project, name, reads=["pes"])
""")
    desk = phones.of("desk")
    desk.get_by_role("link", name="Manage the project").tap()
    desk.get_by_role("link", name="A whole study").tap()
    desk.get_by_label("Name of the study").fill("Ours")
    desk.get_by_text("More varieties").tap()
    desk.locator("[name=varieties][value=def]").check()
    desk.get_by_role("button", name="Open the study").tap()
    expect(desk.get_by_text("Campaigns opened: 4")).to_be_visible()
    translator, reviewer, transliterator, rater = map(
        phones.of, ("translator", "reviewer", "transliterator", "rater")
    )

    def finish(page, control):
        tap_and_move_on(page, control)
        all_sent(page)

    begin(translator, "Translation", "من به خانه رفتم.")
    on_card(translator, "[name=text]").fill(FIRST)
    finish(translator, ".controls .save")
    begin(reviewer, "Review", FIRST)
    finish(reviewer, "[value=accept]")
    begin(transliterator, "Transliteration", FIRST)
    on_card(transliterator, "[name=text]").fill("mo raftom khuneh.")
    finish(transliterator, ".controls .save")
    begin(rater, "Sentiment", FIRST)
    finish(rater, "[value=neutral]")

    reviewer.get_by_role("link", name="My answers").tap()
    reviewer.get_by_role("link", name="Change").tap()
    expect(on_card(reviewer, ".keyboard")).not_to_have_attribute("hidden", "")
    reviewer.get_by_text("Correct it").tap()
    checked(reviewer, SECOND)
    expect(on_card(reviewer, "ins")).to_have_text("رفتُم")
    reviewer.get_by_role("button", name="Save the correction").tap()

    for page, step, said in (
        (transliterator, "Transliteration", "mo raftom khuneh."),
        (rater, "Sentiment", "neutral"),
    ):
        begin(page, step, SECOND)
        page.get_by_role("link", name="My answers").tap()
        for part in (FIRST, said, "stale"):
            expect(page.locator("li.sheet")).to_contain_text(part)
    translator.goto("/feedback/")
    expect(translator.locator("ins")).to_have_text("رفتُم")


def test_a_returned_text_comes_back_to_a_page_that_stayed_open(served, translating):
    page, name = translating
    on_card(page, "[name=text]").fill("دیدم.")
    tap_and_move_on(page, ".controls .save")
    all_sent(page)
    served.python(f"""
from annotation.queue.settling import settle_project
project = make_project({name!r})
review = make_campaign(project, "review", variety="pes")
reviewer = make_member(project, varieties=["pes"])
answer(reviewer, review.items.get(), verdict="return", comment="what?")
settle_project(project_id=project.id)
""")
    on_card(page, "[name=text]").fill("چرا؟")
    tap_and_move_on(page, ".controls .save")
    expect(on_card(page, "blockquote")).to_have_text("what?")
