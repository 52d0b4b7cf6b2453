from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext_noop

from annotation.campaigns.opening import open_campaign
from annotation.kinds import all_kinds
from aparsin.commands import AparsinCommand
from corpus.catalogue import get_variety, with_dialects
from corpus.community.audit import log_action
from corpus.community.projects import get_project

OPTIONS = {name: label for kind in all_kinds().values() for name, label in kind.options.items()}


class Command(AparsinCommand):
    help = "Open a campaign: one kind of work on one variety's texts."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--project", required=True, metavar="SLUG")
        parser.add_argument("--variety", required=True, metavar="CODE")
        parser.add_argument("--task", required=True, choices=list(all_kinds()))
        parser.add_argument("--with-dialects", action="store_true", help="include its dialects")
        parser.add_argument(
            "--overlap", type=int, metavar="N", help="people per item (3 for sentiment, else 1)"
        )
        parser.add_argument("--guidelines", metavar="MARKDOWN", help="else the general ones")
        for name, label in OPTIONS.items():
            parser.add_argument(f"--{name.replace('_', '-')}", action="store_true", help=str(label))

    def run(self, options: dict[str, Any]) -> dict[str, Any]:
        campaign = open_campaign(
            project=get_project(options["project"]),
            kind=options["task"],
            variety=get_variety(options["variety"]),
            overlap=options["overlap"],
            with_dialects=options["with_dialects"],
            options=[name for name in OPTIONS if options[name]],
            guidelines=options["guidelines"],
        )
        log_action(campaign.project, gettext_noop("Opened a campaign"), detail=campaign)
        dialects = with_dialects(campaign.variety_id)[1:]
        if not campaign.size and campaign.project.texts.filter(variety__in=dialects).exists():
            self.stderr.write("Its dialects have texts: --with-dialects takes those in.")
        return {"id": campaign.id, "items": campaign.size}

    def describe(self, result: dict[str, Any]) -> str:
        return "Campaign {id} is open with {items:,} items, at /annotate/{id}/".format(**result)
