from django.db import models
from django.utils import timezone


class Selection(models.Model):
    """The samples that a study is about."""

    project = models.ForeignKey("community.Project", models.CASCADE, related_name="selections")
    name = models.CharField(max_length=200)
    samples = models.ManyToManyField("corpus.Sample", related_name="selections")
    # How they were chosen, so that the choice can be reported and repeated.
    method = models.JSONField(default=dict)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
