from django.conf import settings
from django.db import models
from django.utils import timezone

from aparsin.jobs.models import Job

MAX_NAME_LENGTH = 64
WITHDRAWN = "withdrawn"


class Release(models.Model):
    """A named snapshot of a project. It never changes, but a withdrawal takes it down."""

    project = models.ForeignKey(
        "community.Project", models.CASCADE, related_name="releases", db_index=False
    )
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    # The latest attempt to make it.
    job = models.ForeignKey(Job, models.PROTECT, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    # Set together, when every file is in the storage.
    manifest = models.JSONField(null=True)
    folder = models.CharField(max_length=100, blank=True)
    holds = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    credits = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    # When it was taken down. It then has no manifest and no files, and its name stays taken.
    withdrawn = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "name"], name="release_name_once"),
            models.CheckConstraint(
                condition=models.Q(manifest__isnull=True, folder="")
                | models.Q(manifest__isnull=False) & ~models.Q(folder=""),
                name="release_whole_or_absent",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_frozen(self) -> bool:
        return self.manifest is not None

    @property
    def state(self) -> str:
        if self.withdrawn:
            return WITHDRAWN
        if self.is_frozen:
            return Job.State.DONE
        # This row was read just before its job finished.
        return Job.State.RUNNING if self.job.state == Job.State.DONE else self.job.state

    @property
    def error(self) -> str:
        return "" if self.is_frozen or self.withdrawn else self.job.error
