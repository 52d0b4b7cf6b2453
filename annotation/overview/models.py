from django.db import models


class StoredOverview(models.Model):
    """The counts as the last overview job took them. It holds no one's name or words."""

    project = models.OneToOneField("community.Project", models.CASCADE, related_name="+")
    counts = models.JSONField()
    computed = models.DateTimeField()
    # A digest of what changes the counts without queueing the job.
    marks = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"overview of {self.computed}"


class Authorship(models.Model):
    """How many contributions make a person a co-author."""

    project = models.OneToOneField("community.Project", models.CASCADE, related_name="+")
    threshold = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"co-authors from {self.threshold}"
