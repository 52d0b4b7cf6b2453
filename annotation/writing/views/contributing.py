from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.kinds.writing import pick_orthography
from annotation.writing.contributing import contribute, find_duplicates
from annotation.writing.forms import ContributionForm
from annotation.writing.views.editor import findings_context
from aparsin.web.requests import SignedInRequest
from aparsin.web.tags import number
from corpus.community.access import project_page
from corpus.community.models import Membership, Role
from corpus.orthographies.choosing import ensure_orthographies, orthographies_for
from corpus.script.checks import Context


@project_page(Role.VOLUNTEER)
def choose_variety(request: SignedInRequest, member: Membership) -> HttpResponse:
    varieties = list(member.varieties.all())
    if len(varieties) == 1:
        return redirect("contribute-in", member.project.slug, varieties[0].code)
    context = {"project": member.project, "varieties": varieties}
    return render(request, "writing/choose_variety.html", context)


@project_page(Role.VOLUNTEER)
def add_sentences(request: SignedInRequest, member: Membership, code: str) -> HttpResponse:
    project, variety = member.project, get_object_or_404(member.varieties, code=code)
    orthographies = ensure_orthographies(project, variety)
    form, duplicates = ContributionForm(request.POST or None), {}
    if form.is_valid():
        duplicates = find_duplicates(project, variety, form.sentences)
        wish = request.POST.get("duplicates")
        if wish or not duplicates:
            kept = [s for n, s in enumerate(form.sentences) if wish == "add" or n not in duplicates]
            orthography = pick_orthography(orthographies, form.cleaned_data["orthography"])
            added = contribute(
                member=member, variety=variety, sentences=kept, **form.arguments(orthography)
            )
            message = _("Thank you. Sentences sent to validation: %(count)s.")
            messages.success(request, message % {"count": number(added)})
            return redirect(f"{request.path}?sent")
    context = {
        "project": project,
        "variety": variety,
        "form": form,
        "orthographies": orthographies,
        "duplicates": [(form.sentences[n].body, known) for n, known in duplicates.items()],
    }
    return render(request, "writing/contribute.html", context)


@require_POST
@project_page(Role.VOLUNTEER)
def check_sentences(request: SignedInRequest, member: Membership, code: str) -> HttpResponse:
    offered = orthographies_for(member.project, get_object_or_404(member.varieties, code=code).code)
    orthography = pick_orthography(offered, request.POST.get("orthography"))
    context = findings_context(request.POST.get("text", ""), orthography, Context())
    return render(request, "writing/findings.html", context)
