from django.db import models


class DictionaryEntry(models.Model):
    """A translator's note to themselves of how they put a term. No one else sees it."""

    membership = models.ForeignKey(
        "community.Membership", models.CASCADE, related_name="dictionary"
    )
    variety = models.ForeignKey("corpus.Variety", models.PROTECT, related_name="+")
    term = models.CharField(max_length=200)
    translation = models.CharField(max_length=200)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["membership", "variety", "term", "translation"], name="entry_once"
            )
        ]

    def __str__(self) -> str:
        return self.term
