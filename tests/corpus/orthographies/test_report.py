import pytest
from django.urls import reverse

from aparsin.jobs.models import Job
from aparsin.jobs.running import no_progress
from corpus.catalogue import get_variety
from corpus.models import Orthography, Text
from corpus.orthographies.choosing import ensure_orthographies
from corpus.orthographies.models import Flag
from corpus.orthographies.report import check_texts_job
from tests.factories import browser_of, make_member, make_text, run_jobs

REPORT = reverse("check-texts", args=["study"])


def check_all(member):
    client = browser_of(member)
    assert 'hx-trigger="every 1s"' in client.post(REPORT, follow=True).text
    run_jobs()
    return client


def counts(response):
    return {
        row["variety"].code: {check: count for check, _title, count in row["checks"]}
        for row in response.context["varieties"]
    }


def bodies(response):
    return [text.body for text, _findings in response.context["rows"]]


def derive(source, body, role, variety="def"):
    fields = {"sample": source.sample, "role": role, "made_from": source}
    return make_text(source.project, body, variety, **fields)


@pytest.fixture
def persian(project):
    return ensure_orthographies(project, get_variety("pes"))[0]


def test_each_text_is_checked_against_what_applies_to_it(project, coordinator, persian):
    free = Orthography.objects.create(project=project, variety_id="pes", name="Free")
    make_text(project, "كتاب", "pes")
    make_text(project, "كتاب", "pes", orthography=free)
    make_text(project, "كتاب", "pes", standing="rejected")
    make_text(project, "كتاب", "glk")
    make_text(project, "ketāb", "smy")
    source = make_text(project, "۳ کتاب خریدم", "pes")
    derive(source, source.body, "translation", "pes")
    written = derive(source, "۴ کتاب استدم", "translation")
    derive(written, "4 parandeh shenākhtan", "transliteration")
    derive(source, "3 parandeh shenākhtan", "transliteration", "gbz")

    page = check_all(coordinator).get(REPORT)
    assert counts(page) == {
        "pes": {"replacement": 1},
        "def": {"numbers": 1, "skeleton": 1},
        "glk": {},
        "smy": {},
        "gbz": {},
    }
    assert "<mark>ك</mark>تاب" in page.text


def test_rows_are_filtered_and_paged(project, coordinator, persian):
    for _ in range(31):
        make_text(project, "كم", "pes")
    make_text(project, "می\u200bروم", "pes")
    make_text(project, "ز\u200bی", "glk")
    client = check_all(coordinator)
    assert bodies(client.get(REPORT, {"page": 2})) == ["كم", "می\u200bروم", "ز\u200bی"]
    assert len(bodies(client.get(REPORT, {"check": "invisible"}))) == 2
    assert bodies(client.get(REPORT, {"check": "invisible", "variety": "glk"})) == ["ز\u200bی"]
    assert bodies(client.get(REPORT, {"check": "none such"})) == []


def test_a_lead_sees_their_varieties_while_they_lead_them(project, volunteer):
    lead = make_member(project, role="lead", varieties=["glk"])
    make_text(project, "ز\u200bی", "glk-eastern")
    make_text(project, "می\u200bروم", "pes")
    client = check_all(lead)
    assert counts(client.get(REPORT)) == {"glk-eastern": {"invisible": 1}}
    assert bodies(client.get(REPORT, {"variety": "pes"})) == []
    lead.varieties.clear()
    assert counts(client.get(REPORT)) == {} and bodies(client.get(REPORT)) == []
    assert browser_of(volunteer).post(REPORT).status_code == 403


def test_it_names_a_variety_that_never_writes_long_a(project, coordinator):
    for variety, bodies in {"def": ["ab"] * 20, "smy": ["ab"] * 20 + ["Āb"], "bqi": ["ab"]}.items():
        for body in bodies:
            make_text(project, body, variety, role="transliteration")
    page = check_all(coordinator).get(REPORT).text
    assert "Dezfuli: none of its 20 transliterations has the letter ā" in page
    assert page.count("none of its") == 1


def test_it_runs_once_for_two_taps_and_may_run_again(project, coordinator):
    make_text(project, "می\u200bروم")
    browser_of(coordinator).post(REPORT)
    client = check_all(coordinator)
    assert Job.objects.filter(task="check-texts").count() == 1
    check_texts_job(progress=no_progress, member_id=coordinator.id)
    assert Flag.objects.count() == 1
    Text.objects.all().delete()
    assert bodies(client.get(REPORT)) == []
    assert "no texts to check yet" in check_all(coordinator).get(REPORT).text


def test_on_the_published_translations(aparsin, coordinator, public_data):
    aparsin("import", public_data / "aparsin/translation_data.csv", "--project", "study")
    rows = check_all(coordinator).get(REPORT).context["varieties"]
    assert [row["variety"].code for row in rows if row["unwritten"]] == ["pes-yazdi"]
    assert sum(row["transliterations"] for row in rows) == 989
    mismatched = sum(n for row in rows for check, _title, n in row["checks"] if check == "skeleton")
    assert 0 < mismatched <= 0.05 * 989
