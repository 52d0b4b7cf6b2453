"""Who did how much, for a paper's authors and thanks."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from annotation.kinds import all_kinds
from annotation.overview.models import Authorship
from corpus.community.audit import log_action
from corpus.community.members import consenting
from corpus.community.models import Consent, Membership, Project
from corpus.tables.writing_out import Cell

ROLES = {
    "original": _("Sentences"),
    "validation": _("Validations"),
    "translation": _("Translations"),
    "review": _("Reviews"),
    "transliteration": _("Transliterations"),
    "recording": _("Recordings"),
    "approval": _("Clips judged"),
    "sentiment": _("Labels"),
    "ruling": _("Disputes settled"),
}


@dataclass(frozen=True)
class Contributor:
    member: Membership
    # What they asked to be credited as, or else their alias.
    name: str
    is_named: bool
    counts: list[int]
    total: int
    is_coauthor: bool


@dataclass(frozen=True)
class Contributions:
    roles: list[Any]
    people: list[Contributor]
    threshold: int | None

    def table(self) -> tuple[list[str], list[list[Cell]]]:
        header = [gettext("Person"), gettext("Role"), *map(str, self.roles), gettext("Total")]
        rows: list[list[Cell]] = [
            [person.name, str(person.member.get_role_display()), *person.counts, person.total]
            for person in self.people
        ]
        if self.threshold:
            header.append(gettext("Co-author"))
            for row, person in zip(rows, self.people, strict=True):
                row.append(gettext("Yes") if person.is_coauthor else gettext("No"))
        return header, rows


def list_contributions(*, project: Project, counts: dict[str, Any]) -> Contributions:
    """Names and consent are read now, so that a withdrawal holds at once."""
    authorship = Authorship.objects.filter(project=project).first()
    threshold = authorship.threshold if authorship else None
    named = set(consenting(project, Consent.Scope.NAME).values_list("id", flat=True))
    answers = {name for name, kind in all_kinds().items() if kind.questions}
    done = {}
    for member in project.memberships.all():
        theirs = counts["people"].get(str(member.user_id), {})
        done[member] = {
            role: count
            for role, count in theirs.items()
            if role in ROLES and not (member.left_out_because and role in answers)
        }
    roles = [role for role in ROLES if any(role in theirs for theirs in done.values())]

    people = []
    for member, theirs in done.items():
        if total := sum(theirs.values()):
            is_named = member.id in named and bool(member.credit_name)
            people.append(
                Contributor(
                    member=member,
                    name=member.credit_name if is_named else member.alias,
                    is_named=is_named,
                    counts=[theirs.get(role, 0) for role in roles],
                    total=total,
                    is_coauthor=threshold is not None and total >= threshold,
                )
            )
    people.sort(key=lambda person: (-person.total, person.name))
    return Contributions([ROLES[role] for role in roles], people, threshold)


@transaction.atomic
def set_threshold(*, by: Membership, threshold: int | None) -> None:
    Authorship.objects.filter(project=by.project).delete()
    if threshold:
        Authorship.objects.create(project=by.project, threshold=threshold)
    log_action(by, gettext_noop("Set the threshold for co-authorship"), detail=threshold or "")
