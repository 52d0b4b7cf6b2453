"""The counts that are too heavy for a page."""

from collections import Counter, defaultdict
from datetime import timedelta
from itertools import combinations_with_replacement
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from annotation.audio.clips import OFFERED
from annotation.browsing.steps import all_steps
from annotation.kinds import kind_of
from annotation.kinds.sentiment import by_ear
from annotation.kinds.texts import distinct_texts
from annotation.models import Answer, Campaign, Decision, Item
from annotation.models.answer import VOTES
from annotation.queue.claiming import new_to
from corpus.catalogue import ancestors_of
from corpus.community.models import Membership, Project
from corpus.community.models.membership import TAKING_PART
from corpus.models import Recording, Text, Variety
from corpus.texts import in_use

PACE_DAYS = 7
# With this many people to spare, nobody needs to be counted item by item.
ENOUGH_SPARE = 10


def count_project(project: Project) -> dict[str, Any]:
    """Varieties are keyed by code; campaigns and people by id, as strings."""
    since = timezone.now() - timedelta(days=PACE_DAYS)
    texts = project.texts.exclude(body="")
    campaigns = {campaign.id: campaign for campaign in project.campaigns.all()}
    people = _count_made(project, texts)
    recent: Counter[int] = Counter()
    votes = Answer.objects.filter(VOTES, item__campaign__in=list(campaigns))
    tallies = votes.values_list("item__campaign", "user").annotate(
        all=Count("id"), recent=Count("id", filter=Q(received__gte=since))
    )
    for campaign, user, count, lately in tallies:
        recent[campaign] += lately
        if kind_of(campaigns[campaign]).questions:
            people[str(user)][campaigns[campaign].kind] += count

    collected = texts.filter(role=Text.Role.ORIGINAL, replaces=None, created__gte=since)
    return {
        "steps": _count_steps(texts),
        "collected_lately": _samples_by_variety(collected),
        "campaigns": {
            str(id_): _count_campaign(campaign) | {"lately": recent[id_]}
            for id_, campaign in campaigns.items()
        },
        "people": people,
        **_count_shared(texts),
    }


def _samples_by_variety(texts: QuerySet[Text]) -> dict[str, int]:
    return dict(texts.values_list("variety").annotate(Count("sample", distinct=True)))


def _count_steps(texts: QuerySet[Text]) -> dict[str, dict[str, int]]:
    return {
        name: _samples_by_variety(
            texts.filter(step.passed, Q(current=True) if step.counts_rejected else in_use())
        )
        for name, step in all_steps().items()
    }


def _count_shared(texts: QuerySet[Text]) -> dict[str, Any]:
    parents = dict(Variety.objects.values_list("code", "parent_id"))
    language = {code: [code, *ancestors_of(code, parents)][-1] for code in parents}
    of_sample = defaultdict(set)
    sizes: Counter[str] = Counter()
    for sample, code in texts.filter(in_use()).values_list("sample", "variety").iterator(10_000):
        of_sample[sample].add(code)
        sizes[code] += 1

    shared: dict[str, Counter[str]] = {"dialects": Counter(), "languages": Counter()}
    for codes, samples in Counter(map(frozenset, of_sample.values())).items():
        for level, names in (("dialects", codes), ("languages", {language[c] for c in codes})):
            for pair in combinations_with_replacement(sorted(names), 2):
                shared[level][" ".join(pair)] += samples
    return {"texts": sizes, "shared": shared}


def _count_campaign(campaign: Campaign) -> dict[str, int]:
    if campaign.imported:
        return {}
    items = campaign.items.filter(retired=False)
    unfinished = items.filter(open_slots__gt=0)
    counts = {
        "left": unfinished.aggregate(left=Sum("open_slots"))["left"] or 0,
        "disputed": items.filter(disputed=True).count(),
    }
    if not campaign.is_open:
        return counts
    workers = list(
        Membership.objects.filter(
            TAKING_PART, project=campaign.project_id, varieties=campaign.variety_id, paused=False
        ).select_related("user")
    )
    counts |= {"workers": len(workers), "short": _people_short(campaign, unfinished, workers)}
    if campaign.options.get("accepted_only"):
        unjudged = distinct_texts(campaign).filter(standing=Text.Standing.UNJUDGED)
        counts["unjudged"] = unjudged.count()
    if by_ear(campaign):
        counts["unrecorded"] = unfinished.filter(clip=None).count()
    return counts


def _people_short(campaign: Campaign, unfinished: QuerySet[Item], workers: list[Membership]) -> int:
    """How many more people it takes to finish, as nobody rates twice or rates their own work."""
    if len(workers) >= campaign.overlap + ENOUGH_SPARE:
        return 0
    wanted = Counter(dict(unfinished.values_list("id", "open_slots")))
    for worker in workers:
        if not +wanted:
            break
        theirs = new_to(worker.user, campaign) & unfinished
        wanted.subtract(theirs.values_list("id", flat=True))
    return max([0, *wanted.values()])


def _count_made(project: Project, texts: QuerySet[Text]) -> dict[str, Counter[str]]:
    """User id → role → how many. A text that was corrected still counts for its writer."""
    people: dict[str, Counter[str]] = defaultdict(Counter)
    # A correction is counted with the reviews, or is of one's own words.
    written = texts.filter(author__isnull=False, replaces=None)
    kept = written.filter(in_use() | Q(replacements__isnull=False))
    for user, role, count in kept.values_list("author", "role").annotate(
        Count("id", distinct=True)
    ):
        people[str(user)][role] = count
    clips = Recording.objects.filter(OFFERED, text__project=project)
    for user, count in clips.values_list("speaker").annotate(Count("id")):
        people[str(user)]["recording"] = count
    settled = Decision.objects.filter(item__campaign__project=project, by__isnull=False)
    for user, count in settled.values_list("by").annotate(Count("item", distinct=True)):
        people[str(user)]["ruling"] = count
    return people
