from collections.abc import Mapping
from typing import Any

from django import template

from annotation.kinds.writing import pick_orthography
from corpus.models import Orthography

register = template.Library()


@register.filter
def picked(offered: list[Orthography], value: Mapping[str, Any]) -> Orthography | None:
    """The orthography that an earlier answer chose, as it is today; else the first."""
    earlier = str(value.get("orthography", "")).partition("v")[0]
    return pick_orthography(offered, earlier) or pick_orthography(offered, "")


@register.filter
def alone(orthography: Orthography | None) -> list[Orthography]:
    return [orthography] if orthography else []
