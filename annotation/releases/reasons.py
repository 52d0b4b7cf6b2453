"""Why something is not in a release. Each text and answer counts under the first that applies."""

from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _


class TextReason(models.TextChoices):
    REPLACED = "replaced", _("Texts that a correction replaced")
    REJECTED = "rejected", _("Texts that were rejected")
    NO_CONSENT = "no_consent", _("Texts whose author does not consent to publication")
    SOURCE_LEFT_OUT = "source_left_out", _("Transliterations of texts that were left out")


class AnswerReason(models.TextChoices):
    PERSON_LEFT_OUT = "person_left_out", _("Answers of people whom a coordinator left out")
    REPEATED = "repeated", _("Answers that the same person gave again in another campaign")
    NO_CONSENT = "no_consent", _("Answers of people who do not consent to publication")
    TEXT_LEFT_OUT = "text_left_out", _("Answers on texts that were left out")


def explain_left_out(manifest: dict[str, Any]) -> list[tuple[str, int]]:
    """(what, how many) for each reason that applied."""
    return [
        (str(reason.label), count)
        for part, reasons in (("texts", TextReason), ("answers", AnswerReason))
        for reason in reasons
        if (count := manifest["left_out"][part].get(reason.value))
    ]
