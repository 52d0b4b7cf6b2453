from django.conf import settings
from django.db import models
from django.utils import timezone

from corpus.models.variety import Script
from corpus.script.spelling import Replacement, Spelling


class OrthographyContent(models.Model):
    """What a lead edits, and so what each version keeps."""

    script = models.CharField(max_length=4, choices=Script, default=Script.ARABIC)
    guidelines = models.TextField(blank=True)
    alphabet = models.TextField(blank=True)
    # [{"from": "ك", "to": "ک", "why": "…"}]
    replacements = models.JSONField(default=list)
    # Characters that phones lack, offered as keys: ["ۊ", "ڵ"]
    keys = models.JSONField(default=list)
    # [{"term": in a source language, "translation": in this variety, "note": "…"}]
    glossary = models.JSONField(default=list)
    # The one that transliterations are written in.
    is_latin_scheme = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=1)

    class Meta:
        abstract = True

    @property
    def spelling(self) -> Spelling:
        rules = tuple(Replacement(r["from"], r["to"], r["why"]) for r in self.replacements)
        return Spelling(self.script, self.alphabet, rules, self.is_latin_scheme)


class Orthography(OrthographyContent):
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


class OrthographyVersion(OrthographyContent):
    orthography = models.ForeignKey(Orthography, models.CASCADE, related_name="versions")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    note = models.CharField(max_length=200, blank=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["orthography", "version"], name="version_once")
        ]

    def __str__(self) -> str:
        return f"{self.orthography} v{self.version}"
