"""Recording and labelling by ear. espeak-ng speaks into the microphone; the labels are scripted."""

import hashlib

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from tests import needs
from tests.browser.phones import all_sent, on_card, sign_in, tap_and_move_on
from tests.servers import eventually
from tests.sounds import packed, quiet, speech

SEND = ".send"


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    spoken = tmp_path_factory.mktemp("microphone") / "speech.wav"
    spoken.write_bytes(packed(speech() / 2))
    arguments = [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={spoken}",
    ]
    path = needs.chromium_path()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=arguments)
        yield browser
        browser.close()


def set_up(site, slug, people, then=""):
    """Two Zoroastrian Dari items. Returns the ids of the recording, approval and sentiment."""
    return site.python(f"""
project = make_project({slug!r})
for name in {people!r}:
    make_member(project, name, "lead" if name == "lead" else "volunteer", ["gbz"])
make_campaign(project, variety="gbz", texts=2, options=["by_ear"])
{then or 'make_campaign(project, "recording", "gbz")'}
print(*(project.campaigns.get(kind=kind).id for kind in ("recording", "approval", "sentiment")))
""").split()


def note(name, content, kind="audio/ogg"):
    return {"name": name, "mimeType": kind, "buffer": content}


def open_with_cards(page, campaign, count):
    def has_them():
        page.goto(f"/annotate/{campaign}/")
        return page.locator(".card").count() == count

    eventually(has_them)
    expect(page.locator("html.scripted")).to_be_attached()


def press_and_move_on(page, key):
    item = page.locator(".card").first.get_attribute("data-item")
    page.keyboard.press(key)
    expect(page.locator(f'.card[data-item="{item}"]')).to_have_count(0)


def test_record_approve_hear_and_label(served, phones):
    raters = {"first": "13", "second": "13", "third": "33"}
    recording, approval, sentiment = set_up(served, "ear", ["speaker", "lead", *raters])

    speaker = phones.of("speaker")
    open_with_cards(speaker, recording, 2)
    expect(on_card(speaker, SEND)).to_be_disabled()
    for _take in range(2):
        speaker.keyboard.press("r")
        speaker.wait_for_function("() => document.querySelector('meter').value > -30")
        expect(on_card(speaker, "[role=timer]")).to_have_text("1")
        speaker.keyboard.press("r")
        expect(on_card(speaker, SEND)).to_be_enabled()
    speaker.keyboard.press("p")
    expect(on_card(speaker, "[data-listen]")).to_have_attribute("aria-pressed", "true")
    press_and_move_on(speaker, "1")
    on_card(speaker, "[type=file]").set_input_files(note("a.ogg", packed(speech("Yes."), "ogg")))
    tap_and_move_on(speaker, SEND)
    all_sent(speaker)

    lead = phones.of("lead")
    open_with_cards(lead, approval, 2)
    expect(on_card(lead, "[value=approve]")).to_be_disabled()
    on_card(lead, "[data-play]").tap()
    for _clip in range(2):  # the second plays by itself
        tap_and_move_on(lead, "[value=approve]")
    all_sent(lead)
    lead.goto("/projects/ear/agreement/")

    for name, keys in raters.items():
        rater = phones.of(name, language="fa")
        open_with_cards(rater, sentiment, 2)
        assert "جمله " not in rater.locator("#deck .reading").first.inner_text()
        rater.keyboard.press("2")
        # The key in R's place, on a Persian layout.
        rater.locator(".card").first.dispatch_event("keydown", {"key": "ق", "code": "KeyR"})
        for key in keys:
            expect(on_card(rater, "[value=neutral]")).to_be_enabled()
            press_and_move_on(rater, key)
        all_sent(rater)

    # Labels [n, n, p] and [p, p, p]: 1 − (2/6) / (16/30).
    expect(lead.locator("[data-variety=gbz] [data-figure=alpha]")).to_have_text("0.375")
    stored = served.python(f"""
from annotation.models import Answer
from corpus.models import Recording
votes = Answer.objects.filter(item__campaign={sentiment})
print([(a.value["mode"], a.value["plays"], a.value["clip"] == a.item.clip_id) for a in votes])
print(sorted(Recording.objects.filter(speaker__username="speaker").values_list("container")))
""")
    assert stored.splitlines() == [str([("heard", 1, True)] * 6), "[('ogg',), ('webm',)]"]


def test_a_take_whose_upload_fails_stays_on_the_device(served, phones):
    recording, *_ = set_up(served, "patient", ["patient"])
    page, sound = phones.of("patient", service_workers="block"), packed(speech(), "ogg")
    open_with_cards(page, recording, 2)
    page.route("**/api/v1/answers/", lambda route: route.abort())
    on_card(page, "[type=file]").set_input_files(note("a.ogg", sound))
    tap_and_move_on(page, SEND)
    expect(page.locator("#outbox[data-trouble]")).to_have_text("1 not sent yet")
    phone = page.context
    page.close()
    page = phone.new_page()
    page.goto("/")
    all_sent(page)
    stored = "print(make_project('patient').memberships.get().user.recordings.get().sha256)"
    assert served.python(stored) == hashlib.sha256(sound).hexdigest()


def test_faults_show_at_once_or_come_back(served, phones):
    recording, *_ = set_up(served, "faults", ["noisy"])
    page = phones.new()
    page.context.add_init_script(
        "delete Navigator.prototype.mediaDevices;"
        "Object.defineProperty(window, 'isSecureContext', {value: false})"
    )
    page.goto("/accounts/login/")
    sign_in(page, "noisy")
    open_with_cards(page, recording, 2)
    expect(on_card(page, "[role=alert]")).to_contain_text("only over HTTPS", use_inner_text=True)
    expect(on_card(page, "[data-record]")).to_be_hidden()
    for file, message in (
        (note("a.ogg", packed(quiet(1), "ogg")), "It is silent"),
        (note("b.ogg", packed(speech() * 12, "ogg")), "distorted"),
        (note("c.mp3", packed(np.resize(speech(), 62 * 48_000), "mp3")), "longer than 60"),
        (note("d.webm", packed(speech(), "webm")[:150]), "holds no sound"),
        (note("d.png", b"\x89PNG" * 100, "image/png"), "holds no sound"),
    ):
        on_card(page, "[type=file]").set_input_files(file)
        expect(on_card(page, "[role=alert]")).to_contain_text(message, use_inner_text=True)
        expect(on_card(page, SEND)).to_be_disabled()

    on_card(page, "[type=file]").set_input_files(note("e.ogg", b"only the server can tell" * 20))
    tap_and_move_on(page, SEND)
    all_sent(page)
    open_with_cards(page, recording, 2)
    expect(on_card(page, ".earlier")).to_contain_text("holds no sound")


def test_a_voice_note_and_a_label_go_through_with_scripts_off(served, phones):
    then = (
        'give_clips(project, "gbz"); make_text(project, variety="gbz")\n'
        "from annotation.queue.admitting import admit_to_open_campaigns as admit; admit(project.id)"
    )
    recording, _, sentiment = set_up(served, "plain", ["plain"], then)
    page = phones.of("plain", java_script_enabled=False)
    page.goto(f"/annotate/{recording}/")
    on_card(page, "[type=file]").set_input_files(note("a.m4a", packed(speech(), "m4a")))
    on_card(page, SEND).click()
    expect(page.get_by_role("heading", name="All done")).to_be_visible()

    page.goto(f"/annotate/{sentiment}/")
    expect(on_card(page, "audio")).to_be_visible()
    on_card(page, "[name=plays]").check()
    on_card(page, "[value=positive]").click()
    expect(page.locator("#answered")).to_have_text("1")
