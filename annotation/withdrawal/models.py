import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from aparsin.jobs.models import Job


class Withdrawal(models.Model):
    """One person's wish to have something of theirs erased from one project."""

    class Scope(models.TextChoices):
        NAME = "name", _("Withdraw my name")
        VOICE = "voice", _("Withdraw my voice")
        EVERYTHING = "everything", _("Withdraw everything")

    # The address of its progress page, which outlives the account.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    project = models.ForeignKey("community.Project", models.CASCADE, related_name="withdrawals")
    # None once everything is erased.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="withdrawals"
    )
    scope = models.CharField(max_length=10, choices=Scope)
    # The latest attempt.
    job = models.ForeignKey(Job, models.PROTECT, related_name="+")
    asked = models.DateTimeField(default=timezone.now)
    finished = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"withdrawal of {self.scope}"
