import pytest
from django.core.management import CommandError

from annotation.deciding.texts import set_texts_aside
from annotation.models import Campaign
from tests.factories import browser_of, label_all, make_campaign, make_member, make_text


def test_a_coordinator_opens_closes_and_reopens_a_campaign(project, coordinator):
    make_text(project)
    client = browser_of(coordinator)
    new = "/projects/study/campaigns/new/sentiment/"
    assert 'name="overlap" value="3"' in client.get(new).text
    page = client.post(
        new, {"variety": "def", "overlap": 3, "show_translations": "on"}, follow=True
    )
    campaign = Campaign.objects.get()
    assert (campaign.size, campaign.options) == (1, {"show_translations": True})
    assert "People who work on this variety: 0" in page.text

    switch = f"/projects/study/campaigns/{campaign.id}/state/"
    client.post(switch, {"state": "closed"})
    make_text(project)
    client.post(switch, {"state": "open"})
    assert Campaign.objects.get().size == 2


def test_progress_counts_the_votes_on_items_that_are_still_in(project, coordinator, volunteer):
    campaign = make_campaign(project, texts=3)
    label_all(volunteer, campaign, ["neutral", "neutral", None])
    set_texts_aside(by=coordinator, text_ids=[campaign.items.earliest("id").text_id], aside=True)
    assert "Answers: 1 of 6" in browser_of(coordinator).get("/projects/study/").text


def test_a_lead_sees_their_own_varieties_and_changes_nothing(project):
    own, foreign = make_campaign(project), make_campaign(project, variety="bqi")
    client = browser_of(make_member(project, role="lead"))
    assert "Bakhtiari" not in client.get("/projects/study/").text
    assert client.get(f"/projects/study/campaigns/{foreign.id}/").status_code == 404
    client.post(f"/projects/study/campaigns/{own.id}/", {"overlap": 9})
    own.refresh_from_db()
    assert own.overlap == 3


def test_the_command_opens_a_campaign(aparsin, project):
    make_text(project)
    result = aparsin("campaign", "--project=study", "--variety=def", "--task=validation")
    assert result == {"id": Campaign.objects.get(overlap=1).id, "items": 1}


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--project=nowhere", "no project “nowhere”"),
        ("--variety=xyz", "No variety has the code “xyz”"),
        ("--overlap=0", "between 1 and 20"),
        ("--show-translations", "no option"),
    ],
)
def test_the_command_names_what_is_wrong(aparsin, project, option, cause):
    with pytest.raises(CommandError, match=cause):
        aparsin("campaign", "--project=study", "--variety=def", "--task=validation", option)
    assert not Campaign.objects.exists()


def test_labels_in_use_cannot_be_dropped(project, coordinator):
    make_campaign(project)
    client, form = browser_of(coordinator), {"name": "Study", "licence": "CC0-1.0"}
    page = client.post("/projects/study/settings/", form | {"labels": "negative, positive"}).text
    assert "must stay: neutral" in page
    client.post("/projects/study/settings/", form | {"labels": "Negative، neutral,positive,mixed"})
    project.refresh_from_db()
    assert project.labels == ["negative", "neutral", "positive", "mixed"]
