import pytest

from annotation.queue.settling import settle_project
from corpus.models import Recording
from tests.factories import (
    answer,
    claim,
    make_campaign,
    make_member,
    make_text,
    record,
    run_jobs,
)


class Studio:
    """One sentence on its way from a speaker, past a listener, to those who label by ear."""

    def __init__(self, project, options=("by_ear",)):
        self.project = project
        self.text = make_text(project, "امروز هوا خوب است.")
        self.recording = make_campaign(project, "recording")
        self.approval = project.campaigns.get(kind="approval")
        self.sentiment = make_campaign(project, options=options)
        self.speaker, self.listener, self.rater = (make_member(project) for _ in range(3))

    def settle(self):
        run_jobs()
        settle_project(project_id=self.project.id)

    def take(self, sound=None):
        item = self.recording.items.get(retired=False)
        claim(self.speaker, self.recording)
        sent = record(self.speaker, item, sound)
        self.settle()
        return Recording.objects.get(answer_uuid=sent)

    def judge(self, verdict="approve", **value):
        [item] = claim(self.listener, self.approval)
        answer(self.listener, item, verdict=verdict, **value)
        self.settle()
        return item

    def clip(self):
        take = self.take()
        self.judge()
        take.refresh_from_db()
        return take


@pytest.fixture
def studio(project):
    return Studio(project)


@pytest.fixture
def studio_with(project):
    return lambda *options: Studio(project, options)
