"""The catalogue of varieties: the built-in ones, and those that coordinators add."""

import csv
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from aparsin.errors import Refusal
from corpus.models import Variety

BUILT_IN = Path(__file__).with_name("varieties.csv")


def load_built_in_varieties(**signal_arguments: Any) -> None:
    """Add those that are missing, and leave an operator's edits alone."""
    with BUILT_IN.open(encoding="utf-8", newline="") as file:
        varieties = [_built_in(row) for row in csv.DictReader(file)]
    Variety.objects.bulk_create(varieties, ignore_conflicts=True)


def _built_in(row: dict[str, str]) -> Variety:
    return Variety(
        parent_id=row.pop("parent") or None,
        oral=row.pop("oral") == "yes",
        latitude=row.pop("latitude") or None,
        longitude=row.pop("longitude") or None,
        other_names=row.pop("names_in_public_files").replace("|", "\n"),
        **row,
    )


def get_variety(code: str) -> Variety:
    try:
        return Variety.objects.get(code=code.strip().lower())
    except Variety.DoesNotExist:
        known = ", ".join(Variety.objects.values_list("code", flat=True))
        raise Refusal(
            _("No variety has the code “%(code)s”. The catalogue has: %(known)s.")
            % {"code": code, "known": known}
        ) from None


def add_variety(*, code: str, name: str, **fields: Any) -> Variety:
    variety = Variety(code=code, name=name, **fields)
    try:
        variety.full_clean()
    except ValidationError as error:
        raise Refusal(f"“{code}”: {' '.join(error.messages)}") from error
    variety.save(force_insert=True)
    return variety


def with_dialects(code: str) -> list[str]:
    """The code, and those of its dialects and of theirs."""
    parents = dict(Variety.objects.exclude(parent=None).values_list("code", "parent_id"))
    family = [code]
    for member in family:
        family += [c for c, parent in parents.items() if parent == member and c not in family]
    return family


def ancestors_of(code: str, parents: Mapping[str, str | None]) -> list[str]:
    """Nearest first. `parents` maps each code to its parent's."""
    line = [code]
    while (parent := parents.get(line[-1])) and parent not in line:
        line.append(parent)
    return line[1:]
