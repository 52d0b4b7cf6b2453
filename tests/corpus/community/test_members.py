import pytest
from django.core.management import CommandError
from django.test import Client

from aparsin.accounts.models import User
from corpus.community.members import consent_of, imported_person
from corpus.community.models import Membership
from corpus.models import Variety
from tests.factories import browser_of, make_member, make_project

DESK_PAGES = ["", "people/", "invites/new/", "agreement/"]
COORDINATOR_PAGES = ["settings/", "import/", "releases/", "campaigns/new/sentiment/"]


@pytest.mark.parametrize("page", DESK_PAGES + COORDINATOR_PAGES)
def test_each_page_is_open_to_its_roles_alone(project, coordinator, volunteer, page):
    stranger = make_member(make_project("other"), role="coordinator")
    people = [coordinator, make_member(project, role="lead"), volunteer, stranger]
    statuses = [browser_of(person).get(f"/projects/study/{page}").status_code for person in people]
    assert statuses == [200, 200 if page in DESK_PAGES else 403, 403, 404]
    assert Client().get(f"/projects/study/{page}").url.startswith("/accounts/login/")


def test_a_lead_sees_only_the_people_of_their_varieties(project, volunteer):
    make_member(project, "elsewhere", varieties=["bqi"])
    page = browser_of(make_member(project, role="lead")).get("/projects/study/people/").text
    assert "<bdi>volunteer</bdi>" in page
    assert "elsewhere" not in page


def test_the_last_coordinator_cannot_step_down(coordinator):
    page = browser_of(coordinator).post(
        f"/projects/study/people/{coordinator.id}/", {"role": "lead"}
    )
    assert "needs a coordinator" in page.text


def test_withdrawn_consent_stays_on_record(volunteer):
    browser_of(volunteer).post("/projects/study/me/", {"consent": ["voice"]})
    assert consent_of(volunteer) == {"voice"}
    assert volunteer.consents.get(scope="text").withdrawn


def test_an_imported_person_cannot_sign_in_and_is_never_named(project):
    person = imported_person(project=project, scope="sheet glk", name="Vol_1")
    assert person == imported_person(project=project, scope="sheet glk", name="Vol_1")
    assert person != imported_person(project=project, scope="sheet sdh", name="Vol_1")
    assert not (person.user.is_active or person.user.has_usable_password())
    assert consent_of(person) == {"text", "models"}


def test_adduser_gives_a_password_and_a_token_that_work(aparsin, project):
    made = aparsin("adduser", "a", "--project=study", "--role=lead", "--variety=def", "--reads=pes")
    sign_in = Client().post("/accounts/login/", {"login": "a", "password": made["password"]})
    assert sign_in.url == "/"
    headers = {"Authorization": f"Token {made['token']}"}
    assert Client().get("/api/v1/campaigns/", headers=headers).status_code == 200
    assert consent_of(Membership.objects.get()) == {"text"}


def test_adduser_again_keeps_password_and_consent(aparsin, project):
    first = aparsin("adduser", "a", "--project=study", "--role=volunteer", "--consent=")
    again = aparsin("adduser", "a", "--project=study", "--role=lead", "--variety=bqi")
    member = Membership.objects.get()
    assert again["password"] is None
    assert member.user.check_password(first["password"])
    assert (member.role, consent_of(member)) == ("lead", set())


@pytest.mark.parametrize("option", ["--consent=all", "--variety=xyz", "--project=nowhere"])
def test_a_refused_adduser_leaves_no_account(aparsin, project, option):
    with pytest.raises(CommandError, match=option.split("=")[1]):
        aparsin("adduser", "a", "--project=study", "--role=volunteer", option)
    assert not User.objects.exists()


def test_coordinators_add_to_the_catalogue_and_only_the_operator_edits_it(coordinator, volunteer):
    client = browser_of(coordinator)
    client.post("/varieties/", {"code": "wbl", "name": "Wakhi", "script": "Cyrl"})
    assert "Wakhi" in client.get("/admin/corpus/variety/").text
    assert client.get("/admin/").status_code == 200
    edit = ("/admin/corpus/variety/wbl/change/", {"name": "Xik", "script": "Latn"})
    assert client.post(*edit).status_code == 403
    User.objects.filter(id=coordinator.user_id).update(is_operator=True)
    client.post(*edit)
    assert Variety.objects.get(code="wbl").name == "Xik"
    for page in ("/varieties/", "/admin/"):
        assert browser_of(volunteer).get(page, follow=True).status_code == 403
