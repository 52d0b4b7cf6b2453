"""Who may see and do what. Pages and the API both ask here."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpResponseBase
from django.utils.translation import gettext as _

from aparsin.accounts.models import User
from aparsin.compiled import compiled_once
from aparsin.web.requests import SignedInRequest
from corpus.catalogue import ancestors_of, with_dialects
from corpus.community.models import Membership, Role
from corpus.models import Variety

RANKS = [Role.VOLUNTEER, Role.LEAD, Role.COORDINATOR]
View = Callable[..., HttpResponseBase]


@compiled_once
def _memberships(user_id: int, slug: str) -> QuerySet[Membership]:
    return Membership.objects.filter(user=user_id, project__slug=slug).select_related("project")


def member_of(user: User, slug: str, *, at_least: Role = Role.VOLUNTEER) -> Membership:
    """The user's membership. To anyone outside a project, the project does not exist."""
    if not (found := _memberships(user.id, slug)):
        raise Http404(_("You are in no project of this name."))
    [member] = found
    member.user = user
    if RANKS.index(Role(member.role)) < RANKS.index(at_least):
        raise PermissionDenied(_("Your role in this project does not allow this."))
    return member


def project_page(at_least: Role) -> Callable[[View], View]:
    """Call the view with the visitor's membership in place of the project's slug."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: SignedInRequest, slug: str, **parts: Any) -> HttpResponseBase:
            return view(request, member_of(request.user, slug, at_least=at_least), **parts)

        return checked

    return decorate


@compiled_once
def _named_varieties(user_id: int) -> QuerySet[Any, tuple[int, str]]:
    named = Membership.varieties.through.objects.filter(membership__user=user_id)
    return named.values_list("membership__project_id", "variety_id")


def workable_varieties(user: User) -> set[tuple[int, str]]:
    """The (project id, variety code) pairs whose campaigns the user may work on."""
    return set(_named_varieties(user.id))


@compiled_once
def _paused(user_id: int, project_id: int) -> QuerySet[Membership]:
    return Membership.objects.filter(user=user_id, project=project_id, paused=True).only("id")


def is_paused(user: User, project_id: int) -> bool:
    return bool(_paused(user.id, project_id))


def check_not_paused(user: User, project_id: int) -> None:
    if is_paused(user, project_id):
        raise PermissionDenied(
            _("A coordinator has paused your work here. What you have answered is still sent.")
        )


def assistable_varieties(helper: User, rater: User) -> set[tuple[int, str]]:
    """The pairs in which `helper` may answer for `rater`, who has no sign-in."""
    assisted = rater.memberships.filter(assisted=True).values("project")
    leads = {
        member.project_id: member for member in helper.memberships.filter(project__in=assisted)
    }
    return {
        (project, code)
        for project, code in workable_varieties(rater)
        if project in leads and leads_variety(leads[project], code)
    }


def overseen_varieties(member: Membership) -> set[str] | None:
    """The codes whose figures, campaigns and people the member may see; None for all."""
    if member.coordinates:
        return None
    return set(member.varieties.values_list("code", flat=True)) if member.leads else set()


def led_varieties(member: Membership) -> set[str] | None:
    """The codes whose spelling the member looks after, dialects included; None for all."""
    overseen = overseen_varieties(member)
    return overseen and {dialect for code in overseen for dialect in with_dialects(code)}


def leads_variety(member: Membership, code: str) -> bool:
    led = led_varieties(member)
    return led is None or code in led


def heard_varieties(member: Membership) -> set[str] | None:
    """The codes whose approved clips the member may hear, dialects included; None for all."""
    if member.coordinates:
        return None
    named = set(member.varieties.values_list("code", flat=True))
    parents = dict(Variety.objects.values_list("code", "parent_id"))
    return {code for code in parents if named & {code, *ancestors_of(code, parents)}}


def invitable_roles(member: Membership) -> list[Role]:
    return RANKS if member.coordinates else [Role.VOLUNTEER] if member.leads else []


def may_start_projects(user: User) -> bool:
    """Also the right to add to the catalogue."""
    return user.is_operator or user.memberships.filter(role=Role.COORDINATOR).exists()


def may_deliver_for(carrier: User, author: User) -> bool:
    """Whether `carrier` may upload the outbox file that `author` saved."""
    return carrier == author or any(
        lead.coordinates or any(leads_variety(lead, v.code) for v in theirs.varieties.all())
        for theirs in author.memberships.all()
        for lead in carrier.memberships.filter(project=theirs.project_id)
    )


def may_reset_password(giver: User, user: User) -> bool:
    """Only if the giver stands above them in every project that the account opens."""
    standing = {member.project_id: member for member in giver.memberships.all()}

    def stands_above(theirs: Membership) -> bool:
        own = standing.get(theirs.project_id)
        if own is None or RANKS.index(Role(own.role)) <= RANKS.index(Role(theirs.role)):
            return False
        return own.coordinates or any(leads_variety(own, v.code) for v in theirs.varieties.all())

    memberships = list(user.memberships.all())
    is_ordinary = user.is_active and not user.is_operator
    return is_ordinary and bool(memberships) and all(map(stands_above, memberships))
