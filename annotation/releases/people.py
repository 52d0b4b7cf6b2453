"""Whom a release holds and credits. A withdrawal by one of them takes it down."""

from dataclasses import dataclass

from django.db.models import QuerySet

from annotation.releases.answers import ReleasedAnswers
from annotation.releases.texts import ReleasedTexts
from corpus.community.members import consenting
from corpus.community.models import Consent, Membership, Project
from corpus.models import Text


@dataclass(frozen=True)
class People:
    held: set[int]
    credited: set[int]


def credited_members(project: Project) -> QuerySet[Membership]:
    return consenting(project, Consent.Scope.NAME).exclude(credit_name="")


def people_in(texts: ReleasedTexts, answers: ReleasedAnswers) -> People:
    """Call it in the release's moment, after the last line."""
    project = texts.project
    held = {user for user, alias in texts.aliases.items() if alias in answers.annotators}

    # People known only from a sheet cannot withdraw, and theirs are most of the texts.
    members = project.memberships.filter(import_scope="").values("user")
    samples = project.texts.filter(author__in=members).values("sample")
    rows = list(
        Text.objects.filter(sample__in=samples).values_list(
            "id", "sample", "digest", "role", "replaces", "author", "earlier_authors"
        )
    )
    words = {
        (sample, digest)
        for text, sample, digest, *_rest in rows
        if text not in texts.left_out or text in answers.reworded
    }
    released_samples = {sample for sample, _digest in words}
    for _text, sample, digest, role, replaces, *authors in rows:
        # Whoever brought a sentence also gave its sample a key and a source.
        brought = role == Text.Role.ORIGINAL and not replaces and sample in released_samples
        if brought or (sample, digest) in words:
            held.update(filter(None, authors))
    return People(held, set(credited_members(project).values_list("user", flat=True)))
