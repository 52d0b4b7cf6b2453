"""Erasing a person's work from some samples, and mending the queue around the gaps."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from annotation.kinds import kind_of
from annotation.models import Answer, Campaign, Decision, Item, Lease
from annotation.queue.settling import follow_samples
from annotation.queue.slots import lock_campaigns, recount_slots
from annotation.withdrawal.texts import erase_texts, pass_on_shared_texts, texts_to_erase
from aparsin.accounts.models import User
from aparsin.jobs.models import Job
from corpus.audio.storing import delete_files
from corpus.models import Recording, Text

Campaigns = dict[int, Campaign]


def samples_touched(user: User, project_id: int, *, voice_only: bool) -> list[int]:
    """Those in which something of theirs is left, so that a second run takes up the rest."""
    found: list[QuerySet[Any, tuple[int]]] = [
        user.recordings.filter(text__project=project_id).values_list("text__sample")
    ]
    if not voice_only:
        texts = Text.objects.filter(project=project_id)
        found += [
            texts.filter(author=user).values_list("sample"),
            texts.filter(earlier_authors=user).values_list("sample"),
            user.leases.filter(campaign__project=project_id).values_list("item__text__sample"),
            user.answers.filter(item__text__project=project_id).values_list("item__text__sample"),
        ]
    return sorted({sample for rows in found for (sample,) in rows})


@transaction.atomic
def erase_work(*, user: User, project_id: int, sample_ids: list[int], voice_only: bool) -> None:
    campaigns = lock_campaigns(Campaign.objects.filter(project=project_id))
    # From the texts' side, so that the cost follows the samples and not the person's work.
    items = Item.objects.filter(text__sample__in=sample_ids)
    takes = Recording.objects.filter(text__sample__in=sample_ids)
    if voice_only:
        _erase_recordings(campaigns, takes.filter(speaker=user))
        _erase_turns(campaigns, items.filter(campaign__kind="recording"), user.id)
    else:
        pass_on_shared_texts(user, sample_ids)
        texts = texts_to_erase(user, sample_ids)
        _erase_recordings(campaigns, takes.filter(Q(speaker=user) | Q(text__in=texts)))
        _erase_turns(campaigns, items, user.id)
        _erase_quotations(campaigns, texts)
        erase_texts(user, texts)

    follow_samples(campaigns, sample_ids)


def _erase_recordings(campaigns: Campaigns, takes: QuerySet[Recording]) -> None:
    recordings = list(takes)
    ids = [recording.id for recording in recordings]
    heard = Item.objects.filter(text__in=[r.text_id for r in recordings], clip__in=ids)
    _delete_items(campaigns, heard.filter(take__in=ids))
    # Labels that were given by ear stay. The item waits for another speaker's clip.
    silent = list(heard.values_list("id", flat=True))
    held = Lease.objects.filter(item__in=silent, state=Lease.State.HELD)
    held.update(state=Lease.State.EXPIRED)
    Item.objects.filter(id__in=silent).update(clip=None)
    _reopen(campaigns, silent)

    Job.objects.filter(key__in=[f"clip:{recording}" for recording in ids]).delete()
    Recording.objects.filter(id__in=ids).delete()
    # Before the commit: after it, no row would lead a second run to the files.
    for recording in recordings:
        delete_files(recording)


def _erase_turns(campaigns: Campaigns, items: QuerySet[Item], user_id: int) -> None:
    """All that one person said of these items. Their places go to others."""
    item_ids = list(items.values_list("id", flat=True))
    answers = Answer.objects.filter(item__in=item_ids, user=user_id)
    leases = Lease.objects.filter(item__in=item_ids, user=user_id)
    touched = {*answers.values_list("item", flat=True), *leases.values_list("item", flat=True)}
    answers.delete()
    leases.delete()
    _reopen(campaigns, touched)


def _erase_quotations(campaigns: Campaigns, texts: list[Text]) -> None:
    """What others said about these texts, or typed to make them."""
    for item, user in set(Answer.objects.filter(made__in=texts).values_list("item", "user")):
        _erase_turns(campaigns, Item.objects.filter(id=item), user)

    about = Item.objects.filter(text__in=texts)
    translated = Answer.objects.filter(item__in=about, item__campaign__kind="translation")
    _delete_items(campaigns, about.exclude(id__in=translated.values("item")))
    _leave_queue(campaigns, about)
    about.update(retired=True, open_slots=0)

    beside = Item.objects.filter(companion__in=texts)
    for shown in (about, beside):
        _strike_free_words(campaigns, shown)
    beside.update(companion=None)


def _strike_free_words(campaigns: Campaigns, items: QuerySet[Item]) -> None:
    items.update(explanation="")
    Decision.objects.filter(item__in=items).update(note="")
    for answer in Answer.objects.filter(item__in=items).select_related("item"):
        kind = kind_of(campaigns[answer.item.campaign_id])
        quoting = ("comment", *kind.companion_rewordings)
        kept = {key: part for key, part in answer.value.items() if key not in quoting}
        kept |= {key: "" for key in ("skip", "report") if key in kept}
        if kept != answer.value:
            answer.value = kept
            answer.needs_attention &= any(key in kept for key in ("report", *kind.proposals))
            answer.save(update_fields=["value", "needs_attention"])


def _leave_queue(campaigns: Campaigns, items: QuerySet[Item]) -> None:
    for campaign, count in (
        items.filter(retired=False).values_list("campaign").annotate(Count("id"))
    ):
        campaigns[campaign].size -= count
        campaigns[campaign].save(update_fields=["size"])


def _delete_items(campaigns: Campaigns, items: QuerySet[Item]) -> None:
    """With the item gone, a late answer that may quote its text is refused too."""
    doomed = Item.objects.filter(id__in=list(items.values_list("id", flat=True)))
    _leave_queue(campaigns, doomed)
    Answer.objects.filter(item__in=doomed).delete()
    doomed.delete()


def _reopen(campaigns: Campaigns, item_ids: Collection[int]) -> None:
    items = Item.objects.filter(id__in=item_ids)
    items.update(unsettled=True)
    by_campaign = defaultdict(list)
    for item, campaign in items.values_list("id", "campaign"):
        by_campaign[campaign].append(item)
    for campaign, its_items in by_campaign.items():
        recount_slots(campaigns[campaign], its_items)
