from typing import Any

from django.core.management.base import CommandParser
from django.db import transaction
from django.utils.translation import gettext_noop

from aparsin.accounts.secrets import new_readable_code
from aparsin.accounts.users import create_user, find_user, issue_token
from aparsin.commands import AparsinCommand
from aparsin.errors import Refusal
from corpus.catalogue import get_variety
from corpus.community.audit import log_action
from corpus.community.members import add_member
from corpus.community.models import Consent, Role
from corpus.community.projects import get_or_create_project, get_project, split_list


class Command(AparsinCommand):
    help = "Add a person to a project. An existing account keeps its password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="their pseudonym")
        parser.add_argument("--project", required=True, metavar="SLUG")
        parser.add_argument("--role", required=True, choices=Role.values)
        for option, meaning in (("variety", "they speak and work on"), ("reads", "they read")):
            parser.add_argument(
                f"--{option}", action="append", default=[], metavar="CODE", help=f"one {meaning}"
            )
        parser.add_argument(
            "--consent",
            metavar="text,voice,name,models",
            help="what they agreed to on paper or aloud (text, for a new member)",
        )
        parser.add_argument("--new-password", action="store_true", help="for a locked-out account")
        parser.add_argument("--operator", action="store_true", help="may edit the catalogue")

    @transaction.atomic
    def run(self, options: dict[str, Any]) -> dict[str, Any]:
        slug, role = options["project"], options["role"]
        project = (
            get_or_create_project(slug=slug) if role == Role.COORDINATOR else get_project(slug)
        )
        user = find_user(options["name"])
        password = new_readable_code(groups=4) if not user or options["new_password"] else None
        if user is None:
            user = create_user(username=options["name"].strip(), password=str(password))
        elif not user.is_active:
            raise Refusal(f"{user} is an imported or assisted person, who cannot sign in.")
        elif password:
            user.set_password(password)
        user.is_operator |= options["operator"]
        user.save()

        consent = None if options["consent"] is None else split_list(options["consent"])
        if consent is None and not project.memberships.filter(user=user).exists():
            consent = [Consent.Scope.TEXT]
        varieties = [get_variety(code) for code in options["variety"]]
        member = add_member(
            project=project,
            user=user,
            role=role,
            varieties=varieties,
            native=varieties,
            reads=[get_variety(code) for code in options["reads"]],
            consent=consent,
        )
        log_action(project, gettext_noop("Set role and varieties"), about=member, detail=role)
        return {"username": user.username, "password": password, "token": issue_token(user=user)}

    def describe(self, result: dict[str, Any]) -> str:
        shown = result | {"password": result["password"] or "(unchanged)"}
        return "Pseudonym: {username}\nPassword:  {password}\nAPI token: {token}".format(**shown)
