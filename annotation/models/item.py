from django.db import models
from django.utils.translation import gettext_lazy as _


class Item(models.Model):
    """A text in a campaign's queue."""

    class Purpose(models.TextChoices):
        WORK = "work"
        # These two have a known answer, go to everyone, and get no votes.
        PRACTICE = "practice", _("Practice")
        GOLD = "gold", _("Hidden gold")

    campaign = models.ForeignKey(
        "annotation.Campaign", models.CASCADE, related_name="items", db_index=False
    )
    text = models.ForeignKey("corpus.Text", models.CASCADE, related_name="items")
    # A second text that the question is about, the same for every rater.
    companion = models.ForeignKey("corpus.Text", models.CASCADE, null=True, related_name="+")
    # The recording that every rater hears, where the work is done by ear.
    clip = models.ForeignKey(
        "corpus.Recording", models.RESTRICT, null=True, related_name="+", db_index=False
    )
    # Where each of a text's recordings is an item of its own: that recording's id. Else 0.
    take = models.PositiveBigIntegerField(default=0)
    # An item whose slot came free goes to a second lane, which is served first. Its new position
    # there lies ahead of every cursor.
    returned = models.BooleanField(default=False)
    position = models.PositiveBigIntegerField()
    open_slots = models.PositiveSmallIntegerField()
    # Its text was rejected or replaced. The answers stay.
    retired = models.BooleanField(default=False)
    # Has answers that no decision reflects yet.
    unsettled = models.BooleanField(default=False)
    # All its answers are in, and a question has neither a strict majority nor a lead's ruling.
    disputed = models.BooleanField(default=False)
    # Asked for by a lead, on top of the campaign's overlap.
    extra_raters = models.PositiveSmallIntegerField(default=0)
    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.WORK)
    expected = models.JSONField(null=True)
    explanation = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "text", "take"], name="item_once")
        ]
        indexes = [
            models.Index(
                fields=["campaign", "returned", "position"],
                condition=models.Q(open_slots__gt=0),
                name="open_items",
            ),
            models.Index(
                fields=["campaign"], condition=models.Q(unsettled=True), name="unsettled_items"
            ),
            models.Index(
                fields=["campaign"], condition=models.Q(disputed=True), name="disputed_items"
            ),
            models.Index(
                fields=["campaign"], condition=models.Q(expected__isnull=False), name="known_items"
            ),
        ]

    def __str__(self) -> str:
        return f"item {self.pk}"
