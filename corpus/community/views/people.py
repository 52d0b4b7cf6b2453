import segno
from django.contrib import messages
from django.db.models import Prefetch, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from aparsin.web.forms import showing_refusals
from aparsin.web.requests import SignedInRequest, public_address
from corpus.community.access import overseen_varieties, project_page
from corpus.community.audit import log_action
from corpus.community.forms import InviteForm, MemberForm
from corpus.community.invites import create_invite, usable_invites
from corpus.community.members import edit_member
from corpus.community.models import Consent, Invite, Membership, Role
from corpus.community.models.membership import TAKING_PART


def _invites_of(member: Membership) -> QuerySet[Invite]:
    invites = usable_invites().filter(project=member.project)
    return invites if member.coordinates else invites.filter(created_by=member.user)


@project_page(Role.LEAD)
def people(request: SignedInRequest, member: Membership) -> HttpResponse:
    members = member.project.memberships.select_related("user").order_by("id")
    if (varieties := overseen_varieties(member)) is not None:
        members = members.filter(varieties__in=varieties).distinct()
    standing = Prefetch("consents", Consent.objects.filter(withdrawn=None).order_by("id"))
    context = {
        "member": member,
        "members": members.filter(TAKING_PART).prefetch_related("varieties", "native", standing),
        "imported": members.exclude(TAKING_PART).count(),
        "invites": _invites_of(member).prefetch_related("varieties").order_by("-id"),
    }
    return render(request, "community/people.html", context)


@project_page(Role.LEAD)
def new_invite(request: SignedInRequest, member: Membership) -> HttpResponse:
    initial = {"varieties": request.GET.getlist("variety")}
    form = InviteForm(request.POST or None, by=member, initial=initial)
    if form.is_valid():
        with showing_refusals(form):
            token = create_invite(by=member, **form.cleaned_data)
            log_action(member, gettext_noop("Made an invite"), detail=form.cleaned_data["role"])
            link = public_address(request, reverse("join", args=[token]))
            qr_code = segno.make(link, micro=False).svg_data_uri(scale=6, light="#fff")
            context = {"member": member, "link": link, "qr_code": qr_code}
            return render(request, "community/invite_link.html", context)
    return render(request, "community/new_invite.html", {"member": member, "form": form})


@require_POST
@project_page(Role.LEAD)
def revoke_invite(request: SignedInRequest, member: Membership, invite_id: int) -> HttpResponse:
    if _invites_of(member).filter(id=invite_id).update(revoked=True):
        log_action(member, gettext_noop("Revoked an invite"))
        messages.success(request, _("The link no longer works."))
    return redirect("people", member.project.slug)


@project_page(Role.COORDINATOR)
def person(request: SignedInRequest, member: Membership, member_id: int) -> HttpResponse:
    other = get_object_or_404(member.project.memberships, id=member_id, user__is_active=True)
    form = MemberForm(request.POST or None, member=other)
    if form.is_valid():
        with showing_refusals(form):
            edit_member(member=other, **form.cleaned_data)
            log_action(
                member, gettext_noop("Set role and varieties"), about=other, detail=other.role
            )
            messages.success(request, _("Saved."))
            stepped_down = other == member and not other.leads
            return redirect("home") if stepped_down else redirect("people", member.project.slug)
    context = {"member": member, "other": other, "form": form}
    return render(request, "community/person.html", context)
