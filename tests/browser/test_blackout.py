import json
import shutil
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests import needs
from tests.browser.phones import all_sent, on_card, sentence, sign_in, tap_and_move_on

ITEMS = 200
SET_UP = f"""
from annotation.queue.settling import settle_project
from corpus.models import Recording
project = make_project("blackout")
texts = [make_text(project)]
recording = make_campaign(project, "recording")
record(make_member(project), recording.items.get())
run_jobs()
while not Recording.objects.exclude(playable="").exists():
    pass  # the server's own runner took the job
settle_project(project_id=project.id)
take = Recording.objects.values().get()
Recording.objects.update(standing="approved")
for _ in range({ITEMS - 1}):
    copy = {{"id": None, "answer_uuid": uuid4(), "text_id": make_text(project).id}}
    Recording.objects.create(**take | copy | {{"standing": "approved"}})
project.campaigns.update(state="closed")
for name, role in (("rater", "volunteer"), ("lead", "lead")):
    make_member(project, name, role=role)
print(make_campaign(project, options=["by_ear"]).id)
"""
WEEKS_PASS = """
from annotation.models import Lease
from django.contrib.sessions.models import Session
from django.utils import timezone
Session.objects.update(expire_date=timezone.now())
Lease.objects.filter(user__username="rater").update(state="held", expires=timezone.now())
project = make_project("blackout")
claim(make_member(project), project.campaigns.get(kind="sentiment"))
assert not Lease.objects.filter(user__username="rater").exclude(state="expired")
"""
THEIR_ANSWERS = "Answer.objects.filter(user__username='rater')"
STORED = f"import json; print(json.dumps(list({THEIR_ANSWERS}.values_list('item', 'value'))))"
HEAR_AND_LABEL = """async (count) => {
    const next = (on, name) => new Promise((go) => on.addEventListener(name, go, { once: true }));
    for (let done = 0; done < count; done++) {
        if (!document.querySelector(".card")) await next(document, "card:shown");
        const card = document.querySelector(".card"), audio = card.querySelector("audio");
        card.querySelector("[data-play]").click();
        audio.playbackRate = 16;
        await next(audio, "ended");
        card.querySelector("[value=positive]").click();
        await next(card, "card:saved");
        await new Promise((go) => setTimeout(go));
    }
}"""
FETCH_RANGE = """async (range) => {
    const reply = await fetch(document.querySelector("audio").src, { headers: { Range: range } });
    return [reply.status, (await reply.arrayBuffer()).byteLength];
}"""


@pytest.fixture
def switch_on(chromium, served, tmp_path):
    """A phone whose storage outlives its browser."""

    @contextmanager
    def switched_on(name):
        phone = chromium.browser_type.launch_persistent_context(
            tmp_path / name,
            executable_path=needs.chromium_path(),
            base_url=served.url,
            viewport={"width": 360, "height": 740},
            args=["--autoplay-policy=no-user-gesture-required"],
        )
        try:
            yield phone.pages[0]
        finally:
            phone.close()

    return switched_on


def take_offline(page, count):
    page.get_by_role("link", name="Take work offline").click()
    page.get_by_label(f"{count}, about").check()
    page.get_by_role("button", name="Download").click()
    expect(page.get_by_role("status")).to_contain_text(f"device: {count}", timeout=90_000)


def upgrade(site, folder):
    """Have the server start next from a copy of the product with other scripts and styles."""
    for part in ("aparsin", "corpus", "annotation", "templates", "static"):
        shutil.copytree(needs.ROOT / part, folder / part)
    for file in [*folder.glob("static/js/*"), *folder.glob("static/css/*")]:
        file.write_text(file.read_text() + f"\n/* {folder} */\n")
    site.command = [sys.executable, shutil.copy(needs.ROOT / "manage.py", folder)]


@pytest.mark.slow
def test_two_hundred_answers_outlast_a_blackout(served, switch_on, phones, tmp_path):
    served.python(SET_UP)
    with switch_on("phone") as page:
        page.goto("/")
        sign_in(page, "rater")
        take_offline(page, ITEMS)
    served.stop()

    with switch_on("phone") as page:
        page.goto("/")
        page.get_by_role("link", name="Continue").click()
        expect(on_card(page, "[data-play]")).to_be_visible()
        assert page.evaluate(FETCH_RANGE, "bytes=0-1") == [206, 2]
        assert page.evaluate(FETCH_RANGE, "bytes=9999999-") == [416, 0]
        page.evaluate(HEAR_AND_LABEL, 7)
        page.reload()
        expect(on_card(page, "[data-play]")).to_be_visible()
        page.evaluate(HEAR_AND_LABEL, ITEMS - 7)
        expect(page.get_by_text("No connection")).to_be_visible()
        page.get_by_role("link", name=f"{ITEMS} not sent yet").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Save them as a file").click()
        download.value.save_as(tmp_path / "answers.json")

    def each_is_stored_once():
        answers = json.loads(served.python(STORED))
        assert len(answers) == len({item for item, _ in answers}) == ITEMS
        assert {value["mode"] for _, value in answers} == {"heard"}

    served.python(WEEKS_PASS)
    upgrade(served, tmp_path / "later")
    served.serve()
    with switch_on("phone") as page:
        page.goto("/")
        sign_in(page, "rater")
        all_sent(page)
    each_is_stored_once()

    # Again, as if the phone had never come back and only its file had.
    served.python(f"{THEIR_ANSWERS}.delete()\n{WEEKS_PASS}")
    lead = phones.of("lead")
    lead.goto("/outbox/upload/")
    for outcome in (f"Stored: {ITEMS}. Here already: 0.", f"Stored: 0. Here already: {ITEMS}."):
        lead.locator("[type=file]").set_input_files(tmp_path / "answers.json")
        lead.get_by_role("button", name="Upload").click()
        expect(lead.get_by_role("status")).to_contain_text(outcome)
    each_is_stored_once()


def test_a_pack_of_translations_opens_after_an_upgrade_and_a_wipe_leaves_nothing(
    served, switch_on, tmp_path
):
    served.python("""
project = make_project("writing")
make_member(project, "writer", varieties=["pes"], reads=["eng"])
for body in ("Why?", "Where?"):
    make_text(project, body, variety="eng")
make_campaign(project, "translation", variety="pes")
""")
    with switch_on("writer") as page:
        page.goto("/")
        sign_in(page, "writer")
        take_offline(page, 2)
        served.stop()
        upgrade(served, tmp_path / "later")
        served.serve()
        page.goto("/")
        page.evaluate("device.ready")
        served.stop()

        page.goto("/")
        page.get_by_role("link", name="Continue").click()
        expect(sentence(page)).to_have_text("Why?")
        on_card(page, "[name=text]").fill("چرا")
        on_card(page, "[data-key='\u200c']").click()
        on_card(page, ".controls .save").click()
        expect(sentence(page)).to_have_text("Where?")
        on_card(page, "[name=text]").fill("کج")

        page.get_by_role("link", name="1 not sent yet").click()
        questions = []
        page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.accept()))
        with page.expect_event("requestfailed", lambda request: request.is_navigation_request()):
            page.get_by_role("button", name="Wipe this device").click()
        assert "lost for good: 1" in questions[0]
        served.serve()
        page.goto("/")
        expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
        left = "async () => [await caches.keys(), await indexedDB.databases(), {...localStorage}]"
        assert page.evaluate(left) == [[], [], {}]


def test_signing_out_warns_of_unsent_work_and_elders_answer_apart(served, phones):
    served.python("""
project = make_project("elders")
make_member(project, "helper", role="lead")
make_campaign(project, texts=1)
""")
    page = phones.of("helper", service_workers="block")
    page.route("**/api/v1/answers/", lambda route: route.abort())
    page.get_by_role("link", name="Assist someone").tap()
    for name, label in (("elder one", "negative"), ("elder two", "positive")):
        page.get_by_role("link", name="Add a person").tap()
        page.get_by_label("Pseudonym").fill(name)
        page.locator("[name=native][value=def]").check()
        page.get_by_role("button", name="Save").tap()
        page.locator("li", has_text=name).get_by_role("link", name="Sentiment").tap()
        expect(page.locator("html.scripted")).to_be_attached()
        tap_and_move_on(page, f"[value={label}]")
        page.get_by_role("link", name="Someone else").tap()

    page.goto("/accounts/logout/")
    page.get_by_role("link", name="See them").tap()
    expect(page.locator("#entries li")).to_have_count(2)
    expect(page.locator("#entries")).not_to_contain_text("negative")
    page.unroute_all()
    all_sent(page)
    assert (
        served.python("""
from annotation.models import Answer
answers = Answer.objects.filter(helper__username="helper").order_by("id")
print(*answers.values_list("user__username"))
""")
        == "('elder one',) ('elder two',)"
    )
