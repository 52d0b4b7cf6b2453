"""Handing a release's files out: one by one, as a ZIP, or into a folder."""

import io
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from django.http import FileResponse, Http404, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from annotation.releases.files import ANSWERS, CARD, MANIFEST, TEXTS, open_file, paths_of
from annotation.releases.models import Release
from aparsin.errors import Refusal
from corpus.community.models import Project

CONTENT_TYPES = {
    ".json": "application/json",
    ".jsonl": "application/x-ndjson",
    ".md": "text/markdown; charset=utf-8",
}


def find_release(project: Project, name: str) -> Release:
    try:
        return project.releases.select_related("job").get(name=name)
    except Release.DoesNotExist:
        raise Http404(_("This project has no release of this name.")) from None


def _require_frozen(release: Release) -> None:
    if not release.is_frozen:
        raise Http404(_("This release is not finished, so it has no files."))


def file_response(release: Release, path: str) -> FileResponse:
    _require_frozen(release)
    # Only what the manifest lists, so that no path can lead anywhere else.
    if path not in paths_of(release):
        raise Http404(_("This release has no such file."))
    return FileResponse(
        open_file(release, path),
        as_attachment=True,
        filename=path,
        content_type=CONTENT_TYPES[PurePosixPath(path).suffix],
    )


class _Pipe(io.RawIOBase):
    """Holds what zipfile writes only until the response takes it."""

    def __init__(self) -> None:
        self.parts: list[bytes] = []

    def write(self, part: Any) -> int:
        self.parts.append(bytes(part))
        return len(part)

    def drain(self) -> bytes:
        parts, self.parts = self.parts, []
        return b"".join(parts)


def _zipped(release: Release, folder: str) -> Iterator[bytes]:
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w") as archive:
        for path in paths_of(release):
            entry = zipfile.ZipInfo(f"{folder}/{path}", release.created.timetuple()[:6])
            entry.compress_type, entry.external_attr = zipfile.ZIP_DEFLATED, 0o100644 << 16
            with open_file(release, path) as file:
                entry.file_size = file.size  # tells zipfile whether it needs ZIP64
                with archive.open(entry, "w") as member:
                    for chunk in file.chunks():
                        member.write(chunk)
                        yield pipe.drain()
    yield pipe.drain()


def zip_response(release: Release) -> StreamingHttpResponse:
    _require_frozen(release)
    folder = f"{release.project.slug}-{release.name}"
    return StreamingHttpResponse(
        _zipped(release, folder),
        content_type="application/zip",
        headers={"Content-Disposition": content_disposition_header(True, f"{folder}.zip")},
    )


def prepare_folder(folder: Path) -> None:
    """Refuse a folder that cannot take the files before the release uses its name up."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Refusal(
            _("The folder %(folder)s cannot be used: %(cause)s.")
            % {"folder": folder, "cause": error.strerror}
        ) from error
    for path in (CARD, MANIFEST, TEXTS, ANSWERS):
        if (folder / path).exists():
            raise Refusal(
                _("%(file)s would be overwritten. Choose another folder.") % {"file": folder / path}
            )


def copy_release(*, release: Release, folder: Path) -> None:
    try:
        for path in paths_of(release):
            with open_file(release, path) as file, (folder / path).open("xb") as copy:
                shutil.copyfileobj(file, copy)
    except OSError as error:
        raise Refusal(
            _("The release is made, but copying it to %(folder)s failed: %(cause)s.")
            % {"folder": folder, "cause": error.strerror}
        ) from error
