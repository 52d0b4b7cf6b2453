"""Keeping a campaign's items equal to the texts that are eligible for it."""

from collections.abc import Collection

from django.db import transaction

from annotation.kinds import kind_of
from annotation.models import Campaign, Item
from annotation.queue.slots import lock_campaign, recount_slots
from aparsin.bulk import batches, insert_rows, taking_turns, update_statistics
from corpus.models import Text

SAMPLES_PER_TURN = 2000


def admit_samples(campaign: Campaign, sample_ids: Collection[int]) -> None:
    """Add, retire and bring back the items of these samples. The caller holds the lock."""
    kind = kind_of(campaign)
    # From the texts' side, so that the cost follows the samples and not the campaign's size.
    text_ids = list(Text.objects.filter(sample__in=sample_ids).values_list("id", flat=True))
    subjects = kind.subjects(kind.eligible(campaign).filter(id__in=text_ids))
    eligible = {(text, take) for _sample, text, take in subjects}
    rows = campaign.items.filter(text__in=text_ids).values_list("text_id", "take", "id", "retired")
    present = [((text, take), item, retired) for text, take, item, retired in rows]

    outdated = campaign.items.filter(text__in=text_ids, companion__current=False, answers=None)
    outdated = outdated.filter(expected__isnull=True)  # a known answer is about that very pair
    if items := list(outdated.values_list("text_id", "id")):
        companions = kind.companions([text for text, _ in items])
        for text, item in items:
            Item.objects.filter(id=item).update(companion=companions.get(text))

    leaving = [item for key, item, retired in present if not retired and key not in eligible]
    returning = [item for key, item, retired in present if retired and key in eligible]
    joining = sorted(eligible - {key for key, _, _ in present})
    if not (leaving or returning or joining):
        return

    Item.objects.filter(id__in=leaving).update(retired=True, open_slots=0)
    Item.objects.filter(id__in=returning).update(retired=False, unsettled=True)
    recount_slots(campaign, returning)
    companions = kind.companions([text for text, _take in joining])
    insert_rows(
        Item,
        ["text_id", "take", "clip_id", "companion_id", "position"],
        (
            (text, take, take or None, companions.get(text), position)
            for position, (text, take) in enumerate(joining, campaign.last_position + 1)
        ),
        campaign_id=campaign.id,
        open_slots=campaign.overlap,
    )
    campaign.last_position += len(joining)
    campaign.size += len(joining) + len(returning) - len(leaving)
    campaign.save(update_fields=["last_position", "size"])


def admit_all(campaign: Campaign) -> None:
    """Bring the whole campaign up to date, in turns short enough for others to write."""
    kind = kind_of(campaign)
    eligible = kind.subjects(kind.eligible(campaign))
    queued = campaign.items.filter(retired=False).values_list("text__sample", "text", "take")
    samples = sorted({sample for sample, _text, _take in eligible ^ set(queued)})
    for batch in taking_turns(batches(samples, SAMPLES_PER_TURN)):
        with transaction.atomic():
            admit_samples(lock_campaign(campaign.id), batch)
    for batch in taking_turns(batches(kind.samples_to_follow(campaign), SAMPLES_PER_TURN)):
        with transaction.atomic():
            kind.follow(lock_campaign(campaign.id), batch)
    if len(samples) > SAMPLES_PER_TURN:
        update_statistics(Item, Text)
    campaign.refresh_from_db()


def admit_to_open_campaigns(project_id: int) -> None:
    for campaign in Campaign.objects.filter(project=project_id, state=Campaign.State.OPEN):
        admit_all(campaign)
