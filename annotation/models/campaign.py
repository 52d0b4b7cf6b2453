from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

MAX_OVERLAP = 20


class Campaign(models.Model):
    """One kind of work on one variety's texts."""

    class State(models.TextChoices):
        OPEN = "open", _("Open")
        CLOSED = "closed", _("Closed")

    project = models.ForeignKey("community.Project", models.CASCADE, related_name="campaigns")
    kind = models.CharField(max_length=20)
    variety = models.ForeignKey("corpus.Variety", models.PROTECT, related_name="+")
    with_dialects = models.BooleanField(default=False)
    # Without one, the campaign is for all samples.
    selection = models.ForeignKey(
        "corpus.Selection", models.RESTRICT, null=True, related_name="campaigns"
    )
    overlap = models.PositiveSmallIntegerField()
    # The switches that its kind offers, such as {"show_translations": true}.
    options = models.JSONField(default=dict)
    guidelines = models.TextField(blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    # Holds a sheet's verdicts or labels, and never opens.
    imported = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    # How many items are not retired, kept here so that no volunteer's request counts them.
    size = models.PositiveIntegerField(default=0)
    last_position = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(overlap__gte=1), name="overlap_at_least_one"),
            models.CheckConstraint(
                condition=models.Q(imported=False) | models.Q(state="closed"),
                name="imported_campaign_stays_closed",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.variety_id} #{self.pk}"

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN
