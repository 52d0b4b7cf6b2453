from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

DEFAULT_LABELS = (gettext_noop("negative"), gettext_noop("neutral"), gettext_noop("positive"))


def default_labels() -> list[str]:
    return list(DEFAULT_LABELS)


class Project(models.Model):
    slug = models.SlugField(max_length=50, unique=True)
    name = models.CharField(_("name"), max_length=200)
    licence = models.CharField(
        _("licence"),
        max_length=200,
        default="CC-BY-4.0",
        help_text=_("For what volunteers make here. Imported work keeps its source's licence."),
    )
    labels = models.JSONField(default=default_labels)
    is_demo = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
