from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aparsin.web.requests import SignedInRequest
from corpus.community.access import may_start_projects, project_page
from corpus.community.audit import log_action
from corpus.community.forms import NewProjectForm, ProfileForm, ProjectForm, profile_of
from corpus.community.members import edit_profile
from corpus.community.models import Membership, Project, Role
from corpus.community.projects import start_project


def new_project(request: SignedInRequest) -> HttpResponse:
    if not may_start_projects(request.user):
        raise PermissionDenied(_("Only coordinators may do this."))
    form = NewProjectForm(request.POST or None)
    if form.is_valid():
        project = start_project(name=form.cleaned_data["name"], coordinator=request.user)
        return redirect("campaigns", project.slug)
    return render(request, "community/new_project.html", {"form": form})


@project_page(Role.COORDINATOR)
def project_settings(request: SignedInRequest, member: Membership) -> HttpResponse:
    # A copy, since a form writes even refused values to its instance.
    form = ProjectForm(request.POST or None, instance=Project.objects.get(id=member.project_id))
    if form.is_valid():
        form.save()
        log_action(member, gettext_noop("Changed the settings"))
        messages.success(request, _("Saved."))
        return redirect(request.path)
    return render(request, "community/settings.html", {"member": member, "form": form})


@project_page(Role.VOLUNTEER)
def profile(request: SignedInRequest, member: Membership) -> HttpResponse:
    likely = member.varieties.values_list("code", flat=True)
    form = ProfileForm(request.POST or None, likely=likely, initial=profile_of(member))
    if form.is_valid():
        edit_profile(member=member, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("home")
    return render(request, "community/profile.html", {"own": member, "form": form})
