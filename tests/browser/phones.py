from playwright.sync_api import expect

from tests import PASSWORD
from tests.servers import eventually

expect.set_options(timeout=20_000)


class Phones:
    """Browsers of a cheap phone's size, which must see no script error and call no other host."""

    def __init__(self, chromium, site):
        self.chromium, self.site = chromium, site
        self.contexts, self.faults = [], []

    def new(self, language="en", **options):
        options = {"viewport": {"width": 360, "height": 740}, "has_touch": True} | options
        context = self.chromium.new_context(base_url=self.site.url, **options)
        context.add_cookies([{"name": "django_language", "value": language, "url": self.site.url}])
        context.on("weberror", lambda event: self.faults.append(event.error.message))
        context.on("console", self._note_blocked)
        context.on("request", self._note_foreign)
        self.contexts.append(context)
        return context.new_page()

    def _note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _note_foreign(self, request):
        if not request.url.startswith((self.site.url, "data:", "blob:")):
            self.faults.append(request.url)

    def of(self, name, password=PASSWORD, **options):
        page = self.new(**options)
        page.goto("/accounts/login/")
        sign_in(page, name, password)
        return page

    def put_away(self):
        for context in self.contexts:
            context.close()
        assert self.faults == []


def sign_in(page, name, password=PASSWORD):
    page.fill("[name=login]", name)
    page.fill("[name=password]", password)
    with page.expect_navigation():
        page.press("[name=password]", "Enter")


def sentence(page):
    return page.locator(".card .sentence").first


def on_card(page, selector):
    return page.locator(".card").first.locator(selector)


def tap_and_move_on(page, selector):
    """Tap a control of the card in view, and wait for that card to go."""
    item = page.locator(".card").first.get_attribute("data-item")
    on_card(page, selector).tap()
    expect(page.locator(f'.card[data-item="{item}"]')).to_have_count(0)


def all_sent(page):
    eventually(lambda: page.evaluate("async () => !(await outbox.entries()).length"))
    expect(page.locator("#outbox")).to_have_attribute("data-state", "sent")
