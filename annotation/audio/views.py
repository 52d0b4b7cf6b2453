from collections import Counter
from uuid import UUID

from django import forms
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q, Subquery
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from annotation.audio import archives
from annotation.models import Campaign, Lease
from annotation.queue.claiming import claim_items, new_to, with_texts
from annotation.workbench.access import campaign_for_work
from aparsin.jobs.models import Job
from aparsin.web.forms import showing_refusals
from aparsin.web.requests import SignedInRequest
from corpus.community.access import is_paused

SENTENCES_PER_PAGE = 100
RESERVED_COUNT, RESERVED_DAYS = 50, 14


class ArchiveForm(forms.Form):
    archive = forms.FileField(
        label=_("A ZIP of your voice notes"), widget=forms.FileInput({"accept": ".zip"})
    )


def _recording_campaign(request: SignedInRequest, campaign_id: int) -> Campaign:
    campaign, _member = campaign_for_work(request.user, campaign_id)
    if campaign.kind != "recording":
        raise Http404
    return campaign


def voice_notes(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    user, campaign = request.user, _recording_campaign(request, campaign_id)
    if "reserve" in request.POST:
        claim_items(campaign_id=campaign.id, user=user, count=RESERVED_COUNT, days=RESERVED_DAYS)
        return redirect(request.path)
    form = ArchiveForm(request.POST, request.FILES) if request.method == "POST" else ArchiveForm()
    if form.is_valid():
        with showing_refusals(form):
            file = form.cleaned_data["archive"]
            job = archives.start_archive(user=user, campaign=campaign, file=file)
            return redirect("voice-notes-result", campaign.id, job.id)

    held = user.leases.filter(item=OuterRef("pk"), state=Lease.State.HELD)
    free = new_to(user, campaign).filter(campaign=campaign, open_slots__gt=0)
    takes_new = campaign.is_open and not is_paused(user, campaign.project_id)
    wanted = Q(Exists(held)) | Q(id__in=free) if takes_new else Q(Exists(held))
    items = with_texts(campaign.items.filter(wanted, retired=False))
    items = items.annotate(is_held=Exists(held), until=Subquery(held.values("expires")))
    uploads = Job.objects.filter(
        task=archives.TASK, started_by=user, arguments__campaign_id=campaign.id
    )
    context = {
        "campaign": campaign,
        "form": form,
        "page": Paginator(items.order_by("-is_held", "id"), SENTENCES_PER_PAGE).get_page(
            request.GET.get("page")
        ),
        "last_upload": uploads.order_by("created").last(),
        "most_files": archives.MAX_FILES,
        "most_megabytes": archives.MAX_MEGABYTES,
        "reserved_count": RESERVED_COUNT,
        "reserved_days": RESERVED_DAYS,
    }
    return render(request, "audio/voice_notes.html", context)


def voice_notes_result(request: SignedInRequest, campaign_id: int, job_id: UUID) -> HttpResponse:
    campaign = _recording_campaign(request, campaign_id)
    job = get_object_or_404(Job, id=job_id, task=archives.TASK, started_by=request.user)
    files = sorted(job.result or [], key=lambda file: file["status"] != "rejected")
    counts = Counter(file["status"] for file in files)
    context = {"campaign": campaign, "job": job, "files": files, "counts": counts}
    is_poll = "HX-Request" in request.headers
    return render(request, "audio/outcome.html" if is_poll else "audio/result.html", context)
