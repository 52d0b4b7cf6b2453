from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from aparsin.accounts.models import User
from aparsin.accounts.secrets import new_token
from aparsin.accounts.users import create_user
from aparsin.errors import Refusal
from corpus.community.models import Consent, Membership, Project, Role
from corpus.models import Variety

Varieties = Iterable[Variety | str]


@transaction.atomic
def add_member(
    *,
    project: Project,
    user: User,
    role: str,
    varieties: Varieties = (),
    native: Varieties = (),
    reads: Varieties = (),
    consent: Iterable[str] | None = None,
) -> Membership:
    """Make the user a member. One who already is gets this role, and these varieties besides."""
    member, _created = Membership.objects.get_or_create(
        project=project, user=user, defaults={"role": role}
    )
    set_role(member=member, role=role)
    member.varieties.add(*varieties)  # type: ignore[arg-type]
    member.native.add(*native)  # type: ignore[arg-type]
    member.reads.add(*reads)  # type: ignore[arg-type]
    if consent is not None:
        set_consent(member=member, scopes=consent)
    return member


@transaction.atomic
def set_role(*, member: Membership, role: str) -> None:
    if member.role == role:
        return
    coordinators = member.project.memberships.select_for_update().filter(role=Role.COORDINATOR)
    if list(coordinators) == [member]:
        raise Refusal(_("A project needs a coordinator. Make someone else one first."))
    member.role = role
    member.save(update_fields=["role"])
    # Else they could win the old role back through a link that they made while they had it.
    member.project.invites.filter(created_by=member.user).update(revoked=True)


def consent_of(member: Membership) -> set[str]:
    return set(member.consents.filter(withdrawn=None).values_list("scope", flat=True))


@transaction.atomic
def set_consent(*, member: Membership, scopes: Iterable[str], heard_by: User | None = None) -> None:
    wanted = set(scopes)
    if unknown := wanted - set(Consent.Scope.values):
        raise Refusal(
            _("“%(scope)s” is no kind of consent. Choose from text, voice, name and models.")
            % {"scope": min(unknown)}
        )
    standing = member.consents.filter(withdrawn=None)
    standing.exclude(scope__in=wanted).update(withdrawn=timezone.now())
    Consent.objects.bulk_create(
        [Consent(membership=member, scope=scope, heard_by=heard_by) for scope in sorted(wanted)],
        ignore_conflicts=True,
    )


def consenting(project: Project, scope: str) -> QuerySet[Membership]:
    standing = Consent.objects.filter(scope=scope, withdrawn=None)
    return project.memberships.filter(id__in=standing.values("membership_id"))


@transaction.atomic
def imported_person(*, project: Project, scope: str, name: str) -> Membership:
    """The account, which cannot sign in, of someone whom a sheet names.

    `scope` tells namesakes apart: one source's Vol_1 is a different person in each language.
    """
    if known := project.memberships.filter(import_scope=scope, imported_as=name).first():
        return known
    user = create_user(username=f"imported-{new_token(12)}", password=None)
    member = Membership.objects.create(
        project=project, user=user, import_scope=scope, imported_as=name
    )
    set_consent(member=member, scopes=[Consent.Scope.TEXT, Consent.Scope.MODELS])
    return member


@transaction.atomic
def edit_member(*, member: Membership, role: str, varieties: Iterable[Variety]) -> None:
    set_role(member=member, role=role)
    member.varieties.set(varieties)


@transaction.atomic
def edit_profile(
    *,
    member: Membership,
    native: Iterable[Variety],
    reads: Iterable[Variety],
    consent: Iterable[str],
    credit_name: str,
    heard_by: User | None = None,
) -> None:
    member.native.set(native)
    member.reads.set(reads)
    member.credit_name = credit_name
    member.save(update_fields=["credit_name"])
    set_consent(member=member, scopes=consent, heard_by=heard_by)
