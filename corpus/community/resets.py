"""Reset links. Whoever makes one could use it, so it must never open more than they have."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aparsin.accounts import secrets
from aparsin.accounts.models import User
from aparsin.accounts.users import issue_recovery_code, replace_password
from aparsin.errors import Refusal
from corpus.community.access import may_reset_password
from corpus.community.audit import log_action
from corpus.community.models import Membership, ResetLink

HOURS = 48


@transaction.atomic
def give_reset_link(*, by: Membership, member: Membership) -> str:
    if not may_reset_password(by.user, member.user):
        # Without the cause, which may be that they are in another project.
        raise Refusal(
            _("You cannot reset this account. Ask a coordinator or whoever runs the server.")
        )
    token = secrets.new_token(24)
    ResetLink.objects.update_or_create(
        member=member,
        defaults={
            "given_by": by,
            "digest": secrets.digest(token),
            "password_digest": secrets.digest(member.user.password),
            "expires": timezone.now() + timedelta(hours=HOURS),
        },
    )
    log_action(by, gettext_noop("Gave a reset link"), about=member)
    return token


def find_reset_link(token: str) -> ResetLink | None:
    """Rights are checked again, since either person's may have changed."""
    links = ResetLink.objects.select_related("member__user", "given_by__user")
    link = links.filter(digest=secrets.digest(token), expires__gt=timezone.now()).first()
    if link is None or link.password_digest != secrets.digest(link.member.user.password):
        return None
    return link if may_reset_password(link.given_by.user, link.member.user) else None


@transaction.atomic
def use_reset_link(*, token: str, password: str) -> tuple[User, str]:
    """The account, and its next recovery code."""
    link = find_reset_link(token)
    if link is None or not ResetLink.objects.filter(id=link.id).delete()[0]:
        raise Refusal(_("This link does not work"))
    user = link.member.user
    replace_password(user=user, password=password)
    log_action(link.member, gettext_noop("Set a new password through a reset link"))
    return user, issue_recovery_code(user=user)
