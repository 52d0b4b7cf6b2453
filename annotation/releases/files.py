"""A release's files: drafted aside, moved into the storage whole, and read from there."""

import hashlib
import json
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage

from annotation.releases.models import Release
from aparsin.bulk import batches

MANIFEST, CARD, TEXTS, ANSWERS = "manifest.json", "README.md", "texts.jsonl", "answers.jsonl"
LINES_PER_WRITE = 1000
# JSON escapes the other characters that some readers take for the end of a line.
LINE_BREAKS = "\x85\u2028\u2029"

to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


class Draft:
    """Files in the making. They have no names on disk, so a killed job leaves none behind."""

    def __init__(self) -> None:
        self.files: dict[str, File] = {}
        self.listing: dict[str, dict[str, Any]] = {}

    def write(self, path: str, parts: Iterable[str]) -> None:
        # Not in the system's temporary folder, which may be memory.
        file = self.files[path] = File(tempfile.TemporaryFile(dir=settings.DATA_DIR))  # noqa: SIM115
        digest = hashlib.sha256()
        for part in parts:
            digest.update(content := part.encode())
            file.write(content)
        self.listing[path] = {"sha256": digest.hexdigest(), "bytes": file.tell()}

    def write_json_lines(self, path: str, lines: Iterable[str]) -> None:
        def joined(batch: list[str]) -> str:
            part = "\n".join(batch)
            for character in LINE_BREAKS:
                part = part.replace(character, f"\\u{ord(character):04x}")
            return part + "\n"

        self.write(path, map(joined, batches(lines, LINES_PER_WRITE)))

    def close(self) -> None:
        for file in self.files.values():
            file.close()


def _home(release: Release) -> str:
    return f"releases/{release.id}"


def _discard(folder: str) -> None:
    with suppress(FileNotFoundError):
        for path in default_storage.listdir(folder)[1]:
            default_storage.delete(f"{folder}/{path}")
        default_storage.delete(folder)


def store_draft(*, release: Release, draft: Draft, manifest: dict[str, Any]) -> None:
    """Each attempt has a folder of its own, and the first that is whole becomes the release."""
    folder = f"{_home(release)}/{uuid4().hex}"
    try:
        for path, file in draft.files.items():
            default_storage.save(f"{folder}/{path}", file)
    except BaseException:
        _discard(folder)
        raise
    Release.objects.filter(id=release.id, folder="").update(folder=folder, manifest=manifest)
    release.refresh_from_db()
    for attempt in default_storage.listdir(_home(release))[0]:
        if (other := f"{_home(release)}/{attempt}") != release.folder:
            _discard(other)


def paths_of(release: Release) -> list[str]:
    return sorted([MANIFEST, *release.manifest["files"]]) if release.manifest else []


def open_file(release: Release, path: str) -> File:
    return default_storage.open(f"{release.folder}/{path}")


def size_of(release: Release, path: str) -> int:
    return default_storage.size(f"{release.folder}/{path}")
