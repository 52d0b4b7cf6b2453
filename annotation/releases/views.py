from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from annotation.releases.downloads import file_response, find_release, zip_response
from annotation.releases.files import paths_of, size_of
from annotation.releases.forms import ReleaseForm
from annotation.releases.models import Release
from annotation.releases.reasons import explain_left_out
from annotation.releases.starting import start_release
from annotation.releases.takedown import successor_name, without_successor
from aparsin.web.forms import showing_refusals
from aparsin.web.requests import SignedInRequest, public_address
from corpus.community.access import project_page
from corpus.community.models import Membership, Role
from corpus.models import Variety


@project_page(Role.COORDINATOR)
def release_list(request: SignedInRequest, member: Membership) -> HttpResponse:
    project = member.project
    form = ReleaseForm(request.POST or None)
    if form.is_valid():
        with showing_refusals(form):
            release = start_release(project=project, started_by=request.user, **form.cleaned_data)
            return redirect("release", project.slug, release.name)
    releases = list(project.releases.select_related("job").order_by("-created"))
    context = {
        "member": member,
        "form": form,
        "releases": releases,
        "under_way": any(not release.job.is_finished for release in releases),
        "to_follow": [(r, successor_name(r)) for r in without_successor(project.releases.all())],
        "unfinished": project.withdrawals.filter(finished=None),
        "has_texts": project.texts.exists(),
    }
    return render(request, "releases/list.html", context)


def _taken_down(request: SignedInRequest, member: Membership, release: Release) -> HttpResponse:
    context = {"member": member, "release": release, "successor": successor_name(release)}
    return render(request, "releases/taken_down.html", context, status=410)


@require_safe
@project_page(Role.COORDINATOR)
def release_page(request: SignedInRequest, member: Membership, name: str) -> HttpResponse:
    release = find_release(member.project, name)
    if release.withdrawn:
        return _taken_down(request, member, release)
    context: dict[str, Any] = {"member": member, "release": release}
    if manifest := release.manifest:
        varieties = Variety.objects.in_bulk([row["code"] for row in manifest["varieties"]])
        address = reverse("api-release-zip", args=[member.project.slug, name])
        context |= {
            "files": [(path, size_of(release, path) / 1000) for path in paths_of(release)],
            "varieties": [
                (
                    varieties.get(row["code"], row["name"]),
                    sum(row["texts"].values()),
                    sum(row["answers"].values()),
                )
                for row in manifest["varieties"]
            ],
            "left_out": explain_left_out(manifest),
            "zip_address": public_address(request, address),
        }
    return render(request, "releases/release.html", context)


@require_safe
@project_page(Role.COORDINATOR)
def release_file(
    request: SignedInRequest, member: Membership, name: str, path: str
) -> HttpResponseBase:
    release = find_release(member.project, name)
    if release.withdrawn:
        return _taken_down(request, member, release)
    return file_response(release, path)


@require_safe
@project_page(Role.COORDINATOR)
def release_zip(request: SignedInRequest, member: Membership, name: str) -> HttpResponseBase:
    release = find_release(member.project, name)
    return _taken_down(request, member, release) if release.withdrawn else zip_response(release)
