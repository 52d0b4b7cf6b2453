from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from annotation.kinds import kind_of
from annotation.offline.models import OutboxKey
from annotation.offline.packs import PACK_DAYS, offers
from annotation.queue.slots import free_held_items
from annotation.workbench.access import take_seat
from annotation.workbench.views import render_cards, render_workbench
from aparsin.web.forms import showing_refusals, whole_numbers
from aparsin.web.requests import SignedInRequest
from aparsin.web.static import static_content

CARDS_PER_REQUEST = 100


class OutboxFileForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("The file"))


def take_offline(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    seat = take_seat(request, campaign_id)
    if request.method == "POST":
        free_held_items(seat.campaign.id, seat.user.id)
        messages.success(request, _("The sentences that you held are free for others."))
        return redirect("home")
    context = {
        "seat": seat,
        "kind": kind_of(seat.campaign),
        "offers": offers(seat),
        "days": PACK_DAYS,
    }
    return render(request, "offline/take.html", context)


@require_POST
def pack_cards(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    count = min([*whole_numbers(request.POST.get("count")), CARDS_PER_REQUEST])
    return render_cards(request, take_seat(request, campaign_id), count, days=PACK_DAYS)


def pack_shell(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    """The workbench without cards, which the device opens in its place when the server is away."""
    return render_workbench(request, take_seat(request, campaign_id), [], "open", is_shell=True)


def device(request: SignedInRequest) -> HttpResponse:
    key, _created = OutboxKey.objects.get_or_create(user=request.user)
    return render(request, "offline/device.html", {"key": key})


def upload_outbox(request: SignedInRequest) -> HttpResponse:
    from annotation.offline.outbox_files import deliver_outbox  # loads OpenSSL

    form, delivery = OutboxFileForm(request.POST or None, request.FILES or None), None
    if form.is_valid():
        with showing_refusals(form):
            delivery = deliver_outbox(file=form.cleaned_data["file"], by=request.user)
    context = {"form": form, "delivery": delivery, "reasons": delivery and dict(delivery.reasons)}
    return render(request, "offline/upload.html", context)


@login_not_required
def service_worker(request: HttpRequest) -> HttpResponse:
    # Served from the root, since a worker controls only what lies below its own address.
    return HttpResponse(static_content("js/service-worker.js"), content_type="text/javascript")


@login_not_required
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    app = {"name": _("Aparsin"), "start_url": "/", "display": "standalone", "icons": icons}
    colours = {"background_color": "#faf6ee", "theme_color": "#0d6666"}
    return JsonResponse(app | colours, content_type="application/manifest+json")
