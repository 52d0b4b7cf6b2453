import re
import subprocess
import sys
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator

from annotation.agreement import jobs
from annotation.agreement.models import StoredReport
from annotation.agreement.report import build_report
from annotation.campaigns.opening import edit_campaign
from aparsin.jobs.models import Job
from aparsin.jobs.running import no_progress
from tests.factories import (
    answer,
    browser_of,
    label_all,
    make_campaign,
    make_member,
    make_project,
    make_text,
    run_jobs,
)

PAGE = "/projects/study/agreement/"
POS, NEG = "positive", "negative"


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def look(coordinator, committed):
    def get(member=coordinator):
        with committed():
            return browser_of(member).get(PAGE).text

    return get


@pytest.fixture
def campaign(project):
    campaign = make_campaign(project, texts=2)
    label_all(make_member(project, "first"), campaign, [POS, NEG])
    label_all(make_member(project, "second"), campaign, [NEG, POS])
    return campaign


def compute(project):
    jobs.agreement_job(progress=no_progress, project_id=project.id)


def figure(page, name):
    return re.search(f'data-figure="{name}">([^<]*)', page)[1].lstrip("\u200e")


def waiting_jobs():
    return Job.objects.filter(task="agreement", state="queued").count()


def test_the_first_look_queues_one_job_and_the_next_shows_its_figures(campaign, look):
    assert "being computed" in look() and "being computed" in look()
    assert waiting_jobs() == 1
    run_jobs()

    page = look()

    assert [figure(page, name) for name in ("alpha", "kappa")] == ["−0.500", "−1.000"]
    assert "<bdi>first</bdi> · <bdi>second</bdi>" in page
    assert "With so few sentences" in page
    assert "Up to date." in page and not waiting_jobs()


def test_new_answers_lead_to_new_figures_by_themselves(project, campaign, volunteer, committed):
    compute(project)
    with committed():
        label_all(volunteer, campaign, [POS, NEG])
    with committed():
        run_jobs()
    run_jobs()

    assert StoredReport.objects.get().varieties[0]["sentiment"]["labels"] == 6


@pytest.mark.parametrize("change", ["answer", "text", "campaign", "overlap"])
def test_a_change_shows_as_waiting_and_queues_the_job(project, campaign, volunteer, look, change):
    compute(project)
    {
        "answer": lambda: label_all(volunteer, campaign, [POS, None]),
        "text": lambda: make_text(project, variety="bqi"),
        "campaign": lambda: make_campaign(project, kind="validation"),
        "overlap": lambda: edit_campaign(campaign=campaign, overlap=2, guidelines=""),
    }[change]()

    assert f"Newer {'answers' if change == 'answer' else 'changes'} are waiting." in look()
    assert waiting_jobs() == 1
    run_jobs()
    assert "Up to date." in look()


def test_another_projects_work_is_not_waited_for(project, campaign, volunteer, look):
    compute(project)
    other = make_project("other")
    label_all(make_member(other), make_campaign(other, texts=1), [POS])

    assert "Up to date." in look() and not waiting_jobs()
    label_all(volunteer, campaign, [POS, None])
    assert "Newer answers are waiting." in look()


def test_polling_gets_nothing_until_something_changes(project, campaign, coordinator, look):
    compute(project)
    address = re.search('hx-get="([^"]*)"', look())[1]

    def poll():
        return browser_of(coordinator).get(address, headers={"HX-Request": "true"})

    assert poll().status_code == 204
    compute(project)
    assert 'data-variety="def"' in poll().text and "<html" not in poll().text


def test_a_failed_job_is_told_and_tried_again_later(campaign, look, monkeypatch):
    monkeypatch.setattr(jobs, "build_report", None)
    look()
    run_jobs()

    assert "could not be computed" in look() and not waiting_jobs()
    Job.objects.update(run_after=timezone.now() - timedelta(minutes=2))
    look()
    assert waiting_jobs() == 1


def test_a_slow_job_does_not_overwrite_a_later_one(project, campaign, volunteer, monkeypatch):
    def overtaken(project, **options):
        report = build_report(project, **options)
        monkeypatch.undo()
        label_all(volunteer, campaign, [POS, NEG])
        compute(project)
        return report

    monkeypatch.setattr(jobs, "build_report", overtaken)
    compute(project)

    assert StoredReport.objects.get().varieties[0]["sentiment"]["labels"] == 6


def test_leads_see_their_varieties_and_volunteers_none(project, campaign, volunteer, look):
    make_text(project, variety="bqi")
    compute(project)

    page = look(make_member(project, role="lead", varieties=["bqi"]))

    assert "Bakhtiari" in page and "Dezfuli" not in page and "<bdi>first" not in page
    assert browser_of(volunteer).get(PAGE).status_code == 403
    assert browser_of(make_member(make_project("other"))).get(PAGE).status_code == 404


def test_an_empty_page_says_what_to_do_next(project, look):
    compute(project)
    assert "Import a sheet" in look()
    assert "Ask a coordinator" in look(make_member(project, role="lead"))
    make_text(project)
    compute(project)
    assert "Go to the campaigns" in look()


def test_validation_shows_its_shares_and_a_reason_in_words(project, look):
    campaign = make_campaign(project, kind="validation", texts=4, overlap=2)
    for _ in range(2):
        answer(make_member(project), campaign.items.earliest("id"), original="yes")
    compute(project)

    page = look()

    shown = [figure(page, f"original-{name}") for name in ("of-all", "of-judged", "alpha")]
    assert shown == ["25.0%", "100.0%", "–"]
    assert "Only one label was used" in page


def test_more_people_mean_no_more_queries_and_a_bounded_list(project, coordinator, monkeypatch):
    monkeypatch.setattr(jobs, "PAIRS_KEPT", 4)
    campaign, browser = make_campaign(project, texts=2, overlap=6), browser_of(coordinator)
    queries = []
    for _ in range(2):
        for _ in range(3):
            label_all(make_member(project), campaign, [POS, NEG])
        compute(project)
        with CaptureQueriesContext(connection) as captured:
            page = browser.get(PAGE).text
        queries.append(len(captured))

    assert queries[0] == queries[1]
    assert "Pairs of people: 15" in page and page.count("</bdi> · <bdi>") == 4


def test_openapi_describes_every_key_of_the_report(project, campaign):
    GENERATOR_STATS.reset()
    schemas = SchemaGenerator().get_schema(public=True)["components"]["schemas"]

    def check(value, schema):
        schema = schema.get("allOf", [schema])[0]
        schema = schemas[schema["$ref"].split("/")[-1]] if "$ref" in schema else schema
        if value is None:
            assert schema["nullable"]
        elif isinstance(value, list):
            for each in value:
                check(each, schema["items"])
        elif "properties" in schema:
            assert set(value) == set(schema["properties"])
            for key in value:
                check(value[key], schema["properties"][key])

    check(build_report(project), schemas["Report"])
    assert not GENERATOR_STATS


def test_the_server_starts_without_numpy():
    code = "import sys, aparsin.wsgi, aparsin.urls; print('numpy' in sys.modules)"

    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
