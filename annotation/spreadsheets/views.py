from tempfile import TemporaryFile

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header

from annotation.kinds import kind_of
from annotation.models import Campaign
from annotation.offline.packs import PACK_DAYS
from annotation.queue.claiming import MAX_CLAIM
from annotation.spreadsheets.forms import DownloadForm, UploadForm
from annotation.spreadsheets.making import make_spreadsheet
from annotation.spreadsheets.reading import MAX_MEGABYTES
from annotation.spreadsheets.storing import Outcome, store_spreadsheet
from annotation.workbench.access import campaign_for_work
from aparsin.accounts.models import User
from aparsin.web.forms import showing_refusals
from aparsin.web.requests import SignedInRequest

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def spreadsheet(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    campaign, member = campaign_for_work(request.user, campaign_id)
    download, upload, outcome = DownloadForm(), UploadForm(), None
    if "count" in request.POST:
        download = DownloadForm(request.POST)
        if download.is_valid():
            with showing_refusals(download):
                count = download.cleaned_data["count"]
                content = make_spreadsheet(campaign=campaign, member=member, count=count)
                return _as_download(campaign, content)
    elif request.method == "POST":
        upload = UploadForm(request.POST, request.FILES)
        if upload.is_valid():
            with showing_refusals(upload):
                outcome = _store(campaign, request.user, upload.cleaned_data["sheet"])

    kind = kind_of(campaign)
    context = {
        "campaign": campaign,
        "kind": kind,
        "offered": bool(kind.columns(campaign)),
        "download": download,
        "upload": upload,
        "outcome": outcome,
        "limits": {"count": MAX_CLAIM, "days": PACK_DAYS, "megabytes": MAX_MEGABYTES},
    }
    return render(request, "spreadsheets/spreadsheet.html", context)


def _as_download(campaign: Campaign, content: bytes) -> HttpResponse:
    # Without the person's name, since the file may travel.
    name = f"{campaign.kind}-{campaign.variety_id}-{timezone.now():%Y%m%d-%H%M}.xlsx"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=XLSX, headers=headers)


def _store(campaign: Campaign, user: User, upload: UploadedFile) -> Outcome:
    with TemporaryFile() as file:  # the reader needs a real file, and a small upload is in memory
        file.writelines(upload.chunks())
        file.flush()
        return store_spreadsheet(campaign=campaign, user=user, file=file, name=upload.name or "")
