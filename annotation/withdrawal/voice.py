from annotation.withdrawal.models import Withdrawal
from aparsin.accounts.models import User
from corpus.community.models import Consent


def has_withdrawn_voice(user: User, project_id: int) -> bool:
    """True until they consent anew: a take that waited in an outbox must not bring it back."""
    withdrawals = user.withdrawals.filter(project=project_id, scope=Withdrawal.Scope.VOICE)
    consents = Consent.objects.filter(
        membership__user=user,
        membership__project=project_id,
        scope=Consent.Scope.VOICE,
        withdrawn=None,
    )
    return withdrawals.exists() and not consents.exists()
