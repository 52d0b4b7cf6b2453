from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotation.campaigns.opening import edit_campaign, set_campaign_open
from annotation.models import Lease
from annotation.queue.claiming import claim_items
from tests.factories import answer, api_of, browser_of, claim, make_campaign, make_member, make_text


def claim_over_rest(member, campaign, **body):
    path = f"/api/v1/campaigns/{campaign.id}/claim/"
    return api_of(member).post(path, body, content_type="application/json")


def leave(member):
    Lease.objects.filter(user=member.user).update(expires=timezone.now() - timedelta(seconds=1))


def test_a_claim_hands_back_what_is_held_before_anything_new(project, volunteer):
    campaign = make_campaign(project, texts=5)
    first = claim(volunteer, campaign, 2)
    assert claim(volunteer, campaign, 3)[:2] == first
    assert Lease.objects.count() == 3


def test_items_on_the_device_do_not_come_again(project, volunteer):
    campaign = make_campaign(project, texts=4)
    have = [item.id for item in claim(volunteer, campaign, 2)]
    more = claim_over_rest(volunteer, campaign, count=25, besides=have).json()
    assert len(more["items"]) == 2
    assert not {item["id"] for item in more["items"]} & set(have)


def test_ten_claim_one_item_and_a_holder_leaves(project):
    campaign = make_campaign(project, texts=1, overlap=3)
    people = [make_member(project) for _ in range(10)]
    replies = [claim_over_rest(person, campaign).json() for person in people]
    assert [len(reply["items"]) for reply in replies] == [1] * 3 + [0] * 7
    assert {reply["status"] for reply in replies[3:]} == {"reserved"}
    page = browser_of(people[9]).get(f"/annotate/{campaign.id}/").text
    assert '<div data-when="reserved">' in page
    assert '<div data-when="done" hidden>' in page

    leave(people[0])
    [item] = claim(people[5], campaign)
    assert claim(people[6], campaign) == []
    for holder in (people[1], people[2], people[5]):
        answer(holder, item, label="neutral")
    assert claim_over_rest(people[6], campaign).json() == {"items": [], "status": "done"}


def test_a_skipped_slot_reaches_someone_whose_cursor_has_passed_it(project):
    campaign = make_campaign(project, texts=50, overlap=3)
    first, second, skipper, fourth = (make_member(project) for _ in range(4))
    [item] = claim(first, campaign, 1)
    answer(first, item, label="positive")
    answer(second, claim(second, campaign, 1)[0], label="positive")
    claim(skipper, campaign, 1)
    [ahead] = claim(fourth, campaign, 1)
    answer(fourth, ahead, label="neutral")

    answer(skipper, item, skip="not understood")
    assert item.leases.filter(state="answered").count() == 2
    assert item not in claim(skipper, campaign)
    assert claim(fourth, campaign, 1) == [item], "it should not wait behind the other 48"


def test_someone_who_let_a_lease_expire_gets_the_item_again(project, volunteer):
    campaign = make_campaign(project, texts=3, overlap=3)
    items = claim(volunteer, campaign)
    leave(volunteer)
    claim(make_member(project), campaign)
    assert not Lease.objects.filter(user=volunteer.user, state="held").exists()
    assert claim(volunteer, campaign) == items


@pytest.mark.parametrize(("options", "count"), [([], 0), (["allow_own_texts"], 1)])
def test_people_get_their_own_texts_only_if_the_campaign_allows(project, volunteer, options, count):
    make_text(project, author=volunteer.user)
    assert len(claim(volunteer, make_campaign(project, options=options))) == count


def test_a_closed_campaign_hands_out_nothing(project, volunteer):
    campaign = make_campaign(project, texts=1)
    set_campaign_open(campaign=campaign, is_open=False)
    assert claim_over_rest(volunteer, campaign).json() == {"items": [], "status": "closed"}


def test_a_higher_overlap_opens_finished_items_again(project, volunteer):
    campaign = make_campaign(project, texts=1, overlap=1)
    answer(volunteer, claim(volunteer, campaign)[0], label="neutral")
    late = make_member(project)
    assert claim(late, campaign) == []
    edit_campaign(campaign=campaign, overlap=2, guidelines="")
    assert len(claim(late, campaign)) == 1


@pytest.mark.parametrize("count", [0, -1, 1001, "many"])
def test_a_count_out_of_range_is_refused(project, volunteer, count):
    assert claim_over_rest(volunteer, make_campaign(project), count=count).status_code == 400


@pytest.mark.parametrize(("texts", "count"), [(5, 2), (300, 100)])
def test_a_claim_takes_a_fixed_number_of_queries(project, volunteer, texts, count):
    campaign = make_campaign(project, texts=texts)
    client = api_of(volunteer)
    with CaptureQueriesContext(connection) as queries:
        reply = client.post(
            f"/api/v1/campaigns/{campaign.id}/claim/",
            {"count": count},
            content_type="application/json",
        )
    assert len(reply.json()["items"]) == count
    assert len(queries) == 20


STEPS = st.tuples(st.integers(0, 3), st.sampled_from(["claim", "label", "skip", "undo", "leave"]))


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(steps=st.lists(STEPS, max_size=25))
def test_whatever_happens_no_slot_is_lost_or_given_twice(project, steps):
    project.texts.all().update(current=False)
    campaign = make_campaign(project, texts=4, overlap=2)
    people = [make_member(project) for _ in range(4)]
    last = {}
    for who, step in steps:
        person = people[who]
        if step == "leave":
            leave(person)
        elif step == "undo" and who in last:
            answer(person, last.pop(who), undo=True)
        elif (items := claim(person, campaign, 2)) and step in ("label", "skip"):
            last[who] = items[0]
            answer(person, items[0], **{step: "neutral"})
        for item in campaign.items.all():
            assert item.leases.filter(state__in=Lease.FILLING).count() + item.open_slots == 2

    for person in [*people, make_member(project), make_member(project), *people]:
        for item in claim_items(campaign_id=campaign.id, user=person.user, count=9).items:
            answer(person, item, label="neutral")
    assert [i.leases.filter(state="answered").count() for i in campaign.items.all()] == [2] * 4
