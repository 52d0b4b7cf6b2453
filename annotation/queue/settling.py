"""Working out what new answers lead to, outside the request that brought them."""

from collections import defaultdict
from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.kinds import all_kinds, kind_of
from annotation.models import Campaign, Item
from annotation.queue.admitting import admit_samples
from annotation.queue.deciding import decide_items, update_standing
from annotation.queue.slots import lock_campaigns
from aparsin.bulk import batches, taking_turns
from aparsin.jobs.queueing import enqueue_debounced
from aparsin.jobs.running import Progress, no_progress

SETTLE_DELAY = 1
AGREEMENT_DELAY = 2
OVERVIEW_DELAY = 5


def settle_soon(project_id: int) -> None:
    enqueue_debounced("settle", delay=SETTLE_DELAY, project_id=project_id)


def refresh_agreement_soon(project_id: int) -> None:
    enqueue_debounced("agreement", delay=AGREEMENT_DELAY, project_id=project_id)
    enqueue_debounced("overview", delay=OVERVIEW_DELAY, project_id=project_id)


def settle_job(*, progress: Progress, project_id: int) -> None:
    settle_project(project_id=project_id, progress=progress)
    refresh_agreement_soon(project_id)


def settle_project(*, project_id: int, progress: Progress = no_progress) -> None:
    """Call this before reading decisions or standings that must be current."""
    campaigns = Campaign.objects.filter(project=project_id)
    waiting = Item.objects.filter(campaign__in=campaigns, unsettled=True)
    by_kind = defaultdict(list)
    for item, kind in sorted(waiting.values_list("id", "campaign__kind")):
        by_kind[kind].append(item)
    turns = [
        batch
        for name, kind in all_kinds().items()
        for batch in batches(by_kind[name], kind.items_per_turn)
    ]
    for done, batch in enumerate(taking_turns(turns)):
        progress(_("Counting votes"), done, len(turns))
        with transaction.atomic():
            settle_items(lock_campaigns(campaigns), batch)


def settle_items(campaigns: dict[int, Campaign], item_ids: list[int]) -> None:
    """`campaigns` are all of the project's, locked."""
    items = Item.objects.filter(id__in=item_ids)
    by_campaign = defaultdict(list)
    changed = set()
    for item, campaign_id, sample in items.values_list("id", "campaign", "text__sample"):
        by_campaign[campaign_id].append(item)
        if kind_of(campaigns[campaign_id]).judges_texts:
            changed.add(sample)
    items.update(unsettled=False)

    for campaign_id, its_items in by_campaign.items():
        campaign = campaigns[campaign_id]
        changed |= kind_of(campaign).write(campaign, its_items)
        decide_items(campaign, its_items)
    if changed:
        follow_samples(campaigns, changed)


def follow_samples(campaigns: dict[int, Campaign], sample_ids: Collection[int]) -> None:
    """Carry a change in these samples' texts or decisions through to every open campaign."""
    update_standing(sample_ids)
    for campaign in campaigns.values():
        if campaign.is_open:
            admit_samples(campaign, sample_ids)
            kind_of(campaign).follow(campaign, sample_ids)
