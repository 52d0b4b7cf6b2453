import re

from django.core.cache import cache
from django.test import Client

from aparsin.accounts.models import ApiToken
from aparsin.accounts.users import issue_recovery_code
from aparsin.web.tags import DIGITS
from tests.factories import PASSWORD, api_of, browser_of


def recover(code):
    form = {"username": "volunteer", "code": code, "password": "a new long password"}
    return Client().post("/accounts/recover/", form).text


def test_a_recovery_code_works_once_and_ends_old_sessions_and_tokens(volunteer):
    code = issue_recovery_code(user=volunteer.user)
    session, token = browser_of(volunteer), api_of(volunteer)
    assert "Your recovery code" in recover(code.upper().replace("-", " ").translate(DIGITS["fa"]))
    assert "do not belong together" in recover(code)
    assert session.get("/").status_code == 302
    assert token.get("/api/v1/campaigns/").status_code == 401


def test_an_account_without_a_code_cannot_be_recovered(volunteer):
    assert "do not belong together" in recover("-")


def test_a_new_recovery_code_needs_the_password(volunteer):
    client = browser_of(volunteer)
    assert client.post("/accounts/recovery-code/", {"password": "guess"}).status_code == 302
    assert "recovery-code" in client.post("/accounts/recovery-code/", {"password": PASSWORD}).text


def test_a_token_is_stored_as_a_digest_and_can_be_revoked(volunteer):
    client = browser_of(volunteer)
    token = re.search(r'id="token"[^>]*>(\w+)<', client.post("/accounts/me/").text).group(1)
    assert token not in str(ApiToken.objects.values().get())
    program = Client(headers={"Authorization": f"Token {token}"})
    assert program.get("/api/v1/campaigns/").status_code == 200
    client.post(f"/accounts/tokens/{ApiToken.objects.get().id}/revoke/")
    assert program.get("/api/v1/campaigns/").status_code == 401


def test_no_one_signs_up_without_an_invite(db):
    form = {"username": "stranger", "password1": PASSWORD}
    Client().post("/accounts/signup/", form)
    assert "do not belong together" in sign_in("stranger", PASSWORD).text


def sign_in(name, password):
    return Client(REMOTE_ADDR="127.9.8.7").post(
        "/accounts/login/", {"login": name, "password": password}
    )


def test_guessing_is_limited_by_account_and_no_address_is_kept(volunteer, coordinator):
    for _ in range(10):
        sign_in("volunteer", "guess")
    assert "Too many wrong passwords" in sign_in("volunteer", PASSWORD).text
    assert sign_in("coordinator", PASSWORD).status_code == 302
    assert cache._cache
    assert not any(":ip:" in key or "127.9.8.7" in key for key in cache._cache)


def test_an_expired_session_sends_htmx_to_a_full_sign_in_page(db):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/projects/a/agreement/"}
    reply = Client().get("/projects/a/people/", headers=headers)
    assert (reply["HX-Redirect"], reply.text) == (
        "/accounts/login/?next=/projects/a/agreement/",
        "",
    )
