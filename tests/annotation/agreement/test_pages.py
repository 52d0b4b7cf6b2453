import re
from html import unescape
from random import Random
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.agreement.jobs import agreement_job
from annotation.agreement.report import build_report
from annotation.agreement.statistics.figures import measure_agreement
from annotation.agreement.verdicts import verdict
from annotation.queue.recording import Submission, record_answers
from aparsin.jobs.running import no_progress
from corpus.models import Text
from tests.factories import browser_of, label_all, make_campaign, make_member, make_text

PAGE = "/projects/study/agreement/"
DEZFULI, DIFFERENCES = f"{PAGE}varieties/def/", f"{PAGE}differences/"
NEG, NEU, POS = LABELS = ["negative", "neutral", "positive"]


@pytest.fixture
def look(project, coordinator):
    def get(address, member=coordinator):
        agreement_job(progress=no_progress, project_id=project.id)
        return browser_of(member).get(address).text

    return get


def figure(page, name):
    return re.search(f'data-figure="{name}">([^<]*)', page)[1].lstrip("\u200e")


def samples_on(page):
    return re.findall('data-sample="([^"]*)', page)


def give(member, campaign, labels, seconds=None):
    items = campaign.items.order_by("id")
    submissions = [
        Submission(uuid4(), item.id, {"label": label}, seconds=seconds and seconds[place])
        for place, (item, label) in enumerate(zip(items, labels, strict=True))
    ]
    record_answers(user=member.user, submissions=submissions)


def in_parallel(project, **labels):
    """Samples with a text in each variety, decided as given."""
    samples = [make_text(project, variety="pes").sample for _ in next(iter(labels.values()))]
    for code, given in labels.items():
        for sample in samples:
            make_text(project, f"<b>{code}", variety=code, sample=sample, role="translation")
        campaign = make_campaign(project, variety=code, overlap=1)
        label_all(make_member(project, varieties=[code]), campaign, given)
    return samples


@pytest.mark.parametrize("seed", range(3))
def test_the_page_points_to_the_careless_annotator_first(project, look, seed):
    random, campaign = Random(seed), make_campaign(project, texts=50, overlap=4)
    truth = random.choices(LABELS, k=50)
    for name, care in {"a": 0.9, "b": 0.85, "careless": 0.1, "d": 0.8}.items():
        labels = [label if random.random() < care else random.choice(LABELS) for label in truth]
        give(make_member(project, name), campaign, labels)

    page = look(DEZFULI)

    pointing = "Look first at the answers of <bdi>careless</bdi>."
    assert pointing in page and pointing in look(PAGE)
    assert re.search('(?s)id="annotators".*?<tbody>.*?<bdi>(.*?)<', page)[1] == "careless"


def test_a_variety_shows_its_measures_and_links_to_the_texts_behind_them(project, look):
    campaign = make_campaign(project, texts=3)
    first, second = make_member(project, "first"), make_member(project, "second")
    give(first, campaign, [NEG, NEU, POS], seconds=[2, 30, 4.26])
    give(second, campaign, [NEG, POS, POS], seconds=[None, 1, 2])

    page = look(DEZFULI)

    shown = [figure(page, name) for name in ("alpha", "ordinal", "fleiss", "weighted")]
    assert shown == ["0.545", "0.778", "0.455", "0.500"]
    assert ">4.3<" in page and ">1.5<" in page
    assert "It takes a third person" in page and "labels are not just" not in page
    behind = look(unescape(re.search('href="([^"]*voted=neutral&amp;voted=positive)"', page)[1]))
    bodies = [item.text.body for item in campaign.items.order_by("id")]
    assert [body in behind for body in bodies] == [False, True, False]
    assert f"annotator={min(first.alias, second.alias)}&amp;annotator=" in page


def test_labels_that_are_no_scale_and_unequal_raters_are_told(project, coordinator, look):
    campaign = make_campaign(project, texts=2)
    for labels in ([POS, NEG], [POS, NEG], [NEU, None]):
        label_all(make_member(project), campaign, labels)
    look(DEZFULI)
    project.labels = [*LABELS, "mixed"]
    project.save()

    assert "Newer changes are waiting." in browser_of(coordinator).get(DEZFULI).text
    page = look(DEZFULI)
    assert "labels are not just" in page and "have 2 to 3 answers" in page


@pytest.mark.parametrize(
    ("items", "words"),
    [
        ({"AA": 10, "BB": 10}, "too few shared sentences"),
        ({"AA": 40}, "call for other labels"),
        ({"AA": 50, "BB": 50, "AB": 1}, "People agree well."),
        ({"AA": 43, "BB": 43, "AB": 14}, "tentative conclusions"),
        ({"AA": 43, "BB": 43, "AB": 14}, "more sentences could change this"),
        ({"AA": 90, "BB": 1, "AB": 9}, "α is low although 91% of answers match"),
        ({"AA": 35, "BB": 35, "AB": 30}, "too little to rely on"),
        ({"AA": 25, "BB": 25, "AB": 50}, "no sign that people agree"),
    ],
)
def test_a_sentence_reads_the_result_out(items, words):
    rows = [
        ((labels, copy), rater, label)
        for labels, copies in items.items()
        for copy in range(copies)
        for rater, label in enumerate(labels)
    ]

    assert words in verdict(measure_agreement(rows))


def test_samples_whose_sentiment_differs_are_shown(project, look):
    given = {"def": [POS, POS, POS, NEG], "bqi": [POS, NEG, None, POS], "glk": [NEU, NEG, POS, NEG]}
    samples = in_parallel(project, **given)
    Text.objects.filter(sample=samples[3], variety="bqi").update(standing="rejected")
    keys = [sample.key for sample in samples]

    page = look(DIFFERENCES)

    assert samples_on(page) == keys[:2] and "&lt;b&gt;glk" in page
    assert samples_on(look(f"{DIFFERENCES}def/bqi/")) == [keys[1]]
    assert build_report(project)["varieties"][1]["sentiment_elsewhere"] == [
        {"variety": "bqi", "samples": 2, "differing": 1},
        {"variety": "glk", "samples": 4, "differing": 2},
    ]


def test_the_newest_campaign_decides_what_differs(project, volunteer, look):
    in_parallel(project, **{"def": [POS], "bqi": [NEG]})
    label_all(volunteer, make_campaign(project, overlap=1), [NEG])

    assert "No sample has been given different" in look(DIFFERENCES)


def test_a_lead_sees_only_their_varieties(project, volunteer, look):
    samples = in_parallel(project, **{"def": [POS, POS], "bqi": [POS, NEG], "glk": [NEG, NEU]})
    lead = make_member(project, role="lead", varieties=["def", "bqi"])

    pages = [look(address, lead) for address in (DIFFERENCES, DEZFULI, PAGE)]

    assert samples_on(pages[0]) == [samples[1].key]
    assert not any("Gilaki" in page or "glk" in page for page in pages)
    assert "glk" not in str(build_report(project, varieties={"def", "bqi"}))
    for address in (f"{PAGE}varieties/glk/", f"{DIFFERENCES}def/glk/"):
        assert browser_of(lead).get(address).status_code == 403
    assert browser_of(lead).get(f"{PAGE}varieties/nowhere/").status_code == 404
    assert {browser_of(volunteer).get(a).status_code for a in (DEZFULI, DIFFERENCES)} == {403}


def test_a_variety_without_answers_says_so(project, look):
    assert "There are no answers yet." in look(DEZFULI)


def test_each_page_takes_a_fixed_number_of_queries(project, coordinator):
    browser = browser_of(coordinator)

    def queries():
        agreement_job(progress=no_progress, project_id=project.id)
        counts = []
        for address in (PAGE, DEZFULI, DIFFERENCES, "/projects/study/paper/"):
            with CaptureQueriesContext(connection) as captured:
                assert browser.get(address).status_code == 200
            counts.append(len(captured))
        return counts

    in_parallel(project, **{"def": [POS], "bqi": [NEG]})
    few = queries()
    in_parallel(project, glk=[POS] * 3, lki=[NEG] * 3, hac=[NEU] * 3)
    campaign = make_campaign(project, texts=1, overlap=5)
    for label in (POS, POS, POS, NEG, NEU):
        label_all(make_member(project), campaign, [POS, label])

    assert queries() == few


def test_the_crawled_sheet_shows_its_published_shares(aparsin, public_data, look):
    sheet = public_data / "aparsin/Human_annotated_crawled_dataset.csv"
    aparsin("import", sheet, "--project", "study")
    published = {
        "def": (99.738, 85.602),
        "pes-esfahani": (83.333, 82.993),
        "bqi": (31.538, 31.635),
        "smy": (60.213, 58.511),
        "pes-shirazi": (65.302, 71.174),  # theirs count a row that has no text
        "sdh-kalhori": (99.504, 25.310),
        "mzn-tonekaboni": (79.863, 64.073),
    }

    page, table = look(PAGE), look("/projects/study/paper/tables/validation.csv")

    for code, shares in published.items():
        card = page.partition(f'data-variety="{code}"')[2]
        for question, share in zip(("original", "translation"), shares, strict=True):
            assert figure(card, f"{question}-of-all") == f"{share:.1f}%"
            assert f",{share:.3f}," in table
