"""A writer's own pages: their dictionary, and what reviewers said."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from annotation.kinds import kind_of
from annotation.kinds.writing import AuthoringKind
from annotation.workbench.access import take_seat
from annotation.writing.feedback import came_back, gather_feedback, warned_late
from annotation.writing.forms import EntryForm
from aparsin.web.forms import whole_numbers
from aparsin.web.requests import SignedInRequest
from corpus.community.access import project_page
from corpus.community.models import Membership, Role
from corpus.orthographies.findings import describe

PER_PAGE = 50


@require_POST
def add_word(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    seat = take_seat(request, campaign_id)
    form, entry = EntryForm(request.POST), None
    if form.is_valid():
        entry, _created = seat.member.dictionary.get_or_create(
            variety=seat.campaign.variety,
            term=form.cleaned_data["term"],
            translation=form.cleaned_data["meaning"],
        )
    return render(request, "writing/word_added.html", {"entry": entry})


@project_page(Role.VOLUNTEER)
def dictionary(request: SignedInRequest, member: Membership) -> HttpResponse:
    if removed := whole_numbers(request.POST.get("remove")):
        member.dictionary.filter(id__in=removed).delete()
        return redirect(request.get_full_path())
    entries = member.dictionary.select_related("variety").order_by("term", "id")
    page = Paginator(entries, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "writing/dictionary.html", {"page": page})


def feedback(request: SignedInRequest) -> HttpResponse:
    answers = came_back(request.user)
    page = Paginator(answers.values_list("id", flat=True), PER_PAGE).get_page(
        request.GET.get("page")
    )
    context: dict[str, Any] = {
        "page": page,
        "rows": gather_feedback(answers.filter(id__in=list(page))),
    }
    warned = warned_late(request.user).select_related("item__campaign", "item__text")[:PER_PAGE]
    context["warned"] = [
        (answer, [(finding, describe(finding)) for finding in kind.findings_on(answer)])
        for answer in warned
        if isinstance(kind := kind_of(answer.item.campaign), AuthoringKind)
    ]
    return render(request, "writing/feedback.html", context)
