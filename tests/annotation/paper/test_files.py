import csv
import io
from xml.etree import ElementTree

import pytest
from django.conf import settings

from annotation.agreement.jobs import agreement_job
from aparsin.jobs.running import no_progress
from corpus.models import Variety
from tests.factories import browser_of, label_all, make_campaign, make_member, make_text

PAGE = "/projects/study/paper/"
NAME = "=1+1 <b>&| 5%"


@pytest.fixture
def raters(project):
    Variety.objects.filter(code="def").update(name=NAME)
    make_text(project, variety="bqi")
    campaign = make_campaign(project, texts=2)
    raters = [make_member(project, name) for name in ("first", "second")]
    label_all(raters[0], campaign, ["positive", "negative"])
    label_all(raters[1], campaign, ["negative", "positive"])
    agreement_job(progress=no_progress, project_id=project.id)
    return raters


def test_a_table_comes_in_three_formats_and_a_name_stays_text(raters, coordinator):
    browser = browser_of(coordinator)
    files = {end: browser.get(f"{PAGE}tables/agreement.{end}") for end in ("csv", "md", "tex")}

    [row] = csv.DictReader(io.StringIO(files["csv"].content.decode("utf-8-sig")))
    assert (row["Variety"], row["α"], row["Fleiss’ κ"]) == (f"'{NAME}", "-0.500", "-1.000")
    assert r"| =1+1 \<b\>\&\| 5% | Sentiment | 2 | 2 | -0.500 |" in files["md"].text
    assert r"\&\textbar{} 5\% & Sentiment & 2 & 2 & $-$0.500 &" in files["tex"].text
    assert files["tex"]["Content-Disposition"] == 'attachment; filename="study-agreement.tex"'
    assert f"{PAGE}tables/agreement.tex" in browser.get(PAGE).text


@pytest.mark.parametrize("language", ["en", "fa"])
def test_a_chart_stands_alone_and_names_no_one(raters, coordinator, language):
    browser = browser_of(coordinator)
    browser.cookies[settings.LANGUAGE_COOKIE_NAME] = language

    forest, heat = (browser.get(f"{PAGE}charts/{name}.svg").text for name in ("alpha", "kappa-def"))

    for chart in (forest, heat):
        assert ElementTree.fromstring(chart).tag == "{http://www.w3.org/2000/svg}svg"
        assert "href" not in chart and "first" not in chart
    assert raters[0].alias in heat
    assert {"en": "−0.500", "fa": "−۰٫۵۰۰"}[language] in forest


def test_a_lead_gets_their_varieties_and_a_volunteer_nothing(project, raters):
    lead = browser_of(make_member(project, role="lead", varieties=["bqi"]))

    assert lead.get(f"{PAGE}tables/varieties.csv").text.splitlines()[1:] == [
        "Luri Bakhtiari,bqi,bqi,bakh1245,1,0,0"
    ]
    for file in ("tables/agreement.csv", "charts/alpha.svg", "charts/kappa-def.svg"):
        assert lead.get(PAGE + file).status_code == 404
        assert browser_of(raters[0]).get(PAGE + file).status_code == 403


@pytest.mark.parametrize("file", ["tables/varieties.pdf", "tables/x.csv", "charts/kappa-x.svg"])
def test_an_unknown_file_is_not_found(raters, coordinator, file):
    assert browser_of(coordinator).get(PAGE + file).status_code == 404
