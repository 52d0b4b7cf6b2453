from django.conf import settings
from django.db import models
from django.utils import timezone


class Answer(models.Model):
    """What one person said of one item. A change of mind is a new row that supersedes it."""

    class Outcome(models.TextChoices):
        ANSWERED = "answered"
        SKIPPED = "skipped"
        REPORTED = "reported"
        UNDONE = "undone"
        # Given to a practice or gold item.
        TESTED = "tested"

    # Made on the device, so that sending twice stores once.
    uuid = models.UUIDField(unique=True)
    item = models.ForeignKey("annotation.Item", models.RESTRICT, related_name="answers")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="answers")
    # Who held the phone or read aloud, in an assisted session. The answer is the user's.
    helper = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )
    value = models.JSONField()
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.ANSWERED)
    # No foreign key: the earlier answer may arrive later.
    supersedes = models.UUIDField(null=True)
    # The person's last word on the item.
    current = models.BooleanField(default=True)
    # The text that it became, once settled.
    made = models.ForeignKey(
        "corpus.Text", models.RESTRICT, null=True, related_name="made_by", db_index=False
    )
    # Given out of the server's reach, so its writer saw no checks; and whether they then warned.
    late = models.BooleanField(default=False)
    warned = models.BooleanField(default=False)
    # A report or a proposal that no lead has dealt with.
    needs_attention = models.BooleanField(default=False)
    seconds = models.FloatField(null=True)
    received = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(
                fields=["item"], condition=models.Q(needs_attention=True), name="open_remarks"
            ),
            models.Index(
                fields=["made"], condition=models.Q(made__isnull=False), name="answers_by_text_made"
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["item", "user"], condition=models.Q(current=True), name="one_current_answer"
            )
        ]

    def __str__(self) -> str:
        return str(self.uuid)


# Votes: what decisions, agreement and releases count.
VOTES = models.Q(current=True, outcome=Answer.Outcome.ANSWERED)
