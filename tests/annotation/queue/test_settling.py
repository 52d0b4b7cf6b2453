import pytest

from annotation.kinds.base import Kind
from annotation.models import Decision
from annotation.queue.admitting import admit_to_open_campaigns
from annotation.queue.settling import settle_project
from aparsin.jobs.models import Job
from corpus.models import Text
from tests.factories import answer, claim, make_campaign, make_member, make_text


def judge(campaign, *verdicts):
    judges = [make_member(campaign.project) for _ in verdicts]
    for person, verdict in zip(judges, verdicts, strict=True):
        answer(person, campaign.items.earliest("id"), **verdict)
    settle_project(project_id=campaign.project_id)
    return judges


def queued_bodies(campaign):
    return sorted(campaign.items.filter(retired=False).values_list("text__body", flat=True))


@pytest.mark.parametrize(
    ("votes", "overlap", "result"),
    [("a", 1, "a"), ("a", 3, None), ("aa", 3, "a"), ("ab", 2, None), ("aabb", 3, None)],
)
def test_only_a_strict_majority_decides(votes, overlap, result):
    assert Kind().decide(list(votes), overlap) == result


def test_a_rejected_text_leaves_sentiment_and_returns_if_the_verdict_changes(project, volunteer):
    make_text(project, "یک")
    make_text(project, "دو")
    sentiment = make_campaign(project)
    validation = make_campaign(project, "validation", overlap=3)
    claim(volunteer, sentiment)

    judges = judge(validation, {"original": "no"}, {"original": "yes"}, {"original": "no"})
    assert queued_bodies(sentiment) == ["دو"]
    assert [item.text.body for item in claim(volunteer, sentiment)] == ["دو"]
    assert make_campaign(project).size == 1

    answer(judges[0], validation.items.earliest("id"), original="yes")
    settle_project(project_id=project.id)
    sentiment.refresh_from_db()
    assert (queued_bodies(sentiment), sentiment.size) == (["دو", "یک"], 2)
    assert len(claim(make_member(project), sentiment)) == 2


def test_a_wrong_translation_rejects_the_translation_alone(project):
    make_text(project, "یک", translation="دو")
    judge(make_campaign(project, "validation"), {"original": "yes", "translation": "no"})
    assert dict(Text.objects.values_list("body", "standing")) == {
        "یک": "accepted",
        "دو": "rejected",
    }


def test_a_text_that_is_itself_the_translation_bears_that_verdict(project):
    english = make_text(project, "one", variety="eng")
    make_text(project, "یک", sample=english.sample, role="translation", made_from=english)
    judge(make_campaign(project, "validation"), {"original": "yes", "translation": "no"})
    assert dict(Text.objects.values_list("body", "standing")) == {
        "one": "unjudged",
        "یک": "rejected",
    }


def test_unsure_decides_nothing_about_a_text(project):
    make_text(project)
    judge(make_campaign(project, "validation"), {"original": "unsure"})
    assert Text.objects.get().standing == "unjudged"


def test_a_decision_goes_when_its_vote_is_undone(project):
    campaign = make_campaign(project, texts=1, overlap=1)
    [rater] = judge(campaign, {"label": "neutral"})
    assert Decision.objects.get().value == "neutral"
    answer(rater, campaign.items.get(), undo=True)
    settle_project(project_id=project.id)
    assert not Decision.objects.exists()


def test_later_texts_join_an_open_campaign(project, volunteer):
    campaign = make_campaign(project)
    assert claim(volunteer, campaign) == []
    text = make_text(project)
    admit_to_open_campaigns(project.id)
    assert [item.text for item in claim(volunteer, campaign)] == [text]


def test_items_are_distinct_wordings_and_a_transliteration_only_when_alone(project):
    original = make_text(project, "یک")
    make_text(project, "یک", sample=original.sample, role="translation")
    make_text(project, "یَک", sample=original.sample, role="translation")
    make_text(project, "yak", sample=original.sample, role="transliteration")
    make_text(project, "do", role="transliteration")
    assert queued_bodies(make_campaign(project)) == ["do", "یَک", "یک"]


def test_dialects_join_only_when_asked_for(project):
    make_text(project, variety="glk-western")
    assert make_campaign(project, variety="glk").size == 0
    assert make_campaign(project, variety="glk", with_dialects=True).size == 1


def test_many_answers_queue_one_job(project, volunteer, django_capture_on_commit_callbacks):
    items = claim(volunteer, make_campaign(project, texts=5))
    with django_capture_on_commit_callbacks(execute=True):
        for item in items:
            answer(volunteer, item, label="neutral")
    assert list(Job.objects.values_list("task", flat=True)) == ["settle"]
