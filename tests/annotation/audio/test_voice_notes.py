import zipfile
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.audio import archives
from annotation.models import Lease
from annotation.queue.settling import settle_project
from aparsin.jobs.models import Job
from corpus.audio.storing import read_stored
from corpus.audio.synthetic import hum
from corpus.models import Recording
from tests.factories import browser_of, claim, make_campaign, make_member, run_jobs
from tests.sounds import packed, quiet, speech

PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def upload(member, campaign, content):
    browser, address = browser_of(member), f"/annotate/{campaign.id}/voice-notes/"
    reply = browser.post(address, {"archive": SimpleUploadedFile("notes.zip", content)})
    if reply.status_code != 302:
        return reply
    assert "hx-get" in browser.get(reply.url).text
    run_jobs()
    return browser.get(reply.url)


def test_notes_are_matched_by_id_and_each_gets_its_result(project, volunteer, settings):
    campaign = make_campaign(project, "recording", texts=6)
    foreign = make_campaign(project).items.first().id
    ids = list(campaign.items.order_by("id").values_list("id", flat=True))
    good = {
        f"notes/{ids[0]}.ogg": packed(speech(), "ogg"),
        f"\u200f{str(ids[1]).translate(PERSIAN_DIGITS)}.M4A": packed(speech(), "m4a"),
        f"notes\\00{ids[2]}.webm": packed(speech(), "webm"),
    }
    bad = {
        f"{ids[3]}.ogg": (packed(quiet(1), "ogg"), "silent"),
        f"{ids[4]}.wav": (hum(), "Several files"),
        f"{ids[4]}.mp3": (hum(), "Several files"),
        f"{ids[5]}-05-01 <b>.wav": (hum(), "not a sentence"),
        f"{foreign}.wav": (hum(), "No sentence of this campaign"),
    }
    litter = {f"__MACOSX/._{ids[0]}.ogg": b"x", ".DS_Store": b"x", "notes/": b""}
    archive = zipped(good | {name: content for name, (content, _) in bad.items()} | litter)

    reply = upload(volunteer, campaign, archive)
    assert "Taken: 3 · Here already: 0 · Not taken: 5" in reply.text
    assert "<b>.wav" not in reply.text
    reasons = {file["name"]: file["reason"] for file in reply.context["files"]}
    assert all(reason in reasons[name] for name, (_, reason) in bad.items())
    takes = Recording.objects.order_by("id")
    assert [take.text.items.get(campaign=campaign).id for take in takes] == ids[:3]
    assert [read_stored(take.original) for take in takes] == list(good.values())
    settle_project(project_id=project.id)
    assert project.campaigns.get(kind="approval").size == 3
    assert list((settings.MEDIA_ROOT / "uploads").iterdir()) == []

    assert "Taken: 0 · Here already: 3" in upload(volunteer, campaign, archive).text
    assert browser_of(make_member(project)).get(reply.request["PATH_INFO"]).status_code == 404


def test_the_page_lists_and_reserves_what_is_left(project, volunteer):
    campaign = make_campaign(project, "recording", texts=2)
    [taken] = claim(make_member(project), campaign, 1)
    free = campaign.items.exclude(id=taken.id).get()
    browser, address = browser_of(volunteer), f"/annotate/{campaign.id}/voice-notes/"
    assert list(browser.get(address).context["page"]) == [free]
    page = browser.post(address, {"reserve": ""}, follow=True).text
    assert all(part in page for part in (f">{free.id}</b>", free.text.body, "yours until"))
    lease = Lease.objects.get(user=volunteer.user)
    assert (lease.expires - campaign.created).days == 14
    assert "no place left" in upload(volunteer, campaign, zipped({f"{taken.id}.wav": hum()})).text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"not a zip", "not a ZIP file"),
        (zipped({}), "is empty"),
        (zipped({f"{n}.ogg": b"" for n in range(1001)}), "may hold 1,000 files"),
        (zipped({"1.wav": bytes(2**20 + 1)}), "MB once unpacked"),
    ],
    ids=["other", "empty", "many", "large"],
)
def test_a_zip_past_the_limits_is_refused_at_once(
    project, volunteer, content, message, monkeypatch
):
    monkeypatch.setattr(archives, "MAX_MEGABYTES", 1)
    assert message in upload(volunteer, make_campaign(project, "recording"), content).text
    assert not Job.objects.filter(task="voice-notes").exists()


def test_a_damaged_or_unusual_entry_is_named(project, volunteer):
    campaign = make_campaign(project, "recording", texts=1)
    files = {f"{campaign.items.get().id}.wav": hum()}
    damaged = zipped(files, zipfile.ZIP_STORED).replace(b"WAVE", b"WAVY")
    assert "is damaged" in upload(volunteer, campaign, damaged).text
    assert "Make a plain ZIP" in upload(volunteer, campaign, zipped(files, zipfile.ZIP_BZIP2)).text
