from django.conf import settings
from django.db import models
from django.utils import timezone


class Import(models.Model):
    """One run of the command or the upload page."""

    project = models.ForeignKey("community.Project", models.CASCADE, related_name="imports")
    # Neither is set for the command.
    started_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    job = models.ForeignKey("jobs.Job", models.SET_NULL, null=True, related_name="+")
    file_names = models.JSONField(default=list)
    # Where an upload's files wait in storage.
    uploads = models.JSONField(default=list)
    options = models.JSONField(default=dict)
    # Each file's SHA-256 → the source that scopes the people in it. Set once the check is passed.
    sources = models.JSONField(default=dict)
    # Set when all is written.
    summary = models.JSONField(null=True)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return ", ".join(self.file_names)

    @property
    def is_running(self) -> bool:
        return self.job is not None and not self.job.is_finished
