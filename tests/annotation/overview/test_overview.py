import csv
import io
from itertools import combinations
from xml.etree import ElementTree

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from annotation.campaigns.opening import set_campaign_open
from annotation.overview.jobs import overview_job
from annotation.overview.links import Links
from annotation.overview.mapping import draw_map
from annotation.queue.settling import settle_project
from aparsin.jobs.models import Job
from aparsin.jobs.running import no_progress
from corpus.community.models import Project
from corpus.models import Variety
from tests.annotation.importing.test_public_data import IN_COMMON
from tests.factories import (
    answer,
    browser_of,
    give_clips,
    label_all,
    make_campaign,
    make_member,
    make_project,
    make_text,
    run_jobs,
)

OVERVIEW = "/projects/study/overview/"
CONTRIBUTIONS = "/projects/study/contributions"


def counted(member, address=OVERVIEW, **query):
    settle_project(project_id=member.project_id)
    overview_job(progress=no_progress, project_id=member.project_id)
    return browser_of(member).get(address, query)


def row_of(member, code="def"):
    return next(row for row in counted(member).context["rows"] if row.variety.code == code)


def reasons(member):
    return [blocker.reason for blocker in row_of(member).blockers]


def cells_of(matrix):
    codes = [row.variety.code for row in matrix.rows]
    return {
        (row.variety.code, code): cell
        for row in matrix.rows
        for code, cell in zip(codes, row.cells, strict=True)
    }


def test_the_published_matrix_of_parme(aparsin, public_data):
    aparsin("import", *public_data.glob("parme/corpora/*.tsv"), "--project", "study")
    coordinator = make_member(Project.objects.get(), role="coordinator", varieties=())
    reply = counted(coordinator)
    cells = cells_of(reply.context["matrix"])
    for (a, b), samples in IN_COMMON.items():
        assert cells[a, b].samples == cells[b, a].samples == samples
        assert f">{samples:,}</a>" in reply.text
    behind = browser_of(coordinator).get(cells["glk", "lki"].address).context["listing"]
    assert behind.samples == 437


def test_each_step_counts_the_samples_behind_its_link(project, coordinator):
    first, second, _third = (make_text(project) for _ in range(3))
    make_text(project, role="translation")
    make_text(project, "āb", sample=first.sample, role="transliteration", made_from=first)
    rater = make_member(project)
    validation = make_campaign(project, "validation")
    answer(rater, validation.items.get(text=first), original="yes")
    answer(rater, validation.items.get(text=second), original="no")
    answer(rater, make_campaign(project, "review").items.get(text=first), verdict="accept")
    give_clips(project)
    label_all(rater, make_campaign(project, overlap=1), ["positive", None, None])

    cells = row_of(coordinator).cells
    assert [cell.samples for cell in cells] == [3, 2, 1, 1, 1, 3, 1]
    for cell in cells:
        assert browser_of(coordinator).get(cell.address).context["listing"].samples == cell.samples
    assert (cells[-1].lately, cells[-1].days_left) == (1, 14)
    rater.user.answers.update(received=timezone.now().replace(year=2000, day=1))
    assert row_of(coordinator).cells[-1].lately == 0


def test_what_blocks_a_variety_is_said_and_leads_to_its_remedy(project, coordinator):
    make_text(project)
    [idle] = row_of(coordinator).blockers
    assert idle.reason == "No campaign is open."
    assert 'value="def" selected' in browser_of(coordinator).get(idle.address).text

    campaign = make_campaign(project)
    assert reasons(coordinator) == ["Needs 3 more speakers."]
    for label in ("positive", "negative"):
        label_all(make_member(project), campaign, [label])
    assert reasons(coordinator) == ["Needs a third speaker."]
    set_campaign_open(campaign=campaign, is_open=False)
    assert reasons(coordinator) == ["Its campaign was closed unfinished."]
    set_campaign_open(campaign=campaign, is_open=True)
    third = make_member(project)
    assert reasons(coordinator) == []
    label_all(third, campaign, ["neutral"])
    make_campaign(project, "transliteration", options=["accepted_only"])
    assert reasons(coordinator) == ["Texts that wait for review: 1.", "Sentences in dispute: 1."]
    for blocker in row_of(coordinator).blockers:
        assert browser_of(coordinator).get(blocker.address, follow=True).status_code == 200


def test_a_translator_cannot_be_their_own_reviewer(project, coordinator, volunteer):
    make_text(project, role="translation", author=volunteer.user)
    make_campaign(project, "review")
    assert reasons(coordinator) == ["Needs a second speaker."]


def test_a_lead_sees_only_their_varieties_and_no_other_project(project, coordinator, volunteer):
    first = make_text(project, variety="sdh-kalhori")
    for code in ("sdh-garusi", "glk"):
        make_text(project, variety=code, sample=first.sample, role="translation")
    make_text(make_project("other"), variety="hac")
    assert "Hawrami" not in counted(coordinator).text
    assert cells_of(counted(coordinator).context["matrix"])["sdh", "glk"].samples == 1

    lead = make_member(project, role="lead", varieties=["sdh-kalhori", "glk"])
    assert list(cells_of(counted(lead, per="languages").context["matrix"])) == [("glk", "glk")]
    for address in (OVERVIEW, f"{OVERVIEW}map.svg", f"{OVERVIEW}matrix.svg"):
        page = counted(lead, address).text
        assert "Kalhori" in page
        assert not any(other in page for other in ("Garusi", "garusi", "Southern Kurdish"))
        assert browser_of(volunteer).get(address).status_code == 403
    for address in (f"{CONTRIBUTIONS}/", f"{CONTRIBUTIONS}.csv"):
        assert browser_of(lead).get(address).status_code == 403


@pytest.mark.parametrize("language", ["en", "fa"])
def test_names_on_the_map_cover_nothing(project, language):
    catalogue = Variety.objects.in_bulk()
    with translation.override(language):
        drawn = draw_map(
            texts=dict.fromkeys(catalogue, 10), catalogue=catalogue, links=Links(project)
        )
    assert [spot.variety.code for spot in drawn.unplaced] == ["eng"]
    assert sum(spot.texts for spot in drawn.spots) == 10 * (len(catalogue) - 1)
    assert all(0 < s.x < drawn.width and 0 < s.y < drawn.height and s.label for s in drawn.spots)
    assert not any(a.label.overlaps(b.label) for a, b in combinations(drawn.spots, 2))
    assert not any(a.touches(b.label) for a in drawn.spots for b in drawn.spots)


def test_the_pictures_are_files_in_which_a_name_stays_text(project, coordinator):
    Variety.objects.filter(code="def").update(name="<Dez> & co")
    make_text(project, translation="برگردان")
    for name in ("map", "matrix"):
        reply = counted(coordinator, f"{OVERVIEW}{name}.svg")
        assert reply["Content-Disposition"] == f'attachment; filename="study-{name}.svg"'
        assert "<Dez> & co" in ElementTree.fromstring(reply.content).itertext()


def test_the_page_says_how_fresh_it_is(project, coordinator, django_capture_on_commit_callbacks):
    campaign, rater = make_campaign(project, texts=1, overlap=1), make_member(project)
    client = browser_of(coordinator)

    def state():
        with django_capture_on_commit_callbacks(execute=True):
            return client.get(OVERVIEW).context["state"]

    assert "being computed" in client.get(OVERVIEW).text
    assert state() == "behind"
    run_jobs()
    assert state() == "current"
    with django_capture_on_commit_callbacks(execute=True):
        label_all(rater, campaign, ["positive"])
    for _job in ("settle", "overview"):
        assert state() == "behind"
        with django_capture_on_commit_callbacks(execute=True):
            run_jobs()
    assert state() == "current"
    assert client.get(OVERVIEW).context["rows"][0].cells[-1].samples == 1
    make_member(project)
    assert state() == "behind"
    Job.objects.filter(state="queued").update(state="failed")
    assert state() == "failed"


def test_contributors_are_named_only_by_consent(project, coordinator):
    named = make_member(project, "sign-in-one", consent=["text", "name"])
    unnamed = make_member(project, "sign-in-two")
    project.memberships.filter(id=named.id).update(credit_name="=A & B")
    project.memberships.filter(id=unnamed.id).update(credit_name="Not to be told")
    campaign = make_campaign(project, texts=2)
    label_all(named, campaign, ["positive", "neutral"])
    label_all(unnamed, campaign, ["positive", None])
    make_text(project, variety="glk", role="translation", author=named.user)
    client = browser_of(coordinator)
    assert client.post(f"{CONTRIBUTIONS}/", {"threshold": "0"}).context["form"].errors
    client.post(f"{CONTRIBUTIONS}/", {"threshold": "۳"})

    def table():
        content = counted(coordinator, f"{CONTRIBUTIONS}.csv").content
        return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))

    assert table() == [
        ["Person", "Role", "Translations", "Labels", "Total", "Co-author"],
        ["'=A & B", "Volunteer", "1", "2", "3", "Yes"],
        [unnamed.alias, "Volunteer", "0", "1", "1", "No"],
    ]
    assert "=A \\& B & Volunteer & 1 & 2 & 3 & Yes" in client.get(f"{CONTRIBUTIONS}.tex").text
    named.consents.filter(scope="name").update(withdrawn=timezone.now())
    for ending in ("/", ".csv", ".md", ".tex"):
        page = client.get(CONTRIBUTIONS + ending).text
        assert named.alias in page
        assert not any(name in page for name in ("=A", "Not to be told", "sign-in-one"))
    project.memberships.filter(id=unnamed.id).update(left_out_because="At random")
    assert len(table()) == 2


def test_more_varieties_and_people_take_no_more_queries(project, coordinator):
    client, taken = browser_of(coordinator), []
    for codes in (["def", "glk"], ["hac", "bqi", "lki"]):
        for code in codes:
            campaign = make_campaign(project, variety=code, texts=1)
            label_all(make_member(project, varieties=[code]), campaign, ["neutral"])
        counted(coordinator)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(OVERVIEW).context["state"] == "current"
            assert client.get(f"{CONTRIBUTIONS}/").context["list"].people
        taken.append(len(queries))
    assert taken[0] == taken[1]
