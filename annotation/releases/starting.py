import re

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from annotation.releases.models import MAX_NAME_LENGTH, Release
from aparsin.accounts.models import User
from aparsin.errors import Refusal
from aparsin.jobs.models import Job
from aparsin.jobs.queueing import enqueue
from aparsin.web.tags import digits
from corpus.community.audit import log_action
from corpus.community.models import Project

# A name goes into addresses, headers and the folder that its ZIP unpacks to.
SAFE_NAME = re.compile(r"[A-Za-z0-9]+([._-]+[A-Za-z0-9]+)*")


def check_name(name: str) -> None:
    if len(name) > MAX_NAME_LENGTH or ".." in name or not SAFE_NAME.fullmatch(name):
        raise Refusal(
            _(
                "A release's name has up to %(limit)s Latin letters and digits, with single dots, "
                "hyphens or underscores between them, as in v1.0."
            )
            % {"limit": digits(MAX_NAME_LENGTH)}
        )


def _has_stopped(job: Job) -> bool:
    # Without a server, nothing sweeps up after a command that was killed.
    abandoned = job.lease_until is not None and job.lease_until < timezone.now()
    return job.state == Job.State.FAILED or (job.state == Job.State.RUNNING and abandoned)


@transaction.atomic
def start_release(
    *, project: Project, name: str, started_by: User | None = None, delay: float = 0
) -> Release:
    """Queue the job that makes a release. Only a failed one gives its name up for another try."""
    check_name(name)
    under_way = Refusal(_("The release “%(name)s” is being made already.") % {"name": name})
    release = project.releases.select_for_update().filter(name=name).first()
    if release and release.withdrawn:
        raise Refusal(
            _("The release “%(name)s” was taken down, and its name stays taken. Choose another.")
            % {"name": name}
        )
    if release and release.is_frozen:
        raise Refusal(
            _("There is a release “%(name)s” already, and it never changes. Choose another name.")
            % {"name": name}
        )
    if release and not _has_stopped(release.job):
        raise under_way

    release = release or Release(project=project, name=name)
    arguments = {"project_id": project.id, "name": name}
    release.job = enqueue("release", arguments, started_by=started_by, delay=delay)
    release.created = timezone.now()
    try:
        release.save()
    except IntegrityError:
        raise under_way from None  # someone else asked in the same instant
    log_action(project, gettext_noop("Started a release"), by=started_by, detail=name)
    return release
