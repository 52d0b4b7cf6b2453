from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from annotation.campaigns.access import overseen_campaigns
from annotation.campaigns.forms import CampaignSettingsForm, NewCampaignForm, StudyForm
from annotation.campaigns.opening import edit_campaign, open_campaign, set_campaign_open
from annotation.campaigns.progress import overall_progress
from annotation.campaigns.studies import open_study
from annotation.kinds import all_kinds, kind_of
from annotation.models import Campaign
from aparsin.web.forms import showing_refusals
from aparsin.web.requests import SignedInRequest
from aparsin.web.tags import number
from corpus.community.access import project_page
from corpus.community.audit import log_action
from corpus.community.models import Membership, Role
from corpus.community.models.membership import TAKING_PART


@project_page(Role.LEAD)
def campaign_list(request: SignedInRequest, member: Membership) -> HttpResponse:
    campaigns = list(overseen_campaigns(member).order_by("-state", "imported", "-id"))
    context = {
        "member": member,
        "rows": overall_progress(campaigns),
        "kinds": all_kinds().values(),
        "has_texts": member.project.texts.exists(),
    }
    return render(request, "campaigns/list.html", context)


@project_page(Role.COORDINATOR)
def new_campaign(request: SignedInRequest, member: Membership, kind: str) -> HttpResponse:
    if kind not in all_kinds():
        raise Http404
    form = NewCampaignForm(request.POST or None, project=member.project, kind=kind)
    form.initial["variety"] = request.GET.get("variety")
    if form.is_valid():
        with showing_refusals(form):
            campaign = open_campaign(project=member.project, **form.arguments())
            log_action(member, gettext_noop("Opened a campaign"), detail=campaign)
            return redirect("campaign", member.project.slug, campaign.id)
    return render(request, "campaigns/new.html", {"member": member, "form": form})


@project_page(Role.COORDINATOR)
def new_study(request: SignedInRequest, member: Membership) -> HttpResponse:
    form = StudyForm(request.POST or None, project=member.project)
    if form.is_valid():
        with showing_refusals(form):
            opened = open_study(project=member.project, **form.arguments())
            log_action(member, gettext_noop("Opened a study"), detail=form.cleaned_data["name"])
            message = _("Campaigns opened: %(count)s. Now invite people for their varieties.")
            messages.success(request, message % {"count": number(len(opened))})
            return redirect("campaigns", member.project.slug)
    return render(request, "campaigns/new_study.html", {"member": member, "form": form})


@project_page(Role.LEAD)
def campaign_page(request: SignedInRequest, member: Membership, campaign_id: int) -> HttpResponse:
    campaign = get_object_or_404(overseen_campaigns(member), id=campaign_id)
    settings = {"overlap": campaign.overlap, "guidelines": campaign.guidelines}
    form = CampaignSettingsForm(request.POST or None, initial=settings)
    if member.coordinates and form.is_valid():
        edit_campaign(campaign=campaign, **form.cleaned_data)
        log_action(member, gettext_noop("Changed a campaign"), detail=campaign)
        messages.success(request, _("Saved."))
        return redirect(request.path)

    workers = member.project.memberships.filter(TAKING_PART, varieties=campaign.variety)
    context = {
        "member": member,
        "row": overall_progress([campaign])[0],
        "form": form,
        "workers": workers.count(),
        "may_work": workers.filter(id=member.id).exists(),
        "has_ballot": bool(kind_of(campaign).ballot(campaign)),
    }
    return render(request, "campaigns/campaign.html", context)


@require_POST
@project_page(Role.COORDINATOR)
def switch_campaign(request: SignedInRequest, member: Membership, campaign_id: int) -> HttpResponse:
    campaign = get_object_or_404(member.project.campaigns, id=campaign_id, imported=False)
    set_campaign_open(campaign=campaign, is_open=request.POST.get("state") == Campaign.State.OPEN)
    verb = (
        gettext_noop("Opened a campaign") if campaign.is_open else gettext_noop("Closed a campaign")
    )
    log_action(member, verb, detail=campaign)
    return redirect("campaign", member.project.slug, campaign.id)
