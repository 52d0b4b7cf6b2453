import json
from itertools import count

import pytest
from playwright.sync_api import expect

numbers = count()


class Study:
    """A project of its own on the shared server, with a lead and three texts."""

    def __init__(self, site):
        self.site, self.slug = site, f"spelling{next(numbers)}"
        site.python(f"""
project = make_project({self.slug!r})
make_member(project, {self.slug!r}, role="lead")
for body in ("كتاب را می خوانم.", "من GPT-4 را دیدم.", "می\\u200bروم"):
    make_text(project, body)
""")

    def open(self, phones, **options):
        page = phones.of(self.slug, **options)
        page.goto(f"/projects/{self.slug}/orthographies/")
        return page

    def edit_a_new_one(self, phones, **options):
        page = self.open(phones, **options)
        page.click("a[href$='/new/']")
        page.select_option("[name=variety]", "def")
        page.click("main .primary")
        expect(page.locator("#editor")).to_be_visible()
        return page

    def stored(self, part):
        return json.loads(
            self.site.python(f"""
import json
from corpus.models import Orthography
print(json.dumps(Orthography.objects.get(project__slug={self.slug!r}).{part}))
""")
        )


@pytest.fixture
def study(served):
    return Study(served)


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_lead_sees_what_a_rule_would_flag_before_saving(phones, study):
    page = study.edit_a_new_one(phones)
    page.locator("[name=rule_from]").first.fill("می ")
    offer = page.locator("[name=rule_to]").first
    offer.fill("می")
    page.locator("[data-key='\u200c']").tap()
    expect(offer).to_have_value("می[ZWNJ]")
    expect(offer).to_be_focused()
    expect(page.locator("#preview")).to_contain_text("Texts flagged: 1 (33.3%)")

    page.click("[value=propose]")
    page.uncheck("[name=letter][value='ك']")
    page.click("[value=adopt]")
    expect(page.locator("#preview mark").first).to_have_text("ك")
    page.click("[value=more]")
    expect(page.locator("[name=rule_from]")).to_have_count(3)
    assert fits_the_screen(page)
    assert study.stored("version") == 1
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog"):
        page.click(".brand", no_wait_after=True)

    page.click("[value=save]")
    expect(page.get_by_text("Saved as version 2.")).to_be_visible()
    assert study.stored("replacements") == [{"from": "می ", "to": "می\u200c", "why": ""}]


def test_the_editor_works_without_scripts_and_mirrored(phones, study):
    page = study.edit_a_new_one(phones, java_script_enabled=False, language="fa")
    page.locator("[name=rule_from]").first.fill("ك")
    page.locator("[name=rule_to]").first.fill("ک")
    page.locator("[name=rule_to]").first.press("Enter")
    expect(page.locator("#preview mark")).to_have_text("ك")
    page.click("[value=propose]")
    page.click("[value=adopt]")
    assert fits_the_screen(page)
    page.click("[value=save]")
    expect(page.locator(".rule")).to_have_count(1)
    assert fits_the_screen(page)
    assert "خ" in study.stored("alphabet")


@pytest.mark.parametrize("language", ["en", "fa"])
def test_the_report_arrives_and_a_mark_keeps_the_order_of_words(phones, study, language):
    page = study.open(phones, language=language)
    page.click("form[action$='/check/'] button")
    expect(page.locator("mark .named")).to_have_text("ZWSP")
    assert fits_the_screen(page)

    marked = page.locator(".marked", has_text="GPT-4")
    order = """(line) => {
        const places = [], walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
        for (let node; (node = walker.nextNode()); ) {
            for (let at = 0; at < node.length; at++) {
                const range = new Range();
                range.setStart(node, at);
                range.setEnd(node, at + 1);
                places.push([range.getBoundingClientRect().left, node.data[at]]);
            }
        }
        return places.sort((a, b) => a[0] - b[0]).map((place) => place[1]).join("");
    }"""
    with_mark = marked.evaluate(order)
    marked.evaluate("(line) => { line.textContent = line.textContent }")
    assert with_mark == marked.evaluate(order)
    assert with_mark.startswith(".") and "GPT-4" in with_mark
