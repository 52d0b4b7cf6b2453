"""Which orthographies a variety is written in."""

from itertools import count
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from corpus.catalogue import ancestors_of
from corpus.community.models import Project
from corpus.models import Orthography, Variety
from corpus.orthographies.editing import create_orthography
from corpus.orthographies.starting_points import fitting_point, latin_scheme


def orthographies_for(
    project: Project, variety_code: str, *, latin: bool = False
) -> list[Orthography]:
    """The variety's own, then its ancestors', then its dialects'; the oldest first in each.

    `latin` asks for those of transliterations, which an oral variety may also be written in.
    """
    varieties = list(Variety.objects.values_list("code", "parent_id", "oral"))
    parents = {code: parent for code, parent, _oral in varieties}
    oral = {code for code, _parent, is_oral in varieties if is_oral}
    dialects = [code for code in parents if variety_code in ancestors_of(code, parents)]
    family = [variety_code, *ancestors_of(variety_code, parents), *dialects]
    found = Orthography.objects.filter(project=project, variety__in=family)
    if latin or variety_code not in oral:
        found = found.filter(is_latin_scheme=latin)
    return sorted(found.select_related("variety"), key=lambda o: (family.index(o.variety_id), o.id))


def ensure_orthographies(
    project: Project, variety: Variety, *, latin: bool = False
) -> list[Orthography]:
    """As `orthographies_for`, after creating the first if there is none."""
    if found := orthographies_for(project, variety.code, latin=latin):
        return found
    with transaction.atomic():
        # Two people may ask at once, in different languages, and so under different names.
        Project.objects.select_for_update(no_key=True).get(id=project.id)
        if found := orthographies_for(project, variety.code, latin=latin):
            return found
        name, content = _first_orthography(variety, latin=latin)
        taken = set(project.orthographies.filter(variety=variety).values_list("name", flat=True))
        names = (name if number == 1 else f"{name} {number}" for number in count(1))
        name = next(name for name in names if name not in taken)
        note = _("Made automatically when it was first needed.")
        return [
            create_orthography(
                project=project, variety=variety, name=name, content=content, by=None, note=note
            )
        ]


def _first_orthography(variety: Variety, *, latin: bool) -> tuple[str, dict[str, Any]]:
    if latin or variety.oral:
        return str(latin_scheme()), latin_scheme().content()
    point = fitting_point(variety)
    if point is None:
        return str(variety), {"script": variety.script}
    if variety.code in point.settled_for:
        return str(point), point.content()
    # No lead has looked at it, so it must not call a community's own letters wrong.
    return str(point), point.content() | {"alphabet": "", "replacements": []}
