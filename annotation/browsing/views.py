from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.browsing.filters import FilterForm
from annotation.browsing.listing import list_texts
from annotation.browsing.samples import sample_columns
from annotation.browsing.selections import sample_keys, selection_as_csv, set_selection_aside
from annotation.browsing.sight import Sight
from annotation.campaigns.forms import StudyForm
from annotation.deciding.texts import correct_text
from annotation.kinds.sentiment import label_name
from aparsin.errors import Refusal
from aparsin.web.forms import as_typed, whole_numbers
from aparsin.web.requests import SignedInRequest
from aparsin.web.tags import number
from corpus.community.access import project_page
from corpus.community.models import Membership, Role
from corpus.models import Text

LAST_PAGE = 1_000_000


@project_page(Role.LEAD)
def texts(request: SignedInRequest, member: Membership) -> HttpResponse:
    sight = Sight(member)
    form = FilterForm(request.GET, sight=sight)
    [asked, *_more] = whole_numbers(request.GET.get("page")) or [1]
    page = min(max(asked, 1), LAST_PAGE)
    listing = list_texts(sight=sight, matching=form.texts(), page_number=page)
    context = {
        "member": member,
        "form": form,
        "is_filtered": any(form.cleaned_data.values()) or form.errors,
        "is_narrowed": any(form.cleaned_data.get(f.name) for f in form.visible_fields()[1:]),
        "listing": listing,
        "page": listing.page,
        "rows": [(text, label_name(getattr(text, "label", None) or "")) for text in listing.texts],
    }
    return render(request, "browsing/texts.html", context)


@project_page(Role.LEAD)
def sample_page(request: SignedInRequest, member: Membership, key: str) -> HttpResponse:
    sample = get_object_or_404(member.project.samples, key=key)
    sight, refused = Sight(member), None
    if request.method == "POST":
        named = whole_numbers(request.POST.get("text"))[:1]
        text = get_object_or_404(sight.texts().exclude(body=""), sample=sample, id__in=named)
        body = as_typed(request.POST.get("body", ""))
        try:
            corrected = correct_text(by=member, text=text, body=body)
        except Refusal as refusal:
            refused = {"text": text.id, "body": body, "reason": str(refusal)}
        else:
            messages.success(request, _("Saved."))
            address = reverse("sample", args=[member.project.slug, key])
            return redirect(f"{address}#text-{corrected.id}")

    columns = sample_columns(sight=sight, sample=sample)
    if not columns:
        raise Http404
    context = {"member": member, "sample": sample, "columns": columns, "refused": refused}
    return render(request, "browsing/sample.html", context)


@require_POST
@project_page(Role.LEAD)
def act_on_selection(request: SignedInRequest, member: Membership) -> HttpResponse:
    """The address holds the list's filters."""
    chosen = FilterForm(request.GET, sight=Sight(member)).texts()
    if "all" not in request.POST:
        chosen = chosen.filter(id__in=whole_numbers(" ".join(request.POST.getlist("text"))))
    action = request.POST.get("action")
    try:
        if action == "download":
            disposition = f'attachment; filename="{member.project.slug}-texts.csv"'
            return HttpResponse(
                selection_as_csv(chosen),
                content_type="text/csv; charset=utf-8",
                headers={"Content-Disposition": disposition},
            )
        if action == "study":
            return _study_of(request, member, chosen)
        if action in ("aside", "restore"):
            aside = action == "aside"
            changed = set_selection_aside(by=member, texts=chosen, aside=aside)
            said = _("Texts set aside: %(count)s.") if aside else _("Texts restored: %(count)s.")
            messages.success(request, said % {"count": number(changed)})
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(reverse("texts", args=[member.project.slug], query=request.GET))


def _study_of(request: SignedInRequest, member: Membership, chosen: QuerySet[Text]) -> HttpResponse:
    if not member.coordinates:
        raise PermissionDenied(_("Your role in this project does not allow this."))
    form = StudyForm(None, project=member.project)
    form.initial = {"ids": "\n".join(sample_keys(chosen)), "at_most": None}
    return render(request, "campaigns/new_study.html", {"member": member, "form": form})
