import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.browsing import listing, selections
from annotation.queue.settling import settle_project
from corpus.models import Selection, Text
from tests.factories import (
    answer,
    browser_of,
    claim,
    give_clips,
    label_all,
    make_campaign,
    make_member,
    make_project,
    make_text,
)

TEXTS = "/projects/study/texts/"


def found(member, **query):
    return [text for text, _label in browser_of(member).get(TEXTS, query).context["rows"]]


def address_of(text):
    return f"/projects/study/samples/{text.sample.key}/"


def page_of(member, text):
    return browser_of(member).get(address_of(text)).text


def act(member, action, query="", **fields):
    return browser_of(member).post(
        f"{TEXTS}selection/?{query}", {"action": action, **fields}, follow=True
    )


def downloaded(member, query=""):
    content = act(member, "download", query, all="on").content
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


@pytest.fixture
def labelled(project):
    """Three texts: positive by all, disputed, and negative by two with a third still to come."""
    texts = [make_text(project, translation="برگردان") for _ in range(3)]
    campaign = make_campaign(project)
    raters = [make_member(project) for _ in range(3)]
    label_all(raters[0], campaign, ["positive", "positive", "negative"])
    label_all(raters[1], campaign, ["positive", "neutral", "negative"])
    label_all(raters[2], campaign, ["positive", "negative", None])
    settle_project(project_id=project.id)
    return texts, raters, campaign


def test_search_ignores_joiners_spaces_marks_and_twin_letters(project, coordinator):
    stored = ["می\u200cروم كتاب", "مي روم کِتاب", "می\u200bروم کتاب"]
    for body in (*stored, "نان تازه"):
        make_text(project, body)
    for typed in ("می\u200cروم", "میروم", "مي روم", "كِتاب"):
        assert [text.body for text in found(coordinator, q=typed)] == stored


def test_search_takes_signs_as_they_are_and_finds_an_id(project, coordinator):
    share, other = make_text(project, "5% <b>"), make_text(project, "five")
    assert found(coordinator, q="%") == [share]
    assert found(coordinator, q=other.sample.key) == [other]
    assert "5% &lt;b&gt;" in browser_of(coordinator).get(TEXTS).text


def test_filters(project, coordinator, labelled):
    (agreed, disputed, waiting), raters, _campaign = labelled
    lone = make_text(project, variety="glk")
    lone.sample.source = "A Blog"
    lone.sample.save()
    assert found(coordinator, variety="glk") == found(coordinator, source="blog") == [lone]
    assert len(found(coordinator, variety=["glk", "def"])) == 4
    assert {text.variety_id for text in found(coordinator, role="translation")} == {"pes"}
    assert found(coordinator, label="negative") == [waiting]
    assert found(coordinator, state="disputed") == [disputed]
    assert found(coordinator, step="labelled") == [agreed, waiting]
    assert found(coordinator, role="original", also_in="pes") == [agreed, disputed, waiting]
    assert found(coordinator, annotator=[raters[0].alias, raters[2].alias]) == [agreed, disputed]
    assert found(coordinator, voted=["positive", "negative"]) == [disputed]
    assert found(coordinator, annotator="nobody") == []


def test_a_wrong_filter_is_named_and_finds_nothing(coordinator, labelled):
    reply = browser_of(coordinator).get(TEXTS, {"state": "lost", "page": "9" * 30})
    assert reply.context["rows"] == []
    assert "State: Select a valid choice" in reply.text


def test_paging_goes_on_past_what_is_counted(project, coordinator, monkeypatch):
    monkeypatch.setattr(listing, "PER_PAGE", 2)
    monkeypatch.setattr(listing, "COUNTED_AHEAD", 4)
    texts = [make_text(project) for _ in range(7)]
    assert "Texts: more than 4" in browser_of(coordinator).get(TEXTS).text
    assert [text for page in (1, 2, 3, 4) for text in found(coordinator, page=page)] == texts


@pytest.mark.parametrize("role", ["lead", "coordinator"])
def test_no_label_shows_on_an_item_still_open_to_the_reader(project, labelled, role):
    (agreed, disputed, waiting), _raters, campaign = labelled
    rater = make_member(project, role=role)
    for _held in range(2):
        assert found(rater, label="negative") == []
        assert found(rater, voted="negative") == [disputed]
        assert "negative" not in page_of(rater, waiting)
        assert [row["label"] for row in downloaded(rater, "variety=def")] == ["positive", "", ""]
        [item] = claim(rater, campaign)
    assert "positive" in page_of(rater, agreed)
    answer(rater, item, label="neutral")
    assert found(rater, label="negative") == [waiting]
    assert "negative" in page_of(rater, waiting)


def test_nor_does_a_verdict(project, coordinator):
    text = make_text(project)
    campaign = make_campaign(project, "validation", overlap=3)
    for _ in range(2):
        answer(make_member(project), campaign.items.get(), original="no")
    settle_project(project_id=project.id)
    lead = make_member(project, role="lead")
    assert found(coordinator, state="rejected") == [text]
    assert "Variety: No" in page_of(coordinator, text)
    assert (found(lead, state="rejected"), found(lead, state="usable")) == ([], [text])
    assert "Rejected" not in page_of(lead, text)
    assert "Variety: No" not in page_of(lead, text)


def test_each_sees_only_what_they_oversee(project, coordinator, volunteer, labelled):
    (agreed, *_others), _raters, _campaign = labelled
    own = make_text(project, "گیلکی", variety="glk", sample=agreed.sample, role="translation")
    foreign = make_text(make_project("other"), variety="glk")
    lead = make_member(project, role="lead", varieties=["glk"])
    assert found(lead) == found(coordinator, variety="glk") == [own]
    assert found(lead, variety="def") == found(lead, also_in="def") == []
    page = page_of(lead, own)
    assert own.body in page
    assert agreed.body not in page
    assert "positive" not in page
    client = browser_of(lead)
    assert client.get(address_of(_others[0])).status_code == 404
    assert client.get(address_of(foreign)).status_code == 404
    assert client.post(address_of(own), {"text": agreed.id, "body": "نه"}).status_code == 404
    act(lead, "aside", text=[agreed.id, foreign.id])
    assert not Text.objects.filter(set_aside=True).exists()
    assert act(lead, "study", all="on").status_code == 403
    for address in (TEXTS, address_of(agreed)):
        assert browser_of(volunteer).get(address).status_code == 403
    assert act(volunteer, "download", all="on").status_code == 403


def test_setting_aside_and_restoring(project, coordinator, monkeypatch):
    first, second, third = (make_text(project, body) for body in ("آب یک", "آب دو", "نان"))
    assert "Tick at least one" in act(coordinator, "aside").text
    assert "Texts set aside: 2." in act(coordinator, "aside", "q=آب", all="on").text
    assert found(coordinator, state="aside") == [first, second]
    act(coordinator, "restore", text=[first.id])
    assert found(coordinator, state="usable") == [first, third]
    monkeypatch.setattr(selections, "MOST_CHANGED", 2)
    assert "at most 2 texts" in act(coordinator, "aside", all="on").text


def test_a_download_keeps_letters_and_makes_no_formula(project, coordinator):
    for body in ("می\u200cروم\nكتاب", "=1+1"):
        make_text(project, body)
    assert [row["text"] for row in downloaded(coordinator)] == ["می\u200cروم\nكتاب", "'=1+1"]


def test_a_study_of_the_ticked_texts(project, coordinator):
    chosen, _other = make_text(project, variety="pes"), make_text(project, variety="pes")
    form = act(coordinator, "study", text=[chosen.id]).context["form"]
    fields = {field.name: field.value() for field in form if field.value()}
    browser_of(coordinator).post(
        "/projects/study/studies/new/", fields | {"name": "One", "varieties": ["glk"]}
    )
    assert list(Selection.objects.get().samples.all()) == [chosen.sample]


def test_a_correction_shows_as_a_difference_and_leaves_the_rest_stale(project, coordinator):
    text = make_text(project, "هوا سرد است")
    make_text(project, "havā", sample=text.sample, role="transliteration", made_from=text)
    give_clips(project)
    label_all(make_member(project), make_campaign(project, overlap=1), ["negative"])
    settle_project(project_id=project.id)
    client = browser_of(make_member(project, role="lead"))
    assert "Stale" not in client.get(address_of(text)).text

    refused = client.post(address_of(text), {"text": text.id, "body": "ب" * 100_000}).text
    assert "the limit is" in refused
    assert "ب" * 100_000 in refused
    page = client.post(address_of(text), {"text": text.id, "body": "هوا گرم است"}, follow=True).text
    assert "<del>سرد</del><ins>گرم</ins>" in page
    assert page.count("<audio") == 1
    # The transliteration, the clip, its approval and the label.
    assert page_of(coordinator, text).count(">Stale<") == 4
    assert found(coordinator, label="negative") == []
    late = client.post(address_of(text), {"text": text.id, "body": "هوا خنک است"}).text
    assert "corrected meanwhile" in late
    assert "هوا خنک است" in late


def test_more_texts_take_no_more_queries(project, labelled):
    (agreed, *_others), raters, campaign = labelled
    client = browser_of(make_member(project, role="coordinator"))

    def queries():
        with CaptureQueriesContext(connection) as taken:
            assert client.get(TEXTS).status_code == 200
            assert client.get(address_of(agreed)).status_code == 200
        return len(taken)

    before = queries()
    for code in ("glk", "hac", "bqi"):
        author = raters[0].user
        make_text(project, variety=code, sample=agreed.sample, role="translation", author=author)
        campaign = make_campaign(project, variety=code, texts=2)
        label_all(make_member(project, varieties=[code]), campaign, ["neutral"] * 3)
    assert queries() == before
