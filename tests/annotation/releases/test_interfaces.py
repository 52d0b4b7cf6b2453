import io
import json
import zipfile

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from annotation.releases.models import Release
from tests.annotation.releases.reading import API, FILES, PAGE, ask_for, content_of, release
from tests.factories import (
    api_of,
    browser_of,
    label_all,
    make_campaign,
    make_member,
    make_project,
    run_jobs,
)

READS = ["", "v1.0/", "v1.0/zip/", "v1.0/files/texts.jsonl"]


@pytest.fixture(autouse=True)
def labelled(project, volunteer):
    campaign = make_campaign(project, texts=2)
    label_all(volunteer, campaign, ["positive", "neutral"])
    label_all(make_member(project, consent=[]), campaign, ["positive", None])


def test_rest_makes_follows_and_fetches(coordinator):
    client = api_of(coordinator)
    accepted = ask_for(client, "v1.0")
    body = accepted.json()
    assert (accepted.status_code, body["state"], body["manifest"]) == (202, "queued", None)
    assert client.get(accepted["Location"]).json()["state"] == "queued"
    assert [client.get(API + path).status_code for path in READS] == [200, 200, 404, 404]

    run_jobs()

    assert body["job"] == accepted["Location"]
    assert client.get(body["job"]).json()["state"] == "done"
    done = client.get(body["url"]).json()
    assert (done["state"], list(done["files"])) == ("done", FILES)
    assert client.get(API).json() == {"releases": [done]}
    file = client.get(done["files"]["manifest.json"], headers={"Accept-Encoding": "gzip"})
    assert file["Content-Disposition"] == 'attachment; filename="manifest.json"'
    assert json.loads(content_of(file)) == done["manifest"]


def test_the_page_makes_follows_and_fetches(coordinator):
    browser = browser_of(coordinator)
    assert "There are none yet" in browser.get(PAGE).text
    waiting = browser.post(PAGE, {"name": " v1.0 "}, follow=True).text
    assert "hx-trigger" in waiting and "<progress" in waiting and "/zip/" not in waiting
    assert "hx-trigger" in browser.get(PAGE).text

    run_jobs()

    page = browser.get(f"{PAGE}v1.0/").text
    assert "hx-trigger" not in page + browser.get(PAGE).text
    assert "Texts: 2, answers: 2, annotators: 1" in page
    assert "Answers of people who do not consent to publication" in page
    for path in FILES:
        assert f'href="{PAGE}v1.0/files/{path}"' in page
        assert content_of(browser.get(f"{PAGE}v1.0/files/{path}"))
    refused = browser.post(PAGE, {"name": "v1.0"}).text
    assert "Choose another name" in refused and 'value="v1.0"' in refused


@pytest.mark.parametrize("start", [API, PAGE])
def test_the_zip_holds_the_same_files(coordinator, start):
    made = release(coordinator)
    response = browser_of(coordinator).get(f"{start}v1.0/zip/")
    assert response["Content-Disposition"] == 'attachment; filename="study-v1.0.zip"'
    archive = zipfile.ZipFile(io.BytesIO(content_of(response)))
    assert {name: archive.read(name) for name in archive.namelist()} == {
        f"study-v1.0/{path}": content for path, content in made.files.items()
    }


def test_only_the_projects_coordinators_come_in(project, coordinator, volunteer):
    release(coordinator)
    outsider = make_member(make_project("other"), role="coordinator")
    visitors = [
        (volunteer, 403, 403),
        (make_member(project, role="lead"), 403, 403),
        (outsider, 404, 404),
        (None, 401, 302),
    ]
    for member, from_api, from_page in visitors:
        api, browser = (api_of(member), browser_of(member)) if member else (Client(), Client())
        assert {api.get(API + path).status_code for path in READS} == {from_api}
        assert {browser.get(PAGE + path).status_code for path in READS} == {from_page}
        assert ask_for(api, "v2").status_code == from_api
        assert browser.post(PAGE, {"name": "v2"}).status_code == from_page
    assert Release.objects.count() == 1
    assert api_of(outsider).get("/api/v1/projects/other/releases/v1.0/").status_code == 404


def test_a_path_reaches_only_the_releases_own_files(coordinator, settings):
    release(coordinator)
    outside = settings.MEDIA_ROOT / "outside.md"
    outside.write_text("not part of it")
    paths = ["../../../outside.md", "..%2F..%2F..%2Foutside.md", "..\\..\\..\\outside.md", outside]
    paths += [".", "..", "./texts.jsonl", "texts.jsonl/", "TEXTS.JSONL", "absent.md"]
    browser = browser_of(coordinator)
    for start in (API, PAGE):
        assert {browser.get(f"{start}v1.0/files/{path}").status_code for path in paths} == {404}


@pytest.mark.parametrize(
    "name",
    [
        "",
        ".",
        "..",
        "../v1",
        "a/b",
        "a\\b",
        "a..b",
        "v1.",
        "-v",
        "v 1",
        "a\nb",
        "a\x00",
        "نسخه",
        "v۱",
        "x" * 65,
        None,
        ["v1"],
        True,
    ],
)
def test_an_unsafe_name_is_refused(coordinator, name):
    refused = ask_for(api_of(coordinator), name)
    assert refused.status_code == 400 and "v1.0" in refused.json()["detail"]
    assert not Release.objects.exists()


@pytest.mark.parametrize("name", ["1", "2027-01_rc.2", "files", "zip", "v1.json", "x" * 64])
def test_usual_names_work(coordinator, name):
    assert release(coordinator, name).manifest["name"] == name


def test_a_taken_name_is_refused(coordinator):
    client = api_of(coordinator)
    ask_for(client, "v1")
    assert "being made" in ask_for(client, "v1").json()["detail"]
    run_jobs()
    refused = ask_for(client, "v1")
    assert refused.status_code == 400 and "Choose another name" in refused.json()["detail"]


def test_the_command_copies_the_files(aparsin, coordinator, tmp_path):
    out = tmp_path / "new" / "folder"
    result = aparsin("release", "--project", "study", "--name", "v1.0", "--out", out)

    assert result["manifest"] == json.loads((out / "manifest.json").read_text())
    client = api_of(coordinator)
    assert {file.name: file.read_bytes() for file in out.iterdir()} == {
        path: content_of(client.get(f"{API}v1.0/files/{path}")) for path in FILES
    }
    with pytest.raises(CommandError, match="Choose another name"):
        aparsin("release", "--project", "study", "--name", "v1.0")
    with pytest.raises(CommandError, match="no project"):
        aparsin("release", "--project", "absent", "--name", "v1.0")


def test_the_command_says_what_it_left_out():
    said = call_command("release", "--project", "study", "--name", "v1", stdout=io.StringIO())
    assert "Texts: 2. Answers: 2." in said and "do not consent to publication: 1" in said


def test_a_bad_folder_costs_neither_a_file_nor_the_name(aparsin, tmp_path):
    own = tmp_path / "README.md"
    own.write_text("mine")
    for out, cause in ((tmp_path, "would be overwritten"), (own, "cannot be used")):
        with pytest.raises(CommandError, match=cause):
            aparsin("release", "--project", "study", "--name", "v1", "--out", out)
    assert own.read_text() == "mine" and not Release.objects.exists()


def test_openapi_describes_what_is_sent(coordinator, tmp_path):
    release(coordinator)
    file = tmp_path / "schema.json"
    call_command("spectacular", "--validate", "--fail-on-warn", format="openapi-json", file=file)
    schemas = json.loads(file.read_text())["components"]["schemas"]

    sent = api_of(coordinator).get(f"{API}v1.0/").json()
    manifest = sent["manifest"]
    parts = {
        "Release": sent,
        "Manifest": manifest,
        "ReleaseCounts": manifest["counts"],
        "ReleasedVariety": manifest["varieties"][0],
        "ReleasedAgreement": manifest["agreement"][0],
    }
    for name, part in parts.items():
        assert set(schemas[name]["properties"]) == set(part)
