from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Recording(models.Model):
    """One take of one exact text: the file as it came, and the clip that a job makes of it."""

    class Standing(models.TextChoices):
        WAITING = "waiting", _("Being prepared")
        FAULTY = "faulty", _("Not usable")
        UNJUDGED = "unjudged", _("Waiting for approval")
        APPROVED = "approved", _("Approved")
        DECLINED = "declined", _("Not approved")

    class Use(models.TextChoices):
        """What its speaker has done since."""

        CURRENT = "current"
        REPLACED = "replaced"
        WITHDRAWN = "withdrawn"

    text = models.ForeignKey("corpus.Text", models.RESTRICT, related_name="recordings")
    speaker = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="recordings")
    # The id of the answer that brought it.
    answer_uuid = models.UUIDField(unique=True)
    # Names in storage. The name that the file had on the device is not kept.
    original = models.CharField(max_length=200)
    playable = models.CharField(max_length=200, blank=True)
    # Of the original.
    sha256 = models.CharField(max_length=64)
    container = models.CharField(max_length=10, blank=True)
    # Of the clip.
    seconds = models.FloatField(null=True)
    size = models.PositiveIntegerField(null=True)
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.WAITING)
    use = models.CharField(max_length=10, choices=Use, default=Use.CURRENT)
    # Why it is faulty or declined: a key of corpus.audio.faults.REASONS, and a listener's words.
    fault = models.CharField(max_length=20, blank=True)
    comment = models.TextField(blank=True)
    # Made by a program, and no one's voice.
    synthetic = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(standing__in=["waiting", "faulty"]) | ~models.Q(playable=""),
                name="judged_recording_is_playable",
            )
        ]

    def __str__(self) -> str:
        return f"recording {self.pk}"

    @property
    def came_back(self) -> bool:
        return self.standing in (self.Standing.FAULTY, self.Standing.DECLINED)
