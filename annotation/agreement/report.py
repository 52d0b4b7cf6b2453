"""A project's figures, variety by variety. Importing this loads NumPy."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from annotation.agreement.differences import DecidedLabels
from annotation.agreement.reading import VoteColumns
from annotation.agreement.statistics.figures import measure_in_depth
from annotation.agreement.validation import count_validation
from annotation.agreement.votes import latest_votes
from annotation.kinds.base import Kind
from annotation.kinds.sentiment import kind as sentiment
from annotation.kinds.validation import kind as validation
from annotation.queue.settling import settle_project
from aparsin.jobs.running import Progress, no_progress
from corpus.community.models import Project
from corpus.models import Text
from corpus.texts import in_use


def _count_texts(project: Project) -> dict[str, dict[str, int]]:
    counts: dict[str, dict[str, int]] = defaultdict(lambda: dict.fromkeys(Text.Role.values, 0))
    current = project.texts.filter(current=True)
    for variety, role, count in current.values_list("variety", "role").annotate(Count("id")):
        counts[variety][role] = count
    return counts


def build_report(
    project: Project,
    *,
    varieties: Collection[str] | None = None,
    progress: Progress = no_progress,
    with_samples: bool = False,
) -> dict[str, Any]:
    """The current figures of the varieties named, or of all that have texts.

    `with_samples` adds `differences`, the samples whose sentiment differs between them.
    """
    settle_project(project_id=project.id, progress=progress)
    texts = _count_texts(project)
    codes = sorted(code for code in texts if varieties is None or code in varieties)
    validated = count_validation(project_id=project.id, varieties=codes)

    def read(kind: Kind, counted: Q) -> VoteColumns:
        votes = latest_votes(project_id=project.id, kind=kind.name).filter(counted)
        if varieties is not None:
            votes = votes.filter(item__text__variety__in=codes)
        return VoteColumns(votes, project)

    labels = read(sentiment, in_use("item__text__"))
    verdicts = read(validation, Q(item__text__current=True))
    decided = DecidedLabels(project=project, varieties=labels.varieties.names)

    listed = []
    for done, code in enumerate(codes):
        progress(_("Measuring agreement"), done, len(codes))
        agreement = {
            asked: measure_in_depth(verdicts.on(code, asked)) for asked in validation.questions
        }
        listed.append(
            {
                "code": code,
                "texts": texts[code],
                "validation": validated[code] | {"agreement": agreement},
                "sentiment": measure_in_depth(labels.on(code, "label"), order=project.labels),
                "sentiment_elsewhere": decided.compared_with(code),
            }
        )
    return {"varieties": listed} | ({"differences": decided.differing()} if with_samples else {})
