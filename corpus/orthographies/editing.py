"""Creating and changing orthographies. Every change is kept as a version."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Min
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aparsin.accounts.models import User
from aparsin.errors import Refusal
from corpus.community.audit import log_action
from corpus.community.models import Project
from corpus.models import Orthography, OrthographyVersion, Variety
from corpus.models.orthography import OrthographyContent

CONTENT = (
    "script",
    "is_latin_scheme",
    "guidelines",
    "alphabet",
    "replacements",
    "keys",
    "glossary",
)


class EditedMeanwhile(Exception):
    """Someone saved a version after the one that this edit began from."""


def content_of(source: OrthographyContent) -> dict[str, Any]:
    return {part: getattr(source, part) for part in CONTENT}


def _as_version(orthography: Orthography, **fields: Any) -> OrthographyVersion:
    return OrthographyVersion(
        orthography=orthography, version=orthography.version, **content_of(orthography), **fields
    )


def find_version(orthography: Orthography, number: int) -> OrthographyVersion | None:
    """An import stores no version, so its orthography stands for its own first one."""
    stored = orthography.versions.select_related("by").filter(version=number).first()
    if stored or number != orthography.version:
        return stored
    imported = orthography.texts.filter(project=orthography.project_id).aggregate(at=Min("created"))
    return _as_version(
        orthography, note=_("Named in an imported sheet."), created=imported["at"] or timezone.now()
    )


@contextmanager
def _refusing_a_taken(name: str) -> Iterator[None]:
    try:
        yield
    except IntegrityError:
        raise Refusal(
            _("This variety has an orthography “%(name)s” already. Choose another name.")
            % {"name": name}
        ) from None


@transaction.atomic
def create_orthography(
    *,
    project: Project,
    variety: Variety,
    name: str,
    content: dict[str, Any],
    by: User | None,
    note: str = "",
) -> Orthography:
    with _refusing_a_taken(name):
        orthography = project.orthographies.create(variety=variety, name=name, **content)
    _as_version(orthography, by=by, note=note).save()
    return orthography


@transaction.atomic
def edit_orthography(
    *, orthography_id: int, based_on: int, changes: dict[str, Any], by: User, note: str = ""
) -> OrthographyVersion | None:
    """Save `changes`, to the name or the content, as a new version. None if they change nothing."""
    orthography = Orthography.objects.select_for_update(no_key=True).get(id=orthography_id)
    if all(getattr(orthography, part) == value for part, value in changes.items()):
        return None  # also a form that was sent twice
    if based_on != orthography.version:
        raise EditedMeanwhile
    if (before := find_version(orthography, based_on)) and before.pk is None:
        before.save()
    for part, value in changes.items():
        setattr(orthography, part, value)
    orthography.version += 1
    with _refusing_a_taken(orthography.name):
        orthography.save()
    version = _as_version(orthography, by=by, note=note)
    version.save()
    log_action(orthography.project, gettext_noop("Changed an orthography"), by=by, detail=version)
    return version
