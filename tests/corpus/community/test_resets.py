import logging
import re

import pytest
from django.test import Client
from django.utils import timezone

from aparsin.accounts.users import replace_password
from aparsin.web.logs import HideSecretPaths
from corpus.community.members import add_member, set_role
from corpus.community.models import ResetLink
from tests import PASSWORD
from tests.factories import api_of, browser_of, make_member, make_project

NEW = {"password": "a new and longer phrase"}


def link_for(member, by, password=PASSWORD):
    page = f"/projects/study/people/{member.id}/reset-link/"
    found = re.search(r"/reset/\w+/", browser_of(by).post(page, {"password": password}).text)
    return found and found.group()


@pytest.fixture
def lead(project):
    return make_member(project, role="lead")


def test_a_link_works_once_and_ends_sessions_and_tokens(project, lead, volunteer, client):
    phone, api = browser_of(volunteer), api_of(volunteer)
    assert f"{volunteer.id}/reset-link/" in browser_of(lead).get("/projects/study/people/").text
    assert not link_for(volunteer, lead, password="wrong")
    link = link_for(volunteer, lead)
    assert client.get(link).status_code == 200
    assert "recovery-code" in client.post(link, NEW).text
    assert Client().post(link, NEW).status_code == 404
    assert phone.get("/").status_code == 302
    assert api.get("/api/v1/projects/study/releases/").status_code == 401
    assert Client().login(username="volunteer", **NEW)
    assert [action.by for action in project.actions.order_by("id")] == [lead.user, volunteer.user]

    record = logging.makeLogRecord({"msg": f"Internal Server Error: {link}"})
    HideSecretPaths().filter(record)
    assert record.getMessage().endswith("/reset/…/")


@pytest.mark.parametrize(
    ("giver", "role", "variety", "allowed"),
    [
        ("volunteer", "volunteer", "def", False),
        ("lead", "volunteer", "glk", False),
        ("lead", "lead", "def", False),
        ("lead", "coordinator", "def", False),
        ("coordinator", "lead", "glk", True),
        ("coordinator", "coordinator", "def", False),
    ],
)
def test_only_for_someone_with_fewer_rights(project, giver, role, variety, allowed):
    member = make_member(project, role=role, varieties=[variety])
    assert bool(link_for(member, make_member(project, role=giver))) == allowed


def test_never_for_an_operator_or_into_a_project_where_the_giver_has_no_standing(
    coordinator, volunteer, lead
):
    elsewhere = make_project("elsewhere")
    add_member(project=elsewhere, user=volunteer.user, role="volunteer")
    assert not link_for(volunteer, coordinator)
    add_member(project=elsewhere, user=coordinator.user, role="coordinator")
    assert link_for(volunteer, coordinator)
    lead.user.is_operator = True
    lead.user.save()
    assert not link_for(lead, coordinator)


@pytest.mark.parametrize(
    "change",
    [
        lambda member, lead: set_role(member=member, role="lead"),
        lambda member, lead: set_role(member=lead, role="volunteer"),
        lambda member, lead: replace_password(user=member.user, password="remembered it"),
        lambda member, lead: ResetLink.objects.update(expires=timezone.now()),
        link_for,
    ],
)
def test_a_link_ends_when_things_change(lead, volunteer, client, change):
    link = link_for(volunteer, lead)
    change(volunteer, lead)
    assert client.post(link, NEW).status_code == 404
