"""Storing a plan's verdicts and labels, in a closed campaign for each kind and variety."""

from collections import defaultdict
from uuid import uuid5

from annotation.importing.people import People
from annotation.importing.planning import Plan, Question
from annotation.importing.writing import last_id
from annotation.models import Answer, Campaign, Item
from annotation.queue.slots import lock_campaigns
from aparsin.bulk import insert_rows
from corpus.community.models import Project


def write_answers(*, project: Project, plan: Plan, people: People) -> None:
    """The plan's texts are stored, and the caller holds the transaction."""
    if not (plan.new_items or plan.new_answers):
        return
    # The lock keeps a settling job from marking an item settled under these answers.
    locked = lock_campaigns(project.campaigns.filter(imported=True))
    campaigns = {(campaign.kind, campaign.variety_id): campaign for campaign in locked.values()}
    answered_again = {plan.items[q] for q, _ in plan.new_answers if q in plan.items}

    by_campaign = defaultdict(list)
    for question in plan.raters:
        kind, (_key, variety, _role, _digest) = question
        by_campaign[kind, variety].append(question)
    for (kind, variety), questions in by_campaign.items():
        campaign = campaigns.get((kind, variety)) or project.campaigns.create(
            kind=kind, variety_id=variety, overlap=1, imported=True, state=Campaign.State.CLOSED
        )
        _write_items(campaign, plan, questions)

    superseded = [answer.supersedes for answer in plan.new_answers.values() if answer.supersedes]
    Answer.objects.filter(uuid__in=superseded).update(current=False)
    rows = []
    for (question, _), (person, value, supersedes) in plan.new_answers.items():
        user = people.get_or_add(person)
        rows.append(
            (
                uuid5(user.public_id, f"{question} {supersedes}"),
                plan.items[question],
                user.id,
                value,
                supersedes,
            )
        )
    insert_rows(Answer, ["uuid", "item_id", "user_id", "value", "supersedes"], rows)
    Item.objects.filter(id__in=answered_again).update(unsettled=True)


def _write_items(campaign: Campaign, plan: Plan, questions: list[Question]) -> None:
    raters = max(plan.raters[question] for question in questions)
    if campaign.kind == "sentiment" and raters > campaign.overlap:
        campaign.overlap = raters
        # What counts as a majority has changed too.
        campaign.items.filter(unsettled=False).update(unsettled=True)

    new = {
        plan.texts[question[1]]: question for question in questions if question in plan.new_items
    }
    before = last_id(Item)
    insert_rows(
        Item,
        ["text_id", "companion_id", "position"],
        (
            (text, (companion := plan.new_items[question]) and plan.texts[companion], position)
            for position, (text, question) in enumerate(new.items(), campaign.last_position + 1)
        ),
        campaign_id=campaign.id,
        open_slots=0,
        unsettled=True,
    )
    added = Item.objects.filter(id__gt=before).values_list("campaign", "text", "id")
    plan.items |= {new[text]: item for its, text, item in added if its == campaign.id}
    campaign.last_position += len(new)
    campaign.size += len(new)
    campaign.save(update_fields=["overlap", "last_position", "size"])
