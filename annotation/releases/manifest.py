from typing import Any

from annotation.releases.answers import ReleasedAnswers
from annotation.releases.models import Release
from annotation.releases.reasons import AnswerReason, TextReason
from annotation.releases.texts import ReleasedTexts
from corpus.models import Text, Variety

# Raise it when a field changes its meaning or goes. New fields and files need no new version.
FORMAT_VERSION = 1


def describe_release(
    release: Release, texts: ReleasedTexts, answers: ReleasedAnswers
) -> dict[str, Any]:
    """The manifest but for its files, from texts and answers that have been written."""
    return {
        "format_version": FORMAT_VERSION,
        "project": release.project.slug,
        "name": release.name,
        "date": release.created.date().isoformat(),
        "demo": texts.project.is_demo,
        "counts": {
            "texts": texts.standings.total(),
            "unjudged_texts": texts.standings[Text.Standing.UNJUDGED],
            "answers": sum(tasks.total() for tasks in answers.tasks.values()),
            "annotators": len(answers.annotators),
        },
        "varieties": [
            {
                "code": variety.code,
                "name": variety.name,
                "texts": {role: texts.roles[variety.code][role] for role in Text.Role.values},
                "answers": dict(answers.tasks[variety.code]),
            }
            for variety in sorted(
                Variety.objects.filter(code__in=texts.roles), key=lambda variety: variety.code
            )
        ],
        "agreement": answers.agreement(),
        "left_out": {
            "texts": {reason.value: texts.count_left_out(reason) for reason in TextReason},
            "answers": {reason.value: answers.left_out[reason] for reason in AnswerReason},
        },
    }
