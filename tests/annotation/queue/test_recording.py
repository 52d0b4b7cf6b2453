from itertools import permutations
from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotation.campaigns.opening import set_campaign_open
from annotation.models import Answer, Lease
from tests.factories import api_of, browser_of, claim, make_campaign, make_member, make_project


@pytest.fixture
def campaign(project):
    return make_campaign(project, texts=3, overlap=1)


@pytest.fixture
def item(campaign, volunteer):
    return claim(volunteer, campaign, 1)[0]


def entry(item, value=None, **fields):
    return {"id": str(uuid4()), "item": item.id, "value": value or {"label": "positive"}, **fields}


def post(client, body):
    return client.post("/api/v1/answers/", body, content_type="application/json")


def statuses(member, *entries):
    reply = post(api_of(member), {"answers": list(entries)})
    assert reply.status_code == 200
    return [result["status"] for result in reply.json()["results"]]


def test_sending_twice_stores_once(volunteer, item):
    sent = entry(item)
    assert statuses(volunteer, sent, sent) == ["stored", "duplicate"]
    assert statuses(volunteer, sent) == ["duplicate"]
    assert Answer.objects.get().value == {"label": "positive"}


def test_an_id_used_for_another_answer_is_not_acknowledged(volunteer, item):
    sent = entry(item)
    assert statuses(volunteer, sent, sent | {"value": {"label": "negative"}}) == [
        "stored",
        "rejected",
    ]


@pytest.mark.parametrize(
    "fault",
    [
        {"id": "seven"},
        {"id": None},
        {"item": 10**30},
        {"item": 987654},
        {"item": "one"},
        {"value": "positive"},
        {"value": {}},
        {"value": {"label": "happy"}},
        {"value": {"label": ["positive"]}},
        {"value": {"skip": "a\0b"}},
        {"value": {"skip": "\ud800"}},
        {"value": {"skip": "x" * 501}},
        {"value": {"skip": 5}},
        {"seconds": -1},
        {"seconds": "nan"},
        {"supersedes": "the last one"},
    ],
)
def test_a_bad_answer_gets_its_reason_and_the_rest_are_stored(volunteer, item, fault):
    reply = post(api_of(volunteer), {"answers": [entry(item) | fault, 7, entry(item)]}).json()
    assert [result["status"] for result in reply["results"]] == ["rejected", "rejected", "stored"]
    assert reply["results"][0]["reason"]
    assert Answer.objects.count() == 1


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ([], 400),
        ({"answers": {}}, 400),
        ({"answers": [{}] * 1001}, 400),
        ("{", 400),
        ("[" * 100_000, 400),
        ({"answers": ["x" * 3_000_000]}, 413),
    ],
    ids=["list", "object", "too many", "broken", "deep", "too large"],
)
def test_a_bad_batch_is_refused_with_a_reason(volunteer, body, status):
    reply = post(api_of(volunteer), body)
    assert (reply.status_code, list(reply.json())) == (status, ["detail"])


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_changes_of_mind_are_ordered_by_what_they_supersede(volunteer, item, order):
    first = entry(item, {"label": "negative"})
    second = entry(item, {"label": "neutral"}, supersedes=first["id"])
    third = entry(item, {"label": "positive"}, supersedes=second["id"])
    for index in order:
        assert statuses(volunteer, [first, second, third][index]) == ["stored"]
    assert Answer.objects.count() == 3
    assert Answer.objects.get(current=True).value == {"label": "positive"}


def test_undo_takes_the_vote_back_and_keeps_the_item(volunteer, campaign, item):
    vote = entry(item)
    statuses(volunteer, vote, entry(item, {"undo": True}, supersedes=vote["id"]))
    assert Answer.objects.get(current=True).outcome == "undone"
    assert claim(volunteer, campaign, 1) == [item]


def test_a_late_answer_is_kept_though_the_item_has_moved_on(project, volunteer, campaign, item):
    Lease.objects.update(expires=timezone.now())
    other = make_member(project)
    assert claim(other, campaign, 1) == [item]
    statuses(other, entry(item))
    set_campaign_open(campaign=campaign, is_open=False)
    assert statuses(volunteer, entry(item)) == ["stored"]
    assert item.answers.count() == 2


def test_no_one_pushes_in_on_a_full_item(project, item):
    assert statuses(make_member(project), entry(item)) == ["rejected"]


def test_other_varieties_and_projects_cannot_answer(project, campaign):
    item = campaign.items.first()
    for outsider in (make_member(project, varieties=["bqi"]), make_member(make_project("other"))):
        assert statuses(outsider, entry(item)) == ["rejected"]
    assert post(Client(), {"answers": [entry(item)]}).status_code == 401


def test_an_outbox_is_not_credited_to_whoever_signs_in_next(project, volunteer, campaign):
    batch = {"sender": str(volunteer.user.public_id), "answers": [entry(campaign.items.first())]}
    assert post(browser_of(make_member(project)), batch).status_code == 409
    assert post(browser_of(volunteer), batch).json()["results"][0]["status"] == "stored"


@pytest.mark.parametrize(("texts", "count"), [(3, 1), (300, 50)])
def test_a_batch_takes_a_fixed_number_of_queries(project, volunteer, texts, count):
    items = claim(volunteer, make_campaign(project, texts=texts), count)
    client = api_of(volunteer)
    with CaptureQueriesContext(connection) as queries:
        post(client, {"answers": [entry(item) for item in items]})
    assert Answer.objects.count() == count
    assert len(queries) == 11
