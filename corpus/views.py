from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from aparsin.web.requests import SignedInRequest
from corpus.community.access import may_start_projects
from corpus.forms import VarietyForm
from corpus.models import Variety


def catalogue(request: SignedInRequest) -> HttpResponse:
    if not may_start_projects(request.user):
        raise PermissionDenied(_("Only coordinators may do this."))
    form = VarietyForm(request.POST or None)
    if form.is_valid():
        messages.success(request, _("%(name)s is in the catalogue.") % {"name": form.save()})
        return redirect("catalogue")
    context = {"form": form, "varieties": Variety.objects.all()}
    return render(request, "corpus/catalogue.html", context)
