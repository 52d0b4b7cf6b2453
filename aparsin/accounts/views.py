from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from aparsin.accounts.forms import RecoveryForm
from aparsin.accounts.models import User
from aparsin.accounts.users import issue_recovery_code, issue_token, recover_account
from aparsin.web.forms import showing_refusals
from aparsin.web.requests import SignedInRequest


def welcome(request: HttpRequest, user: User, recovery_code: str) -> HttpResponse:
    """Sign `user` in and show the code, which is kept nowhere, not even in the session."""
    auth.login(request, user)
    return render(request, "account/recovery_code.html", {"code": recovery_code})


def account(request: SignedInRequest) -> HttpResponse:
    token = issue_token(user=request.user) if request.method == "POST" else None
    tokens = request.user.tokens.order_by("created")
    memberships = request.user.memberships.select_related("project").order_by("id")
    context = {"tokens": tokens, "new_token": token, "memberships": memberships}
    return render(request, "account/account.html", context)


@require_POST
def revoke_token(request: SignedInRequest, token_id: int) -> HttpResponse:
    request.user.tokens.filter(id=token_id).delete()
    messages.success(request, _("The token no longer works."))
    return redirect("account")


@require_POST
def renew_recovery_code(request: SignedInRequest) -> HttpResponse:
    # Else a borrowed phone would be enough to take the account over.
    if not request.user.check_password(request.POST.get("password", "")):
        messages.error(request, _("That is not your password."))
        return redirect("account")
    return welcome(request, request.user, issue_recovery_code(user=request.user))


@login_not_required
def recover(request: HttpRequest) -> HttpResponse:
    form = RecoveryForm(request.POST or None)
    if form.is_valid():
        with showing_refusals(form):
            return welcome(request, *recover_account(**form.cleaned_data))
    return render(request, "account/recover.html", {"form": form})
