from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from aparsin.accounts.forms import NewAccountForm
from aparsin.accounts.models import User
from aparsin.accounts.users import create_user, issue_recovery_code
from aparsin.accounts.views import welcome
from aparsin.web.forms import showing_refusals
from corpus.community.first_coordinator import create_first_coordinator, is_setup_token
from corpus.community.forms import FirstCoordinatorForm, ProfileForm, project_varieties
from corpus.community.invites import find_invite, join_by_invite
from corpus.community.models import Role


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Messengers fetch a link for its preview, so only the POST uses the invite up."""
    invite = find_invite(token)
    if invite is None:
        return render(request, "community/link_ended.html", status=404)
    user = request.user if isinstance(request.user, User) else None
    varieties = list(invite.varieties.all())
    if user and (member := user.memberships.filter(project=invite.project).first()):
        return render(request, "community/already_member.html", {"joined": member})

    data = request.POST or None
    account = None if user else NewAccountForm(data)
    likely = [variety.code for variety in varieties] or project_varieties(invite.project)
    profile = ProfileForm(data, likely=likely)
    # Where the invite names no variety, the mother tongues are all that they could work on.
    profile.fields["native"].required = not varieties and invite.role != Role.COORDINATOR
    if profile.is_valid() and (account is None or account.is_valid()):
        with showing_refusals(profile):
            with transaction.atomic():
                joiner = user or create_user(**account.cleaned_data)  # type: ignore[union-attr]
                join_by_invite(invite=invite, user=joiner, **profile.cleaned_data)
            if user:
                return redirect("home")
            return welcome(request, joiner, issue_recovery_code(user=joiner))
    context = {"invite": invite, "varieties": varieties, "account": account, "profile": profile}
    return render(request, "community/join.html", context)


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not is_setup_token(token):
        return render(request, "community/link_ended.html", status=404)
    form = FirstCoordinatorForm(request.POST or None)
    if form.is_valid():
        with showing_refusals(form):
            user = create_first_coordinator(token=token, **form.cleaned_data)
            return welcome(request, user, issue_recovery_code(user=user))
    return render(request, "community/setup.html", {"form": form})
