from django.db import models


class Orthography(models.Model):
    """One way of writing a variety, as a project's community has agreed on it."""

    project = models.ForeignKey("community.Project", models.CASCADE, related_name="orthographies")
    variety = models.ForeignKey("corpus.Variety", models.PROTECT, related_name="+")
    name = models.CharField(max_length=100)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project", "variety", "name"], name="orthography_name_once"
            )
        ]

    def __str__(self) -> str:
        return self.name
