"""The sentences here are model-written."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.importing import forms
from annotation.importing.models import Import
from aparsin.jobs.models import Job
from corpus.models import Text
from tests.factories import browser_of, make_member, make_project, run_jobs

PAGE = "/projects/study/import/"


@pytest.fixture
def browser(coordinator):
    return browser_of(coordinator)


@pytest.fixture
def waiting_files(settings):
    return lambda: list(settings.MEDIA_ROOT.glob("uploads/*"))


def upload(browser, *contents, name="sheet.csv", **fields):
    files = [SimpleUploadedFile(name, content.encode()) for content in contents]
    return browser.post(PAGE, {"sheets": files, "variety": "def"} | fields)


def test_an_upload_runs_as_a_job_and_its_files_go(browser, waiting_files):
    address = upload(browser, "text\nیک\nدو\n", "text,<b>note\nسه,x\n", licence="MIT").url
    assert 'hx-trigger="every 1s"' in browser.get(address).text
    assert len(waiting_files()) == 2

    run_jobs()
    outcome = browser.get(address, headers={"HX-Request": "true"}).text
    assert "The import is done." in outcome and "Open a campaign" in outcome
    assert "hx-trigger" not in outcome and "<html" not in outcome
    assert "&lt;b&gt;note" in outcome
    assert Text.objects.filter(variety="def", sample__licence="MIT").count() == 3
    assert not waiting_files()
    assert "New texts: 3." in browser.get(PAGE).text


def test_a_check_stores_nothing_and_remembers_the_choices(browser, waiting_files):
    address = upload(browser, "text\nیک\n", dry_run="on", source="letters").url
    run_jobs()
    assert "nothing was stored" in browser.get(address).text
    assert not Text.objects.exists() and not waiting_files()
    form = browser.get(PAGE, {"like": Import.objects.get().id}).context["form"]
    assert [form[name].value() for name in ("source", "variety", "dry_run")] == [
        "letters",
        "def",
        False,
    ]


def test_a_refusal_shows_its_cause_and_the_page_has_the_fix(browser, project, waiting_files):
    sheet = "text,annotator_1,label_1\nیک,a,<i>mixed\n"
    address = upload(browser, sheet).url
    run_jobs()
    page = browser.get(address).text
    assert "sheet.csv, row 2: “&lt;i&gt;mixed”" in page and "Nothing was stored." in page
    assert not Text.objects.exists() and not waiting_files()

    upload(browser, sheet, labels="neutral، <i>mixed")
    run_jobs()
    project.refresh_from_db()
    assert project.labels == ["neutral", "<i>mixed"]


def test_the_files_of_an_abandoned_job_go_at_the_next_upload(browser, waiting_files):
    upload(browser, "text\nیک\n")
    Job.objects.update(state="failed")
    upload(browser, "text\nدو\n")
    assert [path.read_text() for path in waiting_files()] == ["text\nدو\n"]


def test_no_file_or_too_large_a_one_is_refused_at_once(browser, monkeypatch):
    monkeypatch.setattr(forms, "MAX_BYTES", 5)
    assert "This field is required" in upload(browser).text
    assert "larger than" in upload(browser, "text\nیک\n").text
    assert not Import.objects.exists()


def test_only_the_projects_coordinators_import(browser, project):
    address = upload(browser, "text\nیک\n").url
    lead = browser_of(make_member(project, role="lead"))
    stranger = browser_of(make_member(make_project("other"), role="coordinator"))
    assert [upload(lead, "a").status_code, lead.get(address).status_code] == [403, 403]
    assert [upload(stranger, "a").status_code, stranger.get(address).status_code] == [404, 404]
    assert stranger.get(address.replace("study", "other")).status_code == 404
