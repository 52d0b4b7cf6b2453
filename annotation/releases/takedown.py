"""Taking a release down when someone in it withdraws, and what follows it."""

from itertools import count

from django.db.models import QuerySet
from django.utils import timezone

from annotation.releases.models import MAX_NAME_LENGTH, Release
from aparsin.jobs.models import Job
from corpus.community.models import Project


def lock_releases(project_id: int) -> None:
    """So that a release is either whole before a withdrawal, or sees that one has come."""
    Project.objects.select_for_update(no_key=True).get(id=project_id)


def take_down(releases: QuerySet[Release]) -> None:
    """Nothing of them is handed out from now on. The withdrawal's job deletes their files."""
    for release in list(releases):
        release.withdrawn, release.manifest, release.folder = timezone.now(), None, ""
        release.save(update_fields=["withdrawn", "manifest", "folder"])
        release.holds.clear()
        release.credits.clear()


def successor_name(release: Release) -> str:
    """A free name for the corrected release: v1.0-r2 after v1.0, and v1.0-r3 after that."""
    stem, mark, number = release.name.rpartition("-r")
    stem = stem if mark and number.isdecimal() else release.name
    stem = stem[: MAX_NAME_LENGTH - 6].rstrip("._-")
    taken = set(release.project.releases.values_list("name", flat=True))
    return next(name for n in count(2) if (name := f"{stem}-r{n}") not in taken)


def without_successor(releases: QuerySet[Release]) -> list[Release]:
    """Of each project, the latest release that was taken down, unless one has been made since."""
    rows = list(releases.select_related("project", "job").defer("manifest").order_by("created"))
    latest = {release.project_id: release for release in rows if release.withdrawn}
    return [
        down
        for down in latest.values()
        if not any(
            other.project_id == down.project_id
            and other.created > (down.withdrawn or down.created)
            and other.job.state != Job.State.FAILED
            for other in rows
        )
    ]
