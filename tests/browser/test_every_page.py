"""Every page of the demo, found by following links, so that a new page is checked unasked."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.urls import Resolver404, resolve
from playwright.sync_api import Error

from corpus.orthographies.starting_points import starting_points
from tests import servers

SIZES = {"phone": {"width": 360, "height": 740}, "desktop": {"width": 1280, "height": 800}}
EVERY_LOOK = {"phone": ["light", "dark"], "desktop": ["light", "dark"]}
# Between them, the two languages have each size and each scheme.
SOME_LOOKS = {"en": {"desktop": ["dark"]}, "fa": {"phone": ["light"]}}
INSPECTING = Path(__file__).with_name("inspecting.js").read_text()
# Swagger UI and Django's admin draw their own pages.
NOT_OUR_PAGES = ("/api/", "/admin/", "/static/")
MISSING = "/no-such-page/"
# Names of formats and standards, which Persian writes in Latin letters too, and the demo's names.
IN_LATIN = re.compile(
    r"\b(API|REST|CSV|TSV|XLSX|ODS|ZIP|QR|IP|MIT|ISO 639-3|Markdown|ZWNJ|SPACE|U\+[0-9A-F]{4}"
    r"|Enter|https|41\.ogg|Ogg|M4A|WebM|MP3|AMR|WAV|sdh-kalhori"
    r"|v\d\.\d|Demo|(demo|simulated)-\w+|SVG|LaTeX|Natural Earth)\b|"
    + "|".join(re.escape(point.name["en"]) for point in starting_points().values())
)
MAKE_INVITE = """
from corpus.community.invites import create_invite
from corpus.community.models import Membership
by = Membership.objects.get(user__username="demo-coordinator")
print(create_invite(by=by, role="volunteer", varieties=[], days=1, max_uses=1))
"""


@pytest.fixture(scope="module")
def served(chromium, tmp_path_factory):
    with servers.new_site(tmp_path_factory.mktemp("demo")) as site:
        site.serve("--demo")
        servers.eventually(lambda: "demo-volunteer" in site.log)
        yield site


@pytest.fixture(scope="module")
def invite_link(served):
    return f"/join/{served.python(MAKE_INVITE)}/"


def signed_in(phones, name, language):
    password = re.search(rf"{name}\b.* (\S+)$", phones.site.log, re.MULTILINE).group(1)
    return phones.of(name, password, language=language)


def kind_of_page(path):
    """One page stands for all of its URL name, but each campaign's workbench for itself."""
    try:
        match = resolve(path)
    except Resolver404:
        return "404"
    if match.url_name == "workbench":
        return f"workbench-{match.kwargs['campaign_id']}"
    return match.view_name


class Sweep:
    def __init__(self, page, site, language, seen=()):
        self.page, self.site, self.language = page, site, language
        self.seen, self.faults, self.path = set(seen), [], ""
        page.on("console", self._note_error)

    def _note_error(self, message):
        if message.type == "error" and not message.location["url"].endswith(MISSING):
            self.note([f"console: {message.text}"])

    def note(self, faults, *look):
        self.faults += [f"{self.path} {' '.join(look)}: {fault}" for fault in faults]

    def follow(self, addresses, looks):
        addresses = [self.site.url + address for address in addresses]
        for address in addresses:
            self.path = urlsplit(address).path
            if not address.startswith(self.site.url) or self.path.startswith(NOT_OUR_PAGES):
                continue
            kind = kind_of_page(self.path)
            if kind in self.seen or not self._open(address):
                continue
            self.seen.add(kind)
            addresses += self.page.evaluate("inspect.links()")
            self._check(kind, looks)

    def _open(self, address):
        try:
            reply = self.page.goto(address)
        except Error as error:
            if "Download is starting" not in error.message:
                raise
            return False
        if reply and reply.status != (404 if self.path == MISSING else 200):
            self.note([f"status {reply.status}"])
        self.page.wait_for_selector(".htmx-request", state="detached")
        self.page.evaluate(f"() => {{ {AXE_SCRIPT}\n{INSPECTING} }}")
        self.page.evaluate("async () => { await document.fonts.ready }")
        return True

    def _check(self, kind, looks):
        page = self.page
        if not page.locator("button[name=language]").count():
            self.note(["the language cannot be switched"])
        if self.language == "fa":
            self.note(
                f"not Persian: {text[:80]}"
                for text in set(page.evaluate("inspect.wording()"))
                if re.search("[A-Za-z]{3}|[0-9]", IN_LATIN.sub("", text))
            )
        page.evaluate("inspect.unfold(true)")
        for size, viewport in SIZES.items():
            page.set_viewport_size(viewport)
            if pixels := page.evaluate("inspect.overflow()"):
                self.note([f"scrolls sideways by {pixels} px"], size)
        for size, schemes in looks.items():
            page.set_viewport_size(SIZES[size])
            # A phone has the page as it opens. A desktop has room to unfold all of it.
            page.evaluate("open => inspect.unfold(open)", size == "desktop")
            for scheme in schemes:
                page.emulate_media(color_scheme=scheme)
                self._photograph(f"{kind}-{self.language}-{size}-{scheme}")
                rules = {} if scheme == schemes[0] else {"runOnly": ["color-contrast"]}
                self.note(page.evaluate("rules => inspect.barriers(rules)", rules), size, scheme)
            for _ in range(page.evaluate("inspect.watchTab()")):
                page.keyboard.down("Tab")
            page.keyboard.up("Tab")
            self.note(page.evaluate("inspect.tabFaults()"), size)

    def _photograph(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)


@pytest.mark.parametrize("language", ["en", "fa"])
def test_signed_out_pages(phones, invite_link, language):
    sweep = Sweep(phones.new(language), phones.site, language, seen={"home"})
    sweep.follow(["/accounts/login/", invite_link, MISSING], EVERY_LOOK)
    assert not sweep.faults, "\n".join(sweep.faults)
    assert sweep.seen >= {"account_login", "recover", "join", "404"}


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "fa"])
def test_pages_of_a_volunteer_and_of_a_coordinator(phones, language):
    volunteer = Sweep(signed_in(phones, "demo-volunteer", language), phones.site, language)
    volunteer.follow(["/"], EVERY_LOOK)
    # These show a coordinator links that a volunteer lacks.
    shared = volunteer.seen - {"home", "orthographies", "orthography"}
    page = signed_in(phones, "demo-coordinator", language)
    coordinator = Sweep(page, phones.site, language, seen=shared)
    coordinator.follow(["/"], SOME_LOOKS[language])

    faults = volunteer.faults + coordinator.faults
    assert not faults, "\n".join(faults)
    assert volunteer.seen >= {"own-answers", "revisit", "outbox", "profile", "account"}
    assert sum(kind.startswith("workbench") for kind in volunteer.seen) >= 4
    assert coordinator.seen >= {"agreement", "edit-orthography", "people", "import", "release"}


def test_the_sweep_finds_each_kind_of_fault(phones):
    faulty = """<html lang="fa"><title>صفحه</title><p style="width: 2000px; color: #eee">Save</p>
        <a href="#" tabindex="-1">یک</a><button style="outline: none">دو</button>
        <script>console.error("broken")</script>"""
    page = phones.new("fa")
    html = "text/html; charset=utf-8"
    page.route("**/faulty/", lambda route: route.fulfill(body=faulty, content_type=html))
    sweep = Sweep(page, phones.site, "fa")
    sweep.follow(["/faulty/"], SOME_LOOKS["fa"])
    signs = ["console", "switched", "not Persian", "sideways", "contrast", "reach", "visible focus"]
    assert [sign for sign in signs if sign not in "".join(sweep.faults)] == []
