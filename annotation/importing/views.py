from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation.importing.forms import UploadForm
from annotation.importing.layouts import TITLES
from annotation.importing.models import Import
from annotation.importing.uploads import start_import
from aparsin.web.requests import SignedInRequest
from corpus.community.access import project_page
from corpus.community.models import Membership, Role
from corpus.models import Variety

IMPORTS_PER_PAGE = 20


@project_page(Role.COORDINATOR)
def upload_page(request: SignedInRequest, member: Membership) -> HttpResponse:
    project = member.project
    imports = Import.objects.filter(project=project).select_related("job").order_by("-id")
    if request.method == "POST":
        form = UploadForm(request.POST, request.FILES)
    else:
        # After a check or a refusal, only the files have to be chosen again.
        like = request.GET.get("like", "")
        earlier = imports.filter(id=like[:18]).first() if like.isdecimal() else None
        chosen = earlier.options if earlier else {}
        labels = ", ".join(chosen.get("labels") or project.labels)
        form = UploadForm(initial=chosen | {"labels": labels, "dry_run": False})
    if form.is_valid():
        files = form.cleaned_data["sheets"]
        entry = start_import(member=member, files=files, options=form.options(project))
        return redirect("import-run", project.slug, entry.id)
    page = Paginator(imports, IMPORTS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "importing/upload.html", {"member": member, "form": form, "page": page})


@project_page(Role.COORDINATOR)
def run_page(request: SignedInRequest, member: Membership, import_id: int) -> HttpResponse:
    imports = Import.objects.filter(project=member.project).select_related("job")
    entry = get_object_or_404(imports, id=import_id)
    context: dict[str, Any] = {"member": member, "entry": entry}
    if summary := entry.summary:
        varieties = Variety.objects.filter(code__in=summary["varieties"])
        context |= {
            "summary": summary,
            "sheets": [sheet | {"title": TITLES[sheet["layout"]]} for sheet in summary["files"]],
            "varieties": [(variety, summary["varieties"][variety.code]) for variety in varieties],
        }
    is_poll = "HX-Request" in request.headers
    return render(request, "importing/outcome.html" if is_poll else "importing/run.html", context)
