from uuid import uuid4

import pytest
from django.core.files.base import ContentFile

from annotation.campaigns.opening import set_campaign_open
from annotation.queue.recording import Submission, record_answers
from annotation.releases.starting import start_release
from corpus.audio.storing import read_stored
from corpus.audio.synthetic import hum
from corpus.corrections import replace_text
from corpus.models import Recording
from tests.factories import (
    answer,
    api_of,
    browser_of,
    claim,
    make_campaign,
    make_member,
    make_project,
    record,
    run_jobs,
)


def test_a_take_is_on_the_disk_before_its_receipt_and_a_repeat_stores_it_once(studio):
    [item] = claim(studio.speaker, studio.recording)
    take = Submission(uuid4(), item.id, {}, file=ContentFile(hum(), name="a.wav"))
    receipts = [record_answers(user=studio.speaker.user, submissions=[take]) for _ in range(2)]
    assert [receipt.status for [receipt] in receipts] == ["stored", "duplicate"]
    assert read_stored(Recording.objects.get().original) == hum()


@pytest.mark.parametrize(
    ("content", "reason"), [(None, "No recording came"), (b"", "holds no sound")]
)
def test_an_answer_without_sound_is_refused(studio, content, reason):
    [item] = claim(studio.speaker, studio.recording)
    file = None if content is None else ContentFile(content, name="a")
    [receipt] = record_answers(
        user=studio.speaker.user, submissions=[Submission(uuid4(), item.id, {}, file=file)]
    )
    assert reason in receipt.reason


def test_a_faulty_take_comes_back_to_its_speaker_with_the_reason(studio):
    studio.take(b"a shopping list")
    assert claim(studio.listener, studio.approval) == []
    assert claim(studio.listener, studio.recording) == []
    page = browser_of(studio.speaker).get(f"/annotate/{studio.recording.id}/").text
    assert "record this one again.</b> This file holds no sound" in page
    studio.take()
    assert claim(studio.speaker, studio.recording) == []
    assert len(claim(studio.listener, studio.approval)) == 1


def test_no_one_approves_their_own_voice(studio):
    studio.take()
    assert claim(studio.speaker, studio.approval) == []
    own = Submission(uuid4(), studio.approval.items.get().id, {"verdict": "approve"})
    assert record_answers(user=studio.speaker.user, submissions=[own])[0].status == "rejected"


def test_a_declined_clip_comes_back_and_its_retake_meets_the_same_listener(studio):
    studio.take()
    studio.judge("not neutral", comment="You <laughed>")
    page = browser_of(studio.speaker).get(f"/annotate/{studio.recording.id}/").text
    assert "The voice is not neutral" in page
    assert "You &lt;laughed&gt;" in page
    assert studio.listener.user.username not in page
    assert claim(studio.rater, studio.sentiment) == []
    retake = studio.clip()
    assert [item.clip_id for item in claim(studio.rater, studio.sentiment)] == [retake.id]


def test_a_listener_who_changes_their_mind_takes_the_item_back(studio):
    studio.take()
    item = studio.judge("hard to hear")
    answer(studio.listener, item, verdict="approve")
    studio.settle()
    assert claim(studio.speaker, studio.recording) == []
    assert len(claim(studio.rater, studio.sentiment)) == 1


def test_campaigns_that_were_closed_catch_up(studio):
    set_campaign_open(campaign=studio.approval, is_open=False)
    set_campaign_open(campaign=studio.sentiment, is_open=False)
    studio.take()
    set_campaign_open(campaign=studio.approval, is_open=True)
    studio.judge()
    set_campaign_open(campaign=studio.sentiment, is_open=True)
    assert len(claim(studio.rater, studio.sentiment)) == 1


def test_a_second_recording_campaign_shares_the_approval_and_asks_for_nothing_twice(studio):
    studio.clip()
    assert make_campaign(studio.project, "recording").size == 0
    assert studio.project.campaigns.filter(kind="approval").count() == 1


def test_a_clip_goes_stale_with_its_text(studio):
    clip = studio.clip()
    new = replace_text(old=studio.text, body="امروز هوا سرد است.", author=studio.listener.user)
    for campaign in (studio.recording, studio.approval, studio.sentiment):
        set_campaign_open(campaign=campaign, is_open=True)
    assert Recording.objects.get(id=clip.id).text == studio.text
    assert claim(studio.rater, studio.sentiment) == []
    assert [item.text for item in claim(studio.speaker, studio.recording)] == [new]
    page = browser_of(studio.speaker).get(f"/annotate/{studio.recording.id}/answers/").text
    assert "stale" in page


@pytest.mark.parametrize(
    ("asked", "status", "part"),
    [
        ("bytes=0-1", 206, slice(0, 2)),
        ("bytes=10-", 206, slice(10, None)),
        ("bytes=-3", 206, slice(-3, None)),
        ("bytes=5-99999999", 206, slice(5, None)),
        ("bytes=99999999-", 416, slice(0, 0)),
        ("bytes=-0", 416, slice(0, 0)),
        ("bytes=0-1,4-5", 200, slice(None)),
        ("bytes=9-2", 200, slice(None)),
    ],
)
def test_byte_ranges(studio, asked, status, part):
    clip = studio.clip()
    headers = {"Range": asked, "Accept": "audio/*", "Accept-Encoding": "gzip"}
    reply = browser_of(studio.rater).get(f"/audio/{clip.id}.mp3", headers=headers)
    assert (reply.status_code, reply.content) == (status, read_stored(clip.playable)[part])
    assert int(reply["Content-Length"]) == len(reply.content)
    assert reply["Content-Type"] == "audio/mpeg"
    assert status == 200 or reply["Content-Range"].endswith(f"/{clip.size}")


def test_who_may_hear_what(studio, coordinator, client):
    people = {
        "speaker": studio.speaker,
        "listener": studio.listener,
        "rater": studio.rater,
        "coordinator": coordinator,
        "lead": make_member(studio.project, role="lead"),
        "other lead": make_member(studio.project, role="lead", varieties=["glk"]),
        "other variety": make_member(studio.project, varieties=["glk"]),
        "other project": make_member(make_project("other"), role="coordinator"),
    }

    def let_in(address):
        assert client.get(address).status_code == 401
        return {name for name in people if api_of(people[name]).get(address).status_code == 200}

    take = studio.take()
    claim(studio.listener, studio.approval)
    assert let_in(f"/audio/{take.id}.mp3") == {"speaker", "listener", "lead", "coordinator"}
    studio.judge()
    assert let_in(f"/audio/{take.id}.mp3") == set(list(people)[:5])
    assert let_in(f"/recordings/{take.id}/original") == {"speaker"}
    assert browser_of(studio.speaker).get(f"/recordings/{take.id}/original").content == hum()

    answer(studio.speaker, studio.recording.items.get(), undo=True)
    studio.settle()
    assert let_in(f"/audio/{take.id}.mp3") == {"speaker"}
    record(studio.speaker, studio.recording.items.get())
    studio.settle()
    assert let_in(f"/audio/{take.id}.mp3") == {"speaker"}


def test_a_release_tells_nothing_of_a_voice(studio, coordinator, settings):
    clip = studio.clip()
    answer(studio.rater, claim(studio.rater, studio.sentiment)[0], label="positive", plays=1)
    start_release(project=studio.project, name="v1", started_by=coordinator.user)
    run_jobs()
    files = [path for path in (settings.MEDIA_ROOT / "releases").rglob("*") if path.is_file()]
    released = "".join(path.read_text() for path in files)
    assert '"mode": "heard"' in released
    secrets = (studio.speaker.alias, studio.listener.alias, clip.sha256, str(clip.answer_uuid))
    assert not any(secret in released for secret in (*secrets, "Ali", ".mp3", "recording"))


def test_a_take_that_the_job_crashes_on_goes_back_to_its_speaker(studio, monkeypatch):
    monkeypatch.setattr("annotation.audio.jobs.read_stored", lambda name: 1 / 0)
    assert studio.take().fault == "server"
    assert len(claim(studio.speaker, studio.recording)) == 1
