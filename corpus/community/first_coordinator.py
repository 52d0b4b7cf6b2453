"""The one-time link with which the first coordinator of a new server signs up."""

from django.db import transaction
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from aparsin.accounts.models import User
from aparsin.accounts.users import create_user
from aparsin.errors import Refusal
from corpus.community.members import add_member
from corpus.community.models import Membership, Project, Role
from corpus.community.projects import start_project


def setup_token() -> str | None:
    """None once the server has an operator, or a coordinator outside the demo."""
    coordinators = Membership.objects.filter(role=Role.COORDINATOR, project__is_demo=False)
    if coordinators.exists() or User.objects.filter(is_operator=True).exists():
        return None
    return salted_hmac("aparsin.setup", "", algorithm="sha256").hexdigest()[:32]


def is_setup_token(token: str) -> bool:
    expected = setup_token()
    return expected is not None and constant_time_compare(token, expected)


@transaction.atomic
def create_first_coordinator(
    *, token: str, username: str, password: str, email: str, project_name: str = ""
) -> User:
    """They also coordinate the projects that `aparsin import` has made so far."""
    if not is_setup_token(token):
        raise Refusal(_("This link has been used."))
    user = create_user(username=username, password=password, email=email, is_operator=True)
    for project in Project.objects.filter(is_demo=False):
        add_member(project=project, user=user, role=Role.COORDINATOR)
    if project_name:
        start_project(name=project_name, coordinator=user)
    return user
