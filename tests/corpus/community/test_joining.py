import re

import pytest
from django.test import Client
from django.utils import timezone

from aparsin.accounts.models import User
from corpus.community.first_coordinator import setup_token
from corpus.community.members import consent_of
from corpus.community.models import Invite, Membership
from tests.factories import PASSWORD, browser_of, make_member, make_project


def invite(by, **fields):
    form = {"role": "volunteer", "varieties": ["def"], "days": 7, "max_uses": 2} | fields
    page = browser_of(by).post("/projects/study/invites/new/", form).text
    link = re.search(r"http://testserver(/join/\w+/)", page)
    return link and link.group(1)


def join(link, name="نسیم\u200cبهار", **fields):
    form = {"username": name, "password": PASSWORD, "native": ["def"], "reads": ["pes"]}
    return Client().post(link, form | fields)


def test_joining_records_role_varieties_and_each_consent(coordinator):
    page = join(invite(coordinator), consent=["text", "voice"], credit_name="not to be kept").text
    member = Membership.objects.get(user__username="نسیم\u200cبهار")
    assert (member.role, member.user.email, member.credit_name) == ("volunteer", "", "")
    assert [v.get().code for v in (member.varieties, member.native, member.reads)] == [
        "def",
        "def",
        "pes",
    ]
    assert consent_of(member) == {"text", "voice"}
    assert re.search(r'id="recovery-code"[^>]*>(\w{4}-){4}\w{4}<', page)


def test_no_consent_is_ticked_beforehand(coordinator):
    assert " checked" not in Client().get(invite(coordinator)).text


def test_only_a_post_uses_an_invite_up(coordinator):
    link = invite(coordinator, max_uses=1)
    for preview in (Client().get, Client().head, Client().get):
        assert preview(link).status_code == 200
    assert "too short" in join(link, password="short").text
    assert Invite.objects.get().uses == 0
    assert join(link).status_code == 200
    assert join(link, "second").status_code == 404
    assert not User.objects.filter(username="second").exists()


def test_an_expired_or_revoked_invite_lets_no_one_in(coordinator):
    expired = invite(coordinator)
    Invite.objects.update(expires=timezone.now())
    revoked = invite(coordinator)
    browser_of(coordinator).post(
        f"/projects/study/invites/{Invite.objects.latest('id').id}/revoke/"
    )
    assert [join(link).status_code for link in (expired, revoked)] == [404, 404]


def test_a_taken_pseudonym_is_refused_in_any_case(coordinator):
    assert "is taken" in join(invite(coordinator), "COORDINATOR").text


def test_an_invite_without_varieties_gives_people_their_own(coordinator):
    link = invite(coordinator, varieties=[])
    assert "required" in join(link, "a", native=[]).text
    assert not User.objects.filter(username="a").exists()
    join(link, "a", native=["bqi"])
    assert Membership.objects.get(user__username="a").varieties.get().code == "bqi"


def test_someone_with_an_account_joins_with_it_but_only_once(coordinator):
    link, guest = invite(coordinator), make_member(make_project("other"))
    for _ in range(2):
        browser_of(guest).post(link, {"consent": ["text"]})
    assert (guest.user.memberships.count(), Invite.objects.get().uses) == (2, 1)


@pytest.mark.parametrize(
    "beyond", [{"role": "coordinator"}, {"role": "lead"}, {"varieties": ["bqi"]}, {"varieties": []}]
)
def test_a_lead_invites_only_volunteers_for_their_own_varieties(project, beyond):
    lead = make_member(project, role="lead")
    assert invite(lead, **beyond) is None
    assert invite(lead)


def test_the_setup_link_makes_one_coordinator_and_then_stops(db):
    link = f"/setup/{setup_token()}/"
    assert Client().get("/setup/guess/").status_code == 404
    form = {"username": "first", "password": PASSWORD, "project_name": "زبان ما"}
    assert Client().post(link, form).status_code == 200
    member = Membership.objects.get()
    assert (member.role, member.project.name) == ("coordinator", "زبان ما")
    assert Client().post(link, form | {"username": "second"}).status_code == 404


def test_the_first_coordinator_takes_over_what_was_imported(project):
    Client().post(f"/setup/{setup_token()}/", {"username": "first", "password": PASSWORD})
    assert Membership.objects.get().project == project
