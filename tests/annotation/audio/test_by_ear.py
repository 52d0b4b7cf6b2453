from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.campaigns.opening import set_campaign_open
from annotation.models import Answer, Campaign
from annotation.queue.claiming import claim_items
from annotation.queue.recording import Submission, record_answers
from corpus.models import Recording
from tests.factories import (
    answer,
    api_of,
    browser_of,
    claim,
    give_clips,
    make_campaign,
    make_member,
    make_text,
)


def claim_by_api(member, campaign, count=25):
    address = f"/api/v1/campaigns/{campaign.id}/claim/"
    return api_of(member).post(address, {"count": count}, "application/json").json()


def send(member, item, helper=None, **value):
    """The stored value, or the reason for refusing it. A repeat must be harmless."""
    sent = [Submission(uuid4(), item.id, value)]
    first, again = (record_answers(user=member.user, submissions=sent, helper=helper) for _ in "12")
    if first[0].reason:
        return first[0].reason
    assert again[0].status == "duplicate"
    return Answer.objects.get(uuid=sent[0].id).value


def test_an_item_waits_for_its_clip_and_then_reaches_those_who_went_past_it(studio):
    assert claim_by_api(studio.rater, studio.sentiment) == {"items": [], "status": "waiting"}
    page = browser_of(studio.rater).get(f"/annotate/{studio.sentiment.id}/").text
    assert '<div data-when="waiting"><h2>' in page
    assert '<div data-when="done" hidden>' in page
    clip = studio.clip()
    [item] = claim_by_api(studio.rater, studio.sentiment)["items"]
    address = f"/audio/{clip.id}.mp3"
    assert item["clip"] == {"id": clip.id, "url": address, "seconds": 1, "bytes": clip.size}


@pytest.mark.parametrize("shown", [False, True])
def test_a_hidden_text_is_in_no_page_and_no_reply(studio_with, shown):
    studio = studio_with("by_ear", *["show_text"] * shown)
    studio.clip()
    assert claim_by_api(studio.rater, studio.sentiment)["items"][0]["text"] == (
        studio.text.body if shown else None
    )
    browser, bench = browser_of(studio.rater), f"/annotate/{studio.sentiment.id}/"
    pages = [browser.get(bench), browser.post(f"{bench}cards/")]
    item = studio.sentiment.items.get()
    answer(studio.rater, item, label="neutral", plays=1)
    pages += [browser.get(f"{bench}answers/"), browser.get(f"{bench}items/{item.id}/")]
    assert [studio.text.body in page.text for page in pages] == [shown] * 4


def test_an_answer_needs_a_play_and_records_it(studio):
    clip = studio.clip()
    [item] = claim(studio.rater, studio.sentiment)
    assert "Listen to the whole clip" in send(studio.rater, item, label="neutral")
    assert "Listen to the whole clip" in send(studio.rater, item, label="neutral", mode="read")
    assert "whole number" in send(studio.rater, item, label="neutral", plays=-1)
    other = Recording.objects.create(
        text=make_text(studio.project), speaker=clip.speaker, answer_uuid=uuid4()
    )
    assert "no such clip" in send(studio.rater, item, label="neutral", plays=1, clip=other.id)
    erased = send(studio.rater, item, label="neutral", plays=1, clip=other.id + 1)
    assert (erased["clip"], erased["mode"]) == (None, "heard")
    heard = send(studio.rater, item, label="neutral", plays="2", clip=str(clip.id))
    assert heard == {"label": "neutral", "clip": clip.id, "plays": 2, "mode": "heard"}


def test_a_shown_text_may_be_read_where_the_clip_will_not_play(studio_with):
    studio = studio_with("by_ear", "show_text")
    studio.clip()
    [item] = claim(studio.rater, studio.sentiment)
    assert send(studio.rater, item, label="neutral")["mode"] == "read"


def test_reading_aloud_needs_no_clip(studio):
    lead, elder = make_member(studio.project, role="lead"), make_member(studio.project)
    elder.assisted = True
    elder.save()
    claimed = claim_items(campaign_id=studio.sentiment.id, user=elder.user, count=5, assisted=True)
    said = send(elder, claimed.items[0], helper=lead.user, label="negative")
    assert said == {"label": "negative", "clip": None, "plays": 0, "mode": "read aloud"}


def test_a_retake_does_not_displace_the_clip_that_raters_have_heard(studio):
    first = studio.clip()
    answer(studio.rater, claim(studio.rater, studio.sentiment)[0], label="neutral", plays=1)
    studio.clip()
    later = make_member(studio.project)
    assert claim(later, studio.sentiment)[0].clip_id == first.id
    assert browser_of(later).get(f"/audio/{first.id}.mp3").status_code == 200


def test_a_withdrawn_clip_leaves_its_item_waiting_and_loses_no_answer(studio):
    clip = studio.clip()
    [item] = claim(studio.rater, studio.sentiment)
    answer(studio.speaker, studio.recording.items.get(), undo=True)
    studio.settle()
    assert claim_by_api(studio.rater, studio.sentiment) == {"items": [], "status": "waiting"}
    assert send(studio.rater, item, label="neutral", plays=1, clip=clip.id)["clip"] == clip.id


def test_other_cards_offer_playback_and_plain_answers_stay_plain(studio_with):
    studio = studio_with()
    bench = f"/annotate/{studio.sentiment.id}/"
    assert "audio" not in browser_of(studio.rater).get(bench).text.partition("</style>")[2]
    clip = studio.clip()
    tag = f'preload="none" src="/audio/{clip.id}.mp3" data-bytes="{clip.size}"'
    for campaign in (studio.sentiment, make_campaign(studio.project, "validation")):
        assert tag in browser_of(studio.rater).get(f"/annotate/{campaign.id}/").text
        assert claim_by_api(studio.rater, campaign)["items"][0]["clip"]["id"] == clip.id
    item = studio.sentiment.items.get()
    assert send(studio.rater, item, label="neutral", plays=1) == {"label": "neutral"}

    translator = make_member(studio.project, varieties=["glk"], reads=["def"])
    translation = make_campaign(studio.project, "translation", "glk")
    assert claim_by_api(translator, translation)["items"][0]["clip"] is None, "not their variety"


@pytest.mark.parametrize("options", [[], ["by_ear"]])
def test_the_number_of_queries_does_not_grow_with_the_clips(project, options):
    campaign = make_campaign(project, texts=6, options=options)
    give_clips(project)
    counts = set()
    for count in (1, 5):
        member = make_member(project)
        with CaptureQueriesContext(connection) as queries:
            items = claim_by_api(member, campaign, count)["items"]
        assert sum(bool(item["clip"]) for item in items) == count
        counts.add(len(queries))
    assert len(counts) == 1


@pytest.mark.parametrize(
    ("variety", "choice", "is_by_ear"),
    [("gbz", "oral", True), ("gbz", "off", False), ("def", "oral", False), ("def", "on", True)],
)
def test_the_form_takes_an_oral_variety_by_ear(coordinator, variety, choice, is_by_ear):
    browser, address = browser_of(coordinator), "/projects/study/campaigns/new/sentiment/"
    assert '<option value="oral" selected>' in browser.get(address).text
    browser.post(address, {"variety": variety, "overlap": 3, "by_ear": choice})
    assert Campaign.objects.get().options.get("by_ear", False) == is_by_ear


def test_the_command_stays_on_text_unless_told(project, aparsin):
    make_text(project, "si che?", variety="gbz")
    command = ("campaign", "--project", "study", "--variety", "gbz", "--task", "sentiment")
    plain, by_ear = (
        Campaign.objects.get(id=aparsin(*command, *flag)["id"]) for flag in ([], ["--by-ear"])
    )
    member = make_member(project, varieties=["gbz"])
    assert (len(claim(member, plain)), len(claim(member, by_ear))) == (1, 0)


def test_a_study_records_and_listens_in_oral_varieties(project, coordinator):
    make_text(project, variety="pes")
    form = {"name": "Ours", "varieties": ["def", "gbz"], "recording": "oral", "sentiment": "on"}
    for step in ("translation", "review", "transliteration", "recording", "sentiment"):
        form[f"{step}_overlap"] = 1
    browser_of(coordinator).post("/projects/study/studies/new/", form)
    assert {(c.variety_id, c.kind, *c.options) for c in Campaign.objects.all()} == {
        ("def", "sentiment"),
        ("gbz", "recording"),
        ("gbz", "approval"),
        ("gbz", "sentiment", "by_ear"),
    }


def test_the_coordinator_sees_how_many_wait_and_why(studio, coordinator):
    def page():
        address = f"/projects/study/campaigns/{studio.sentiment.id}/"
        return browser_of(coordinator).get(address).text

    assert "wait for an approved clip: 1." in page()
    assert "Not recorded yet: <b>1" in page()
    studio.take(b"noise")
    assert "Not usable, and to be recorded again: <b>1" in page()
    studio.take()
    assert "Recorded, and waiting for approval: <b>1" in page()
    studio.judge("other words")
    assert "Not approved, and to be recorded again: <b>1" in page()
    set_campaign_open(campaign=studio.recording, is_open=False)
    assert "Open a recording campaign" in page()
    set_campaign_open(campaign=studio.recording, is_open=True)
    studio.clip()
    assert "No sentence is waiting for a clip." in page()
