from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from annotation.campaigns.progress import own_progress
from annotation.home.next_step import contribution, next_work
from annotation.models import Campaign
from annotation.releases.models import Release
from annotation.releases.takedown import successor_name, without_successor
from annotation.withdrawal.models import Withdrawal
from annotation.withdrawal.voice import has_withdrawn_voice
from annotation.workbench.access import open_campaigns_for
from annotation.writing.feedback import count_returned
from aparsin.web.requests import SignedInRequest
from corpus.community.access import may_start_projects
from corpus.models import Text


def home(request: SignedInRequest) -> HttpResponse:
    user = request.user
    members = list(
        user.memberships.select_related("project").prefetch_related("varieties").order_by("id")
    )
    paused = {member.project_id for member in members if member.paused}
    coordinated = [member.project_id for member in members if member.coordinates]

    def is_offered(campaign: Campaign) -> bool:
        return campaign.project_id not in paused and not (
            campaign.kind == "recording" and has_withdrawn_voice(user, campaign.project_id)
        )

    work = own_progress(user, list(filter(is_offered, open_campaigns_for(user))))
    upcoming, given = next_work(user, work), contribution(user)
    brought = user.texts.filter(role=Text.Role.ORIGINAL, replaces=None)
    for project, count in brought.values_list("project").annotate(Count("id")):
        given[project].append((_("Sentences of your own"), count))
    taken_down = without_successor(Release.objects.filter(project__in=coordinated))
    context = {
        "upcoming": upcoming,
        "projects": [
            (
                member,
                given[member.project_id],
                [
                    r
                    for r in work
                    if r.campaign.project_id == member.project_id and r is not upcoming
                ],
            )
            for member in members
        ],
        "returned": count_returned(user),
        "to_follow": [(release, successor_name(release)) for release in taken_down],
        "unfinished": Withdrawal.objects.filter(project__in=coordinated, finished=None),
        "may_start_projects": may_start_projects(user),
    }
    return render(request, "home/home.html", context)
