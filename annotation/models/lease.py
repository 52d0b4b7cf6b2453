from django.conf import settings
from django.db import models


class Lease(models.Model):
    """One person's turn at an item. It stays afterwards, so that no item comes to them twice."""

    class State(models.TextChoices):
        HELD = "held"
        ANSWERED = "answered"
        PASSED = "passed"
        EXPIRED = "expired"

    # The states that take up one of the item's slots.
    FILLING = (State.HELD, State.ANSWERED)

    item = models.ForeignKey(
        "annotation.Item", models.CASCADE, related_name="leases", db_index=False
    )
    campaign = models.ForeignKey(
        "annotation.Campaign", models.CASCADE, related_name="leases", db_index=False
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="leases", db_index=False
    )
    state = models.CharField(max_length=10, choices=State, default=State.HELD)
    expires = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "user"], name="one_turn_per_item")]
        indexes = [
            models.Index(fields=["user", "campaign", "state"], name="leases_of_user"),
            models.Index(fields=["campaign", "state", "expires"], name="leases_by_expiry"),
        ]

    def __str__(self) -> str:
        return f"lease of item {self.item_id}"


class Cursor(models.Model):
    """How far a person has come in each lane, so that a claim never rereads what they did."""

    campaign = models.ForeignKey("annotation.Campaign", models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    position = models.PositiveBigIntegerField(default=0)
    returned_position = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="cursor_once")]

    def __str__(self) -> str:
        return f"cursor at {self.position}"
