import hashlib
import json

from django.db import models


def sample_key(*identity: str) -> str:
    """The id of the sample that `identity` describes, the same in every import."""
    return hashlib.blake2b(json.dumps(identity).encode(), digest_size=10).hexdigest()


class Sample(models.Model):
    """One meaning, which texts put into words in any number of varieties."""

    project = models.ForeignKey(
        "community.Project", models.CASCADE, related_name="samples", db_index=False
    )
    # The id that releases give it.
    key = models.CharField(max_length=40)
    outside_id = models.TextField(blank=True)
    source = models.TextField(blank=True)
    licence = models.CharField(max_length=200, blank=True)
    split = models.CharField(max_length=10, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="sample_key_once")]

    def __str__(self) -> str:
        return self.key
