import json
from contextlib import closing
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from annotation.queue.settling import settle_project
from annotation.releases.answers import ReleasedAnswers
from annotation.releases.card import write_card
from annotation.releases.files import ANSWERS, CARD, MANIFEST, TEXTS, Draft, discard_files, storing
from annotation.releases.manifest import describe_release
from annotation.releases.models import Release
from annotation.releases.moment import one_moment
from annotation.releases.people import People, people_in
from annotation.releases.takedown import lock_releases
from annotation.releases.texts import ReleasedTexts
from aparsin.errors import Refusal
from aparsin.jobs.running import Progress
from corpus.community.models import Project


def release_job(*, progress: Progress, project_id: int, name: str) -> dict[str, Any]:
    release = Release.objects.get(project=project_id, name=name)
    if not release.is_frozen and not release.withdrawn:
        done = release.project.withdrawals.exclude(finished=None)
        heeded = list(done.values_list("id", flat=True))
        _refuse_other_withdrawals(release, heeded)
        settle_project(project_id=project_id, progress=progress)
        try:
            with closing(Draft()) as draft:
                manifest, people = _write_files(release, draft, progress)
                progress(_("Storing the files"), 1, 1)
                with storing(release, draft) as folder:
                    _freeze(release, folder, manifest, people, heeded)
                release.refresh_from_db()
                discard_files(release)
        except OSError as error:
            raise Refusal(
                _("The server could not store the release: %(cause)s.")
                % {"cause": error.strerror or error}
            ) from error
    return {"name": name}


def _refuse_other_withdrawals(release: Release, heeded: list[UUID]) -> None:
    if release.project.withdrawals.exclude(id__in=heeded).exists():
        raise Refusal(_("Someone is withdrawing. Try again once that has finished."))


@transaction.atomic
def _freeze(
    release: Release, folder: str, manifest: dict[str, Any], people: People, heeded: list[UUID]
) -> None:
    """The first attempt that is whole becomes the release."""
    lock_releases(release.project_id)
    _refuse_other_withdrawals(release, heeded)
    if Release.objects.filter(id=release.id, folder="").update(folder=folder, manifest=manifest):
        release.holds.set(people.held)
        release.credits.set(people.credited)


def _write_files(
    release: Release, draft: Draft, progress: Progress
) -> tuple[dict[str, Any], People]:
    with one_moment():
        texts = ReleasedTexts(Project.objects.get(id=release.project_id))
        draft.write_json_lines(TEXTS, texts.lines(progress))
        answers = ReleasedAnswers(texts)
        draft.write_json_lines(ANSWERS, answers.lines(progress))
        manifest = describe_release(release, texts, answers)
        people = people_in(texts, answers)
        # The files do not depend on the language of whoever asked for them.
        with translation.override("en"):
            draft.write(CARD, [write_card(manifest, texts)])
    manifest["files"] = dict(draft.listing)
    draft.write(MANIFEST, [json.dumps(manifest, ensure_ascii=False, indent=2), "\n"])
    return manifest, people
