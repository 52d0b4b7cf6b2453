import json
import re

import psycopg

from tests.annotation.withdrawal.study import INTO_GILAKI, OTHERS_TRANSLATION, THEIRS, VOICE
from tests.servers import eventually

SET_UP = """
from aparsin.store import prepare_store
from tests.annotation.withdrawal.study import Study
prepare_store()
print(issue_token(user=Study().coordinator.user))
"""
WITHDRAW = f"""
browser = Client(SERVER_NAME="localhost")
browser.post("/accounts/login/", {{"login": "{THEIRS["pseudonym"]}", "password": PASSWORD}})
print(browser.post("/projects/study/me/withdraw/everything/", {{"password": PASSWORD}}).url)
"""
# Every page that links lead to, as the coordinator and as two volunteers.
VISIT_ALL = """
import html, re
from aparsin.accounts.models import User
for name in ("coordinator", "other", "third"):
    browser, waiting, seen = Client(SERVER_NAME="localhost"), ["/"], set()
    browser.force_login(User.objects.get(username=name))
    while waiting:
        page = waiting.pop()
        shape = re.sub("=[^&]*", "", page)
        if shape in seen or page.startswith(("/static/", "/api/", "/admin/")):
            continue
        seen.add(shape)
        reply = browser.get(page, follow=True)
        print(reply.status_code, page)
        if not reply.streaming and "html" in reply["Content-Type"]:
            waiting += map(html.unescape, re.findall('href="(/[^"#]*)', reply.text))
"""


def everything_stored(site):
    files = [path for path in (site.folder / "data").rglob("*") if path.is_file()]
    stored = [path.read_bytes() for path in files]
    if url := site.environment.get("DATABASE_URL"):
        with psycopg.connect(url) as connection:
            tables = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname='public'")
            for (table,) in tables.fetchall():
                rows = connection.execute(f'SELECT row::text FROM "{table}" row')
                stored += [row.encode() for (row,) in rows]
    return b"\n".join(stored)


def traces(stored):
    found = {
        name
        for name, words in THEIRS.items()
        if words.encode() in stored or json.dumps(words)[1:-1].encode() in stored
    }
    return found | ({"voice"} if VOICE[1000:1200] in stored else set())


def test_after_a_full_withdrawal_nothing_of_the_person_is_found(site):
    token = site.python(SET_UP)
    site.serve()
    assert traces(everything_stored(site)) == {*THEIRS, "voice"}

    page = site.python(WITHDRAW)
    eventually(lambda: b"It is done" in site.request(page)[1])
    assert traces(everything_stored(site)) == set()
    assert not [path for path in (site.folder / "data/files").rglob("*") if path.is_file()]

    releases = "projects/study/releases/"
    assert site.request(f"/api/v1/{releases}v1/zip/", token)[0] == 410
    site.api(releases, token, {"name": "v2"})
    eventually(lambda: site.api(f"{releases}v2/", token)["state"] == "done")
    texts = site.request(f"/api/v1/{releases}v2/files/texts.jsonl", token)[1].decode()
    assert OTHERS_TRANSLATION in texts
    assert INTO_GILAKI in texts
    assert '"text": ""' not in texts

    visits = site.python(VISIT_ALL).splitlines()
    assert "200 /projects/study/agreement/" in visits
    assert [v for v in visits if not re.match("200 ", v)] == ["410 /projects/study/releases/v1/"]
    assert traces(everything_stored(site)) == set()
