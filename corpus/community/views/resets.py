from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from aparsin.accounts.forms import NewPasswordForm, OwnPasswordForm
from aparsin.accounts.views import welcome
from aparsin.web.forms import showing_refusals
from aparsin.web.requests import SignedInRequest, public_address
from corpus.community.access import led_varieties, project_page
from corpus.community.models import Membership, Role
from corpus.community.resets import HOURS, find_reset_link, give_reset_link, use_reset_link


@project_page(Role.LEAD)
def reset_link(request: SignedInRequest, member: Membership, member_id: int) -> HttpResponse:
    people = member.project.memberships.filter(user__is_active=True)
    if (led := led_varieties(member)) is not None:
        people = people.filter(varieties__in=led).distinct()
    other = get_object_or_404(people, id=member_id)
    form, link = OwnPasswordForm(request.POST or None, user=request.user), None
    if form.is_valid():
        with showing_refusals(form):
            token = give_reset_link(by=member, member=other)
            link = public_address(request, reverse("reset", args=[token]))
    context = {"member": member, "other": other, "form": form, "link": link, "hours": HOURS}
    return render(request, "account/reset_link.html", context)


@login_not_required
def reset(request: HttpRequest, token: str) -> HttpResponse:
    """Messengers fetch a link for its preview, so only the POST uses it up or names anyone."""
    if find_reset_link(token) is None:
        return render(request, "community/link_ended.html", status=404)
    form = NewPasswordForm(request.POST or None)
    if form.is_valid():
        with showing_refusals(form):
            return welcome(request, *use_reset_link(token=token, **form.cleaned_data))
    return render(request, "account/reset.html", {"form": form})
