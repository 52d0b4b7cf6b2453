"""Storing answers. Once `record_answers` has returned, they are committed."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal
from uuid import UUID

from django.core.files import File
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from annotation.kinds import kind_of
from annotation.models import Answer, Item, Lease
from annotation.queue.claiming import new_to
from annotation.queue.settling import settle_soon
from annotation.queue.slots import lease_end, lock_campaigns_of, recount_slots, save_leases
from annotation.queue.testing import is_test
from annotation.queue.values import clean_value
from aparsin.accounts.models import User
from aparsin.compiled import compiled_once
from aparsin.errors import Refusal
from aparsin.web.tags import digits
from corpus.community.access import assistable_varieties, is_paused, workable_varieties

MAX_BATCH = 1000
MAX_FILE_MB = 20
LEASE_AFTER = {
    Answer.Outcome.ANSWERED: Lease.State.ANSWERED,
    Answer.Outcome.TESTED: Lease.State.ANSWERED,
    Answer.Outcome.SKIPPED: Lease.State.PASSED,
    Answer.Outcome.REPORTED: Lease.State.PASSED,
    Answer.Outcome.UNDONE: Lease.State.HELD,
}


@dataclass(frozen=True)
class Submission:
    id: UUID
    item: int
    value: Any
    supersedes: UUID | None = None
    seconds: float | None = None
    late: bool = False
    file: File | None = None


@dataclass(frozen=True)
class Receipt:
    status: Literal["stored", "duplicate", "rejected"]
    reason: str | None = None


@transaction.atomic
def record_answers(
    *, user: User, submissions: list[Submission], helper: User | None = None
) -> list[Receipt]:
    """One receipt for each submission, in order. A bad one does not hold up the others."""
    items = _lock_items(user, helper, {submission.item for submission in submissions})
    turns = dict(_turns(user.id, items))
    known = {answer.uuid: answer for answer in _earlier(items, [s.id for s in submissions])}

    receipts, new, files = [], [], []
    for submission in submissions:
        try:
            answer = _check(submission, user, items.get(submission.item), turns, known)
            if answer:
                answer.helper = helper
            if answer and answer.outcome == Answer.Outcome.ANSWERED:
                _check_file(submission.file)
                kind_of(answer.item.campaign).vet(answer, submission.file)
                files += [(answer, submission.file)] if submission.file else []
                if is_test(answer, known.values()):
                    answer.outcome = Answer.Outcome.TESTED
        except Refusal as refusal:
            receipts.append(Receipt("rejected", str(refusal)))
            continue
        receipts.append(Receipt("stored" if answer else "duplicate"))
        if answer:
            known[answer.uuid] = answer
            new.append(answer)

    if new:
        own = [answer for answer in known.values() if answer.user_id == user.id]
        _update_queue(user, _store(new, own), items, turns)
    for answer, file in files:
        kind_of(answer.item.campaign).keep_file(answer, file)
    return receipts


@compiled_once
def _turns(user_id: int, item_ids: Collection[int]) -> QuerySet[Lease, tuple[int, str]]:
    return Lease.objects.filter(item__in=item_ids, user=user_id).values_list("item_id", "state")


@compiled_once
def _earlier(item_ids: Collection[int], uuids: list[UUID]) -> QuerySet[Answer]:
    # Not filtered by user in SQL, where SQLite would then read all of that user's answers.
    return Answer.objects.filter(Q(item__in=item_ids) | Q(uuid__in=uuids)).order_by("id")


@compiled_once
def _items(item_ids: Collection[int]) -> QuerySet[Item]:
    return Item.objects.filter(id__in=item_ids)


def _lock_items(user: User, helper: User | None, item_ids: set[int]) -> dict[int, Item]:
    """Those of the items that the user may work on, read under their campaigns' locks."""
    campaigns = {campaign.id: campaign for campaign in lock_campaigns_of(item_ids)}
    workable = assistable_varieties(helper, user) if helper else workable_varieties(user)
    items = {}
    for item in _items(item_ids):
        item.campaign = campaign = campaigns[item.campaign_id]
        if (campaign.project_id, campaign.variety_id) in workable:
            items[item.id] = item
    return items


def _check(
    submission: Submission,
    user: User,
    item: Item | None,
    turns: dict[int, str],
    known: dict[UUID, Answer],
) -> Answer | None:
    """The answer to store; None if it is there already."""
    if stored := known.get(submission.id):
        same_question = (stored.user_id, stored.item_id) == (user.id, submission.item)
        if same_question and (
            stored.value == submission.value
            or (item and _as_cleaned(stored, item) == clean_value(submission.value, item)[1])
        ):
            return None
        raise Refusal(_("Another answer has this id. Give each answer a new one."))
    if item is None:
        raise Refusal(_("This item is not in a campaign that you may work on."))
    # Whoever had a turn may answer however late: an answer is worth more than an exact overlap.
    if item.id not in turns and not _has_place_for(user, item):
        raise Refusal(_("This item was not handed to you, and has no place left for you."))
    outcome, value = clean_value(submission.value, item)
    return Answer(
        uuid=submission.id,
        item=item,
        user=user,
        value=value,
        outcome=outcome,
        supersedes=submission.supersedes,
        seconds=submission.seconds,
        late=submission.late,
        needs_attention=any(key in value for key in ("report", *kind_of(item.campaign).proposals)),
    )


def _check_file(file: File | None) -> None:
    if file and file.size > MAX_FILE_MB * 2**20:
        raise Refusal(_("A file may have %(limit)s MB.") % {"limit": digits(MAX_FILE_MB)})


def _as_cleaned(answer: Answer, item: Item) -> dict[str, Any]:
    added = kind_of(item.campaign).vetted_keys
    return {key: part for key, part in answer.value.items() if key not in added}


def _has_place_for(user: User, item: Item) -> bool:
    is_open = item.open_slots > 0 and item.campaign.is_open
    is_open = is_open and not is_paused(user, item.campaign.project_id)
    return is_open and new_to(user, item.campaign).filter(id=item.id).exists()


def last_word(answers: list[Answer]) -> Answer:
    """Of one person's answers to an item, in order of arrival, the last that none supersedes."""
    superseded = {answer.supersedes for answer in answers}
    return next((a for a in reversed(answers) if a.uuid not in superseded), answers[-1])


def _store(new: list[Answer], own: list[Answer]) -> dict[int, Answer]:
    """Insert the new answers, and return the user's current answer to each of their items."""
    history = defaultdict(list)
    for answer in own:
        history[answer.item_id].append(answer)
    current = {answer.item_id: last_word(history[answer.item_id]) for answer in new}

    flips = defaultdict(list)
    for item_id, last in current.items():
        for answer in history[item_id]:
            if answer.pk and answer.current != (answer is last):
                flips[answer is last].append(answer.pk)
            answer.current = answer is last
    for is_current in sorted(flips):  # off before on: the database allows only one
        Answer.objects.filter(id__in=flips[is_current]).update(current=is_current)
    Answer.objects.bulk_create(new)
    return current


def _update_queue(
    user: User, current: dict[int, Answer], items: dict[int, Item], turns: dict[int, str]
) -> None:
    leases, to_recount = [], defaultdict(list)
    for item_id, answer in current.items():
        campaign, state = items[item_id].campaign, LEASE_AFTER[Answer.Outcome(answer.outcome)]
        if state == Lease.State.HELD and turns.get(item_id) not in Lease.FILLING:
            # Undoing a skip wins the slot back only if no one else has taken it.
            state = state if items[item_id].open_slots else Lease.State.EXPIRED
        expires = lease_end()
        leases.append(
            Lease(item_id=item_id, campaign=campaign, user=user, state=state, expires=expires)
        )
        if (state in Lease.FILLING) != (turns.get(item_id) in Lease.FILLING):
            to_recount[campaign].append(item_id)
    save_leases(leases)
    for campaign, item_ids in to_recount.items():
        recount_slots(campaign, item_ids)
    Item.objects.filter(id__in=current).update(unsettled=True)
    for project_id in {items[item_id].campaign.project_id for item_id in current}:
        settle_soon(project_id)
