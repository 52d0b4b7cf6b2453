from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils import translation
from django.utils.translation import gettext_lazy as _

validate_code = RegexValidator(
    r"^[a-z][a-z0-9]*(-[a-z0-9]+)*\Z",
    _("Use small Latin letters, digits and hyphens, as in sdh-kalhori."),
)
# Browsers and screen readers know these languages only by their two-letter tags.
SHORT_TAGS = {"pes": "fa", "prs": "fa", "eng": "en", "pus": "ps", "tgk": "tg", "kmr": "ku"}


class Script(models.TextChoices):
    ARABIC = "Arab", _("Perso-Arabic")
    LATIN = "Latn", _("Latin")
    CYRILLIC = "Cyrl", _("Cyrillic")
    HEBREW = "Hebr", _("Hebrew")


class Variety(models.Model):
    """A language, dialect or accent. All projects on a server share one catalogue."""

    code = models.CharField(_("code"), max_length=40, primary_key=True, validators=[validate_code])
    name = models.CharField(_("name in English"), max_length=100)
    persian_name = models.CharField(_("name in Persian"), max_length=100, blank=True)
    parent = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="dialects",
        verbose_name=_("dialect of"),
    )
    iso639_3 = models.CharField(_("ISO 639-3 code"), max_length=3, blank=True)
    glottocode = models.CharField(_("Glottocode"), max_length=8, blank=True)
    branch = models.CharField(_("branch"), max_length=100, blank=True)
    region = models.CharField(_("region"), max_length=200, blank=True)
    latitude = models.FloatField(
        _("latitude"),
        null=True,
        blank=True,
        validators=[MinValueValidator(-90), MaxValueValidator(90)],
    )
    longitude = models.FloatField(
        _("longitude"),
        null=True,
        blank=True,
        validators=[MinValueValidator(-180), MaxValueValidator(180)],
    )
    script = models.CharField(_("usual script"), max_length=4, choices=Script, default="Arab")
    oral = models.BooleanField(_("has no written tradition"), default=False)
    # Its place in the three stages of identification.
    language = models.CharField(_("language"), max_length=100, blank=True)
    dialect = models.CharField(_("dialect"), max_length=100, blank=True)
    accent = models.CharField(_("accent"), max_length=100, blank=True)
    other_names = models.TextField(
        _("other names in sheets"), blank=True, help_text=_("One a line.")
    )

    class Meta:
        ordering = ["code"]
        verbose_name = _("variety")
        verbose_name_plural = _("varieties")

    def __str__(self) -> str:
        in_persian = translation.get_language() == "fa"
        return self.persian_name if in_persian and self.persian_name else self.name

    def language_tag(self, script: str) -> str:
        return f"{SHORT_TAGS.get(self.iso639_3, self.iso639_3 or 'und')}-{script}"
