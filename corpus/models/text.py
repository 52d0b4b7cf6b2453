from typing import ClassVar

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Text(models.Model):
    """A sample's wording in one variety. The body never changes: a correction is a new text."""

    class Role(models.TextChoices):
        ORIGINAL = "original", _("Original")
        TRANSLATION = "translation", _("Translation")
        TRANSLITERATION = "transliteration", _("Transliteration")

    class Standing(models.TextChoices):
        UNJUDGED = "unjudged", _("Not judged")
        ACCEPTED = "accepted", _("Accepted")
        REJECTED = "rejected", _("Rejected")

    # The sample's project, repeated so that a variety's texts are one index away.
    project = models.ForeignKey(
        "community.Project", models.CASCADE, related_name="texts", db_index=False
    )
    sample = models.ForeignKey("corpus.Sample", models.CASCADE, related_name="texts")
    variety = models.ForeignKey("corpus.Variety", models.PROTECT, related_name="+", db_index=False)
    orthography = models.ForeignKey(
        "corpus.Orthography", models.RESTRICT, null=True, related_name="texts", db_index=False
    )
    orthography_version = models.PositiveIntegerField(null=True)
    role = models.CharField(max_length=15, choices=Role)
    body = models.TextField()
    digest = models.BigIntegerField()
    folded = models.TextField()
    made_from = models.ForeignKey("self", models.RESTRICT, null=True, related_name="derived")
    replaces = models.ForeignKey("self", models.RESTRICT, null=True, related_name="replacements")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="texts"
    )
    # Who wrote the wordings that this one corrects. It is their work too.
    earlier_authors = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    # A sheet's other columns. They can point to a person, so they stay out of releases.
    extra = models.JSONField(default=dict)
    created = models.DateTimeField(default=timezone.now)
    # False once another text replaces it.
    current = models.BooleanField(default=True)
    # A lead has taken it out, whatever was decided of it.
    set_aside = models.BooleanField(default=False)
    # Follows from that, and from the decisions on it.
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.UNJUDGED)

    class Meta:
        indexes = [models.Index(fields=["project", "variety", "role"])]
        constraints = [
            models.UniqueConstraint(
                fields=["sample", "variety", "role", "digest"],
                condition=models.Q(current=True),
                name="same_text_once",
            )
        ]

    def __str__(self) -> str:
        return self.body


class RoleManager(models.Manager):
    def get_queryset(self) -> models.QuerySet:
        return super().get_queryset().filter(role=self.model._meta.model_name)


class Translation(Text):
    objects: ClassVar = RoleManager()

    class Meta:
        proxy = True


class Transliteration(Text):
    objects: ClassVar = RoleManager()

    class Meta:
        proxy = True
