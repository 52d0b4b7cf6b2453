from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

# Raise it when the meaning of a scope's wording changes.
TERMS_VERSION = 1
SHORT_NAMES = {"text": _("text"), "voice": _("voice"), "name": _("name"), "models": _("models")}


class Consent(models.Model):
    """One use that a member agreed to. Withdrawing marks the row; agreeing again adds one."""

    class Scope(models.TextChoices):
        TEXT = (
            "text",
            _("My answers and the texts that I write may be published, without my name."),
        )
        VOICE = (
            "voice",
            _("Recordings of my voice may be published. People who know me may recognise it."),
        )
        NAME = (
            "name",
            _("I may be thanked by name in public. Anyone could then see that I took part."),
        )
        MODELS = (
            "models",
            _("Texts that I write may be sent to language models that other organisations run."),
        )

    membership = models.ForeignKey("community.Membership", models.CASCADE, related_name="consents")
    scope = models.CharField(max_length=6, choices=Scope)
    terms_version = models.PositiveSmallIntegerField(default=TERMS_VERSION)
    given = models.DateTimeField(default=timezone.now)
    # Set where it was given aloud: the lead who heard it.
    heard_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    withdrawn = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["membership", "scope"],
                condition=models.Q(withdrawn=None),
                name="one_standing_consent_per_scope",
            )
        ]

    def __str__(self) -> str:
        return str(SHORT_NAMES[self.scope])
