"""Simulated raters, who mostly give the answer that each made-up sentence was written for."""

from random import Random
from uuid import uuid4

from annotation.campaigns.opening import open_campaign
from annotation.demo.recording import simulate_recording
from annotation.demo.translating import simulate_translation
from annotation.kinds.base import Value
from annotation.models import Campaign, Item
from annotation.quality.known import set_known_answer
from annotation.queue.claiming import claim_items
from annotation.queue.recording import Submission, record_answers
from corpus.catalogue import get_variety
from corpus.community.invites import create_invite
from corpus.community.members import imported_person
from corpus.community.models import Membership, Role

# Campaign → how many items each simulated rater has got through.
STUDY = {
    ("validation", "pes-esfahani"): (9, 7, 1),
    ("sentiment", "pes-shirazi"): (22, 19, 9),
    ("sentiment", "tgk"): (10, 10, 3),
}
SLIP_RATES = (0.05, 0.15, 0.3)


def _answer_for(item: Item, campaign: Campaign, slips: bool, random: Random) -> Value:
    meant_as = item.text.extra["meant_as"]
    if campaign.kind == "sentiment":
        return {"label": random.choice(campaign.project.labels) if slips else meant_as}
    return {
        "original": "no" if meant_as == "wrong variety" else "unsure" if slips else "yes",
        "translation": "no" if meant_as == "wrong translation" else "yes",
    }


def _work(member: Membership, campaign: Campaign, count: int, slip_rate: float) -> None:
    random = Random(f"{campaign.kind} of {campaign.variety_id} {slip_rate}")
    submissions = [
        Submission(
            id=uuid4(),
            item=item.id,
            value=_answer_for(item, campaign, random.random() < slip_rate, random),
            seconds=round(random.uniform(3, 12), 1),
        )
        for item in claim_items(campaign_id=campaign.id, user=member.user, count=count).items
    ]
    record_answers(user=member.user, submissions=submissions)


def _add_known_answers(coordinator: Membership) -> None:
    campaign = coordinator.project.campaigns.get(kind="sentiment", variety="tgk")
    gold, practice = campaign.items.order_by("-id")[:2]
    why = "می‌گوید کسی کجا کار می‌کند، و احساسی در آن نیست."
    for item, purpose, explanation in ((gold, "gold", ""), (practice, "practice", why)):
        set_known_answer(
            by=coordinator,
            item=item,
            purpose=purpose,
            expected={"label": item.text.extra["meant_as"]},
            explanation=explanation,
        )


def simulate_study(*, coordinator: Membership, volunteer: Membership) -> None:
    project, varieties = coordinator.project, list(coordinator.varieties.all())
    raters = [
        imported_person(project=project, scope="demo", name=f"simulated-{number}")
        for number in (1, 2, 3)
    ]
    for rater in raters:
        rater.varieties.set(varieties)
    for (kind, variety), counts in STUDY.items():
        campaign = open_campaign(
            project=project, kind=kind, variety=get_variety(variety), overlap=3
        )
        _work(volunteer, campaign, 2, slip_rate=0)
        for rater, count, slip_rate in zip(raters, counts, SLIP_RATES, strict=True):
            _work(rater, campaign, count, slip_rate)
        [reported] = claim_items(campaign_id=campaign.id, user=raters[0].user, count=1).items
        report = Submission(id=uuid4(), item=reported.id, value={"report": "broken"})
        record_answers(user=raters[0].user, submissions=[report])
    _add_known_answers(coordinator)
    simulate_translation(volunteer=volunteer, simulated=raters)
    simulate_recording(simulated=raters)
    create_invite(by=coordinator, role=Role.VOLUNTEER, varieties=varieties, days=14, max_uses=10)
