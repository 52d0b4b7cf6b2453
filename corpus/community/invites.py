from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from aparsin.accounts import secrets
from aparsin.accounts.models import User
from aparsin.errors import Refusal
from corpus.community.access import invitable_roles, overseen_varieties
from corpus.community.members import add_member
from corpus.community.models import Invite, Membership
from corpus.models import Variety


@transaction.atomic
def create_invite(
    *, by: Membership, role: str, varieties: Iterable[Variety], days: int, max_uses: int
) -> str:
    """The link's secret part. Only its digest is kept, so it can be shown just once."""
    codes, own = {variety.code for variety in varieties}, overseen_varieties(by)
    if role not in invitable_roles(by) or (own is not None and not (codes and codes <= own)):
        raise Refusal(_("A lead may invite volunteers, for one or more of their own varieties."))
    token = secrets.new_token(24)
    invite = Invite.objects.create(
        project=by.project,
        created_by=by.user,
        digest=secrets.digest(token),
        role=role,
        expires=timezone.now() + timedelta(days=days),
        max_uses=max_uses,
    )
    invite.varieties.set(codes)  # type: ignore[arg-type]
    return token


def usable_invites() -> QuerySet[Invite]:
    return Invite.objects.filter(revoked=False, expires__gt=timezone.now(), uses__lt=F("max_uses"))


def find_invite(token: str) -> Invite | None:
    return usable_invites().select_related("project").filter(digest=secrets.digest(token)).first()


@transaction.atomic
def join_by_invite(
    *,
    invite: Invite,
    user: User,
    native: Iterable[Variety],
    reads: Iterable[Variety],
    consent: Iterable[str],
    credit_name: str = "",
) -> Membership:
    # One statement, so that two people cannot both take the last place.
    if not usable_invites().filter(id=invite.id).update(uses=F("uses") + 1):
        raise Refusal(_("This invite has just run out. Ask for a new one."))
    member = add_member(
        project=invite.project,
        user=user,
        role=invite.role,
        varieties=list(invite.varieties.all()) or native,
        native=native,
        reads=reads,
        consent=consent,
    )
    member.credit_name = credit_name
    member.save(update_fields=["credit_name"])
    return member
