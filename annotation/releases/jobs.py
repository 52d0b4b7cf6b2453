import json
from contextlib import closing
from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _

from annotation.queue.settling import settle_project
from annotation.releases.answers import ReleasedAnswers
from annotation.releases.card import write_card
from annotation.releases.files import ANSWERS, CARD, MANIFEST, TEXTS, Draft, store_draft
from annotation.releases.manifest import describe_release
from annotation.releases.models import Release
from annotation.releases.moment import one_moment
from annotation.releases.texts import ReleasedTexts
from aparsin.errors import Refusal
from aparsin.jobs.running import Progress
from corpus.community.models import Project


def release_job(*, progress: Progress, project_id: int, name: str) -> dict[str, Any]:
    release = Release.objects.get(project=project_id, name=name)
    if not release.is_frozen:
        settle_project(project_id=project_id, progress=progress)
        try:
            with closing(Draft()) as draft:
                manifest = _write_files(release, draft, progress)
                progress(_("Storing the files"), 1, 1)
                store_draft(release=release, draft=draft, manifest=manifest)
        except OSError as error:
            raise Refusal(
                _("The server could not store the release: %(cause)s.")
                % {"cause": error.strerror or error}
            ) from error
    return {"name": name}


def _write_files(release: Release, draft: Draft, progress: Progress) -> dict[str, Any]:
    with one_moment():
        texts = ReleasedTexts(Project.objects.get(id=release.project_id))
        draft.write_json_lines(TEXTS, texts.lines(progress))
        answers = ReleasedAnswers(texts)
        draft.write_json_lines(ANSWERS, answers.lines(progress))
        manifest = describe_release(release, texts, answers)
        # The files do not depend on the language of whoever asked for them.
        with translation.override("en"):
            draft.write(CARD, [write_card(manifest, texts)])
    manifest["files"] = dict(draft.listing)
    draft.write(MANIFEST, [json.dumps(manifest, ensure_ascii=False, indent=2), "\n"])
    return manifest
