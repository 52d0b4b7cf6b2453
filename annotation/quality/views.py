from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from annotation.campaigns.access import overseen_campaigns
from annotation.kinds import kind_of
from annotation.models import Item
from annotation.quality import people
from annotation.quality.known import questions_on, scores, set_known_answer
from annotation.queue.claiming import with_texts
from annotation.queue.testing import GOLD_EVERY
from aparsin.errors import Refusal
from aparsin.web.forms import as_typed, showing_refusals, whole_numbers
from aparsin.web.requests import SignedInRequest
from corpus.community.access import overseen_varieties, project_page
from corpus.community.models import Membership, Role
from corpus.script.folding import fold

CANDIDATES = 10
MEASURES = {"pause": people.pause, "leave-out": people.leave_out, "resume": people.resume}


class MeasureForm(forms.Form):
    measure = forms.ChoiceField(choices=[(name, name) for name in MEASURES])
    reason = forms.CharField(
        label=_("Reason"),
        required=False,
        max_length=300,
        widget=forms.TextInput({"dir": "auto"}),
        help_text=_(
            "It is logged. Releases print the reason for leaving answers out, so name no one."
        ),
    )


@project_page(Role.LEAD)
def quality(request: SignedInRequest, member: Membership) -> HttpResponse:
    campaigns = overseen_campaigns(member).select_related("project")
    members = member.project.memberships.select_related("user").order_by("id")
    if (varieties := overseen_varieties(member)) is not None:
        members = members.filter(varieties__in=varieties).distinct()
    score = scores(campaigns)
    context = {
        "member": member,
        "rows": [(other, score[other.user_id]) for other in members],
        "campaigns": [
            (campaign, kind_of(campaign))
            for campaign in campaigns.order_by("id")
            if campaign.is_open and kind_of(campaign).ballot(campaign)
        ],
    }
    return render(request, "quality/quality.html", context)


@project_page(Role.COORDINATOR)
def person(request: SignedInRequest, member: Membership, member_id: int) -> HttpResponse:
    other = get_object_or_404(member.project.memberships, id=member_id)
    form = MeasureForm(request.POST or None)
    if form.is_valid():
        with showing_refusals(form):
            measure, reason = MEASURES[form.cleaned_data["measure"]], form.cleaned_data["reason"]
            measure(by=member, member=other, reason=reason)
            return redirect("quality", member.project.slug)
    return render(request, "quality/person.html", {"member": member, "other": other, "form": form})


@project_page(Role.LEAD)
def known_answers(request: SignedInRequest, member: Membership, campaign_id: int) -> HttpResponse:
    campaign = get_object_or_404(overseen_campaigns(member), id=campaign_id, imported=False)
    kind = kind_of(campaign)
    if not (ballot := kind.ballot(campaign)):
        raise Http404
    items = with_texts(campaign.items.filter(retired=False))
    if request.method == "POST":
        posted = request.POST.dict()
        item = get_object_or_404(items, id__in=whole_numbers(posted.get("item"))[:1])
        try:
            set_known_answer(
                by=member,
                item=item,
                purpose=posted.get("purpose", ""),
                expected=posted,
                explanation=as_typed(posted.get("explanation", "")),
            )
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect(request.get_full_path())

    search = request.GET.get("q", "")
    candidates = items.filter(purpose=Item.Purpose.WORK, text__folded__contains=fold(search))
    context = {
        "member": member,
        "campaign": campaign,
        "kind": kind,
        "every": GOLD_EVERY,
        "search": search,
        "known": [(i, kind.describe(i.expected)) for i in items.filter(expected__isnull=False)],
        "candidates": [
            (item, questions_on(item, ballot)) for item in candidates.order_by("text")[:CANDIDATES]
        ],
    }
    return render(request, "quality/known.html", context)
