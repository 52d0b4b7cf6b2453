from django.conf import settings
from django.db import models


class Decision(models.Model):
    """The result of one question on an item, kept apart from the raw answers."""

    class Method(models.TextChoices):
        MAJORITY = "majority"
        ADJUDICATED = "adjudicated"

    item = models.ForeignKey(
        "annotation.Item", models.CASCADE, related_name="decisions", db_index=False
    )
    question = models.CharField(max_length=20)
    value = models.CharField(max_length=40)
    method = models.CharField(max_length=12, choices=Method, default=Method.MAJORITY)
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )
    note = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["item"], condition=models.Q(by__isnull=False), name="rulings")
        ]
        constraints = [models.UniqueConstraint(fields=["item", "question"], name="decided_once")]

    def __str__(self) -> str:
        return f"{self.question}: {self.value}"
