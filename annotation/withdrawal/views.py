from tempfile import TemporaryFile
from uuid import UUID

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from annotation.withdrawal.asking import must_hand_over, try_again, withdraw
from annotation.withdrawal.export import write_export
from annotation.withdrawal.models import Withdrawal
from aparsin.accounts.forms import OwnPasswordForm
from aparsin.web.forms import showing_refusals, whole_numbers
from aparsin.web.requests import SignedInRequest
from corpus.community.access import leads_variety, project_page
from corpus.community.assisted import assisted_by
from corpus.community.audit import log_action
from corpus.community.models import Membership, Role


def _whose(request: SignedInRequest, member: Membership) -> Membership:
    """The visitor, or the assisted person whom the address names."""
    if "person" not in request.GET:
        return member
    person = get_object_or_404(assisted_by(member), id__in=whole_numbers(request.GET["person"])[:1])
    if not all(leads_variety(member, variety.code) for variety in person.varieties.all()):
        raise PermissionDenied(_("Only coordinators may do this."))
    return person


@project_page(Role.VOLUNTEER)
def my_data(request: SignedInRequest, member: Membership) -> HttpResponseBase:
    person = _whose(request, member)
    if request.method != "POST":
        return render(request, "withdrawal/my_data.html", {"person": person})
    if person != member:
        log_action(member, gettext_noop("Downloaded an assisted person's data"), about=person)
    # It has no name on the disk, and the response closes it.
    file = TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115
    write_export(member=person, file=file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename="my-data.zip")


@project_page(Role.VOLUNTEER)
def confirm(request: SignedInRequest, member: Membership, scope: str) -> HttpResponse:
    if scope not in Withdrawal.Scope.values:
        raise Http404
    person = _whose(request, member)
    form = OwnPasswordForm(request.POST or None, user=request.user)
    if form.is_valid():
        with showing_refusals(form):
            return redirect("withdrawal", withdraw(member=person, scope=scope, by=member).id)
    context = {
        "person": person,
        "scope": Withdrawal.Scope(scope),
        "form": form,
        "must_hand_over": scope == Withdrawal.Scope.EVERYTHING and must_hand_over(person),
    }
    return render(request, "withdrawal/confirm.html", context)


@login_not_required
def progress(request: HttpRequest, withdrawal_id: UUID) -> HttpResponse:
    """The account may be gone, so the address alone opens it. It names no one and no project."""
    withdrawal = get_object_or_404(Withdrawal.objects.select_related("job"), id=withdrawal_id)
    if request.method == "POST":
        try_again(withdrawal_id=withdrawal.id)
        return redirect(request.path)
    return render(request, "withdrawal/progress.html", {"withdrawal": withdrawal})
