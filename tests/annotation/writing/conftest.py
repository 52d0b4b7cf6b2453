import pytest

from annotation.campaigns.studies import SampleChoice, open_study
from annotation.queue.settling import settle_project
from corpus.catalogue import get_variety
from corpus.models import Text
from tests.factories import answer, claim, make_member, make_text


class Chain:
    """One Persian sentence on its way into Dezfuli, with a person for each step."""

    def __init__(self, project, **overlaps):
        self.project = project
        self.source = make_text(project, "من به خانه رفتم.", variety="pes")
        steps = {"translation": 1, "review": 1, "transliteration": 1, "sentiment": 1} | overlaps
        campaigns = open_study(
            project=project,
            name="Study",
            samples=SampleChoice(),
            varieties=[get_variety("def")],
            overlaps=steps,
        )
        self.campaigns = {campaign.kind: campaign for campaign in campaigns}
        self.people = {kind: make_member(project, reads=["pes"]) for kind in steps}

    def waiting(self, kind, person=None):
        items = claim(person or self.people[kind], self.campaigns[kind])
        return [item.text.body for item in items]

    def do(self, kind, person=None, item=None, **value):
        person = person or self.people[kind]
        item = item or claim(person, self.campaigns[kind], 1)[0]
        answer(person, item, **value)
        settle_project(project_id=self.project.id)
        return item

    def texts(self, role="translation"):
        current = Text.objects.filter(variety="def", role=role, current=True)
        return dict(current.values_list("body", "standing"))


@pytest.fixture
def chain(project):
    return Chain(project)


@pytest.fixture
def chain_with(project):
    return lambda **overlaps: Chain(project, **overlaps)
