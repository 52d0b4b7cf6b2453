from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation.kinds import kind_of
from annotation.workbench.access import Seat, open_campaigns_for
from aparsin.web.forms import showing_refusals
from aparsin.web.requests import SignedInRequest
from corpus.community.access import leads_variety, project_page
from corpus.community.assisted import assisted_by, save_assisted_person
from corpus.community.forms import AssistedPersonForm, profile_of
from corpus.community.models import Membership, Role


@project_page(Role.LEAD)
def people(request: SignedInRequest, member: Membership) -> HttpResponse:
    def seats(person: Membership) -> list[tuple[Seat, object]]:
        return [
            (Seat(campaign, person, helper=request.user), kind_of(campaign).title)
            for campaign in open_campaigns_for(person.user)
            if campaign.size and leads_variety(member, campaign.variety_id)
        ]

    rows = [(person, seats(person)) for person in assisted_by(member).order_by("id")]
    return render(request, "assisting/people.html", {"member": member, "rows": rows})


@project_page(Role.LEAD)
def person(request: SignedInRequest, member: Membership, member_id: int = 0) -> HttpResponse:
    known = get_object_or_404(assisted_by(member), id=member_id) if member_id else None
    form = AssistedPersonForm(
        request.POST or None, lead=member, initial=profile_of(known) if known else None
    )
    if form.is_valid():
        with showing_refusals(form):
            save_assisted_person(lead=member, person=known, **form.cleaned_data)
            return redirect("assist", member.project.slug)
    return render(request, "assisting/person.html", {"form": form, "person": known})
