"""What happens the moment that someone withdraws. A job then does the erasing."""

from uuid import UUID, uuid4

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from annotation.queue.slots import lock_campaigns
from annotation.releases.takedown import lock_releases, take_down
from annotation.withdrawal.models import Withdrawal
from aparsin.accounts.models import User
from aparsin.accounts.users import close_account
from aparsin.errors import Refusal
from aparsin.jobs.models import Job
from aparsin.jobs.queueing import enqueue
from corpus.community.audit import log_action
from corpus.community.members import consent_of, set_consent, set_role
from corpus.community.models import Membership, Role

Scope = Withdrawal.Scope
VERBS: dict[str, str] = {
    Scope.NAME: gettext_noop("Withdrew a name"),
    Scope.VOICE: gettext_noop("Withdrew a voice"),
    Scope.EVERYTHING: gettext_noop("Withdrew all of a person's work"),
}


def must_hand_over(member: Membership) -> bool:
    others = member.project.memberships.filter(role=Role.COORDINATOR).exclude(id=member.id)
    return member.coordinates and not others.exists()


@transaction.atomic
def withdraw(*, member: Membership, scope: str, by: Membership) -> Withdrawal:
    """`by` is the member, or the lead who heard an assisted person's wish."""
    project = member.project
    # An answer that is being stored is committed by now, and the next one will be refused.
    lock_campaigns(project.campaigns.all())
    lock_releases(project.id)
    if scope == Scope.EVERYTHING:
        _shut_out(member)
        take_down(project.releases.filter(holds=member.user))
    else:
        set_consent(member=member, scopes=consent_of(member) - {scope})
    if scope != Scope.VOICE:
        Membership.objects.filter(id=member.id).update(credit_name="")
        take_down(project.releases.filter(credits=member.user))
    log_action(by, VERBS[scope], about=None if by == member else member)
    address = uuid4()
    return Withdrawal.objects.create(
        id=address, project=project, user=member.user, scope=scope, job=_queue(address)
    )


def _shut_out(member: Membership) -> None:
    if must_hand_over(member):
        raise Refusal(_("A project needs a coordinator. Make someone else one first."))
    set_role(member=member, role=Role.VOLUNTEER)
    set_consent(member=member, scopes=[])
    member.varieties.clear()  # without them, no way of sending answers is open
    if not User.objects.get(id=member.user_id).memberships.exclude(id=member.id).exists():
        close_account(user=member.user)


def _queue(withdrawal_id: UUID) -> Job:
    return enqueue("withdraw", {"withdrawal_id": str(withdrawal_id)})


@transaction.atomic
def try_again(*, withdrawal_id: UUID) -> None:
    withdrawal = Withdrawal.objects.select_for_update().get(id=withdrawal_id)
    if withdrawal.job.state == Job.State.FAILED:
        withdrawal.job = _queue(withdrawal.id)
        withdrawal.save(update_fields=["job"])
