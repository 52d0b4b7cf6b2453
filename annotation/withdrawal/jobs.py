from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.agreement.jobs import agreement_job
from annotation.overview.jobs import overview_job
from annotation.queue.settling import settle_project
from annotation.releases.files import discard_files
from annotation.withdrawal.models import Withdrawal
from annotation.withdrawal.person import erase_person, erase_voice_notes
from annotation.withdrawal.scrubbing import scrub_store
from annotation.withdrawal.work import erase_work, samples_touched
from aparsin.accounts.models import User
from aparsin.bulk import batches, taking_turns
from aparsin.jobs.running import Progress
from corpus.community.models import Project

SAMPLES_PER_TURN = 100


def withdrawal_job(*, progress: Progress, withdrawal_id: str) -> None:
    withdrawal = Withdrawal.objects.select_related("project", "user").get(id=withdrawal_id)
    if withdrawal.finished:
        return  # what they have made since is not part of it
    project, user = withdrawal.project, withdrawal.user
    for release in project.releases.filter(folder=""):  # taken down, or left half made
        discard_files(release)
    if withdrawal.scope != Withdrawal.Scope.NAME:
        if user:
            _erase(user, project, withdrawal.scope == Withdrawal.Scope.VOICE, progress)
        settle_project(project_id=project.id, progress=progress)
        agreement_job(progress=progress, project_id=project.id)
        overview_job(progress=progress, project_id=project.id)
    progress(_("Cleaning the database"), 0, 1)
    scrub_store()
    withdrawal.finished = timezone.now()
    withdrawal.save(update_fields=["finished"])


def _erase(user: User, project: Project, voice_only: bool, progress: Progress) -> None:
    erase_voice_notes(user=user, project=project)
    # Looked up again afterwards, for a request of theirs that was under way when they withdrew.
    while samples := samples_touched(user, project.id, voice_only=voice_only):
        for turn, batch in enumerate(taking_turns(batches(samples, SAMPLES_PER_TURN))):
            progress(_("Erasing"), turn * SAMPLES_PER_TURN, len(samples))
            erase_work(user=user, project_id=project.id, sample_ids=batch, voice_only=voice_only)
    if not voice_only:
        erase_person(user=user, project=project)
