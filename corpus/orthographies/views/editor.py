from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from aparsin.web.forms import showing_refusals
from aparsin.web.requests import SignedInRequest
from aparsin.web.tags import number
from corpus.community.access import leads_variety, project_page
from corpus.community.models import Membership, Role
from corpus.models import Orthography
from corpus.orthographies.editing import (
    EditedMeanwhile,
    create_orthography,
    edit_orthography,
    find_version,
)
from corpus.orthographies.forms import NewOrthographyForm, OrthographyForm
from corpus.orthographies.starting_points import fitting_point, starting_points
from corpus.orthographies.trying import proposal_for, try_spelling
from corpus.orthographies.views.reading import find_orthography


def _editable(member: Membership, orthography_id: int) -> Orthography:
    orthography = find_orthography(member, orthography_id)
    if not leads_variety(member, orthography.variety_id):
        raise PermissionDenied(_("Only this variety's leads and coordinators may edit this."))
    return orthography


@project_page(Role.LEAD)
def new_orthography(request: SignedInRequest, member: Membership) -> HttpResponse:
    form = NewOrthographyForm(request.POST or None, member=member, initial=request.GET.dict())
    if form.is_valid():
        with showing_refusals(form):
            made = create_orthography(project=member.project, by=request.user, **form.arguments())
            return redirect("edit-orthography", member.project.slug, made.id)
    return render(request, "orthographies/new.html", {"member": member, "form": form})


def _trial(form: OrthographyForm) -> dict[str, Any]:
    """What the letters and rules in the form would flag, or why they cannot be tried."""
    parts = ("script", "alphabet", "replacements")
    if faults := [fault for part in parts for fault in form.errors.get(part, [])]:
        return {"faults": faults}
    draft = Orthography(
        is_latin_scheme=form.orthography.is_latin_scheme,
        **{part: form.cleaned_data[part] for part in parts},
    )
    return {"trial": try_spelling(form.orthography, draft.spelling)}


@require_POST
@project_page(Role.LEAD)
def preview(request: SignedInRequest, member: Membership, orthography_id: int) -> HttpResponse:
    form = OrthographyForm(request.POST, orthography=_editable(member, orthography_id))
    return render(request, "orthographies/preview.html", _trial(form))


def _save(request: SignedInRequest, form: OrthographyForm) -> None:
    version = edit_orthography(
        orthography_id=form.orthography.id,
        based_on=form.cleaned_data["based_on"],
        changes=form.changes(),
        by=request.user,
        note=form.cleaned_data["note"],
    )
    if version:
        saved = _("Saved as version %(number)s.") % {"number": number(version.version)}
        messages.success(request, saved)
    else:
        messages.info(request, _("Nothing differs from the saved version."))


def _step(request: SignedInRequest, form: OrthographyForm) -> dict[str, Any]:
    """What one of the buttons that do not save asks for."""
    form.is_valid()
    match request.POST.get("action"):
        case "try":
            return _trial(form)
        case "propose":
            script = form.cleaned_data.get("script", form.orthography.script)
            return {"proposal": proposal_for(form.orthography, script)}
        case "adopt":
            return {"form": form.but_with({"alphabet": "".join(request.POST.getlist("letter"))})}
        case "fill" if point := starting_points().get(request.POST.get("start", "")):
            return {"form": form.filled_from(point.content())}
    return {}


def _aids(orthography: Orthography) -> dict[str, Any]:
    """The starting points that could fill it, and keys for the letters of all of them."""
    kind = orthography.script, orthography.is_latin_scheme
    fitting = fitting_point(orthography.variety)
    points = [p for p in starting_points().values() if (p.script, p.is_latin_scheme) == kind]
    points.sort(key=lambda point: point != fitting)
    keys = [*orthography.keys, *(key for point in points for key in point.keys)]
    return {"points": points, "keys": list(dict.fromkeys(keys))}


@project_page(Role.LEAD)
def edit(request: SignedInRequest, member: Membership, orthography_id: int) -> HttpResponse:
    orthography = _editable(member, orthography_id)
    form = OrthographyForm(request.POST or None, orthography=orthography)
    context = {"member": member, "orthography": orthography, "form": form}
    if request.POST.get("action") != "save":
        context |= _step(request, form)
    elif form.is_valid():
        try:
            with showing_refusals(form):
                _save(request, form)
                return redirect("orthography", member.project.slug, orthography.id)
        except EditedMeanwhile:
            merged, disputed = form.merged_with_latest()
            latest = find_version(orthography, orthography.version)
            context |= {"form": merged, "latest": latest, "disputed": [merged[p] for p in disputed]}
    return render(request, "orthographies/edit.html", context | _aids(orthography))
