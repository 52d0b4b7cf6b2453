"""Erasing who someone was, once their work is gone."""

from django.core.files.storage import default_storage
from django.db import transaction

from annotation.audio.archives import TASK as VOICE_NOTES
from annotation.models import Answer, Cursor, Decision
from annotation.offline.models import OutboxKey
from aparsin.accounts.models import User
from aparsin.accounts.users import create_user, erase_account, nameless
from aparsin.jobs.models import Job
from corpus.community.models import Consent, Project
from corpus.models import OrthographyVersion
from corpus.orthographies.models import CheckReport


def erase_voice_notes(*, user: User, project: Project) -> None:
    """ZIP files that still wait for their job, and the jobs, whose results name the files."""
    campaigns = set(project.campaigns.values_list("id", flat=True))
    for job in Job.objects.filter(task=VOICE_NOTES, started_by=user):
        if job.arguments["campaign_id"] in campaigns:
            default_storage.delete(job.arguments["upload"])
            job.delete()


@transaction.atomic
def erase_person(*, user: User, project: Project) -> None:
    # Locked, since they may be leaving their only other project at the same time.
    user = User.objects.select_for_update(no_key=True).get(id=user.id)
    _unsign(user, project)
    Cursor.objects.filter(user=user, campaign__project=project).delete()
    project.invites.filter(created_by=user).delete()
    for member in user.memberships.filter(project=project):
        project.actions.filter(about=member).update(about=None, detail="")
        Job.objects.filter(id__in=CheckReport.objects.filter(member=member).values("job")).delete()
        member.delete()  # with their consents, languages and dictionary
    project.withdrawals.filter(user=user).update(user=None)
    if not user.memberships.exists():
        OutboxKey.objects.filter(user=user).delete()
        Job.objects.filter(started_by=user).update(started_by=None)
        erase_account(user=user)


def _unsign(user: User, project: Project) -> None:
    """What they did as a lead is the project's record. It stays, under no one's name."""
    no_one = create_user(username=nameless(), password=None)
    project.actions.filter(by=user).update(by=no_one)
    Decision.objects.filter(by=user, item__campaign__project=project).update(by=no_one, note="")
    Answer.objects.filter(helper=user, item__campaign__project=project).update(helper=no_one)
    Consent.objects.filter(heard_by=user, membership__project=project).update(heard_by=no_one)
    OrthographyVersion.objects.filter(by=user, orthography__project=project).update(by=no_one)
    for started in (project.imports, project.releases):
        Job.objects.filter(started_by=user, id__in=started.values("job")).update(started_by=None)
    project.imports.filter(started_by=user).update(started_by=no_one)
