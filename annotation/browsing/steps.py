"""The steps of a study, and which texts have been through each. Figures and lists both ask here."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from annotation.audio.clips import OFFERED
from annotation.models import Item
from corpus.models import Recording, Text

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Step:
    title: "StrOrPromise"
    # The kinds of campaign that do its work, the main one first.
    kinds: tuple[str, ...]
    # Which current texts have passed it.
    passed: Q
    counts_rejected: bool = False


def _decided(kind: str) -> Q:
    items = Item.objects.filter(text=OuterRef("id"), campaign__kind=kind, decisions__isnull=False)
    return Q(Exists(items))


def all_steps() -> dict[str, Step]:
    recorded = Q(Exists(Recording.objects.filter(OFFERED, text=OuterRef("id"))))
    return {
        "collected": Step(_("Collected"), (), Q(role=Text.Role.ORIGINAL), True),
        "validated": Step(_("Validated"), ("validation",), _decided("validation"), True),
        "translated": Step(_("Translated"), ("translation",), Q(role=Text.Role.TRANSLATION)),
        "reviewed": Step(_("Reviewed"), ("review",), _decided("review"), True),
        "transliterated": Step(
            _("Transliterated"), ("transliteration",), Q(role=Text.Role.TRANSLITERATION)
        ),
        "recorded": Step(_("Recorded"), ("recording", "approval"), recorded),
        "labelled": Step(_("Labelled"), ("sentiment",), _decided("sentiment")),
    }
