"""A release's files: drafted aside, moved into the storage whole, and read from there."""

import hashlib
import json
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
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


def discard_files(release: Release) -> None:
    """Those of every attempt but the one that became the release, if it has one."""
    with suppress(FileNotFoundError):
        for attempt in default_storage.listdir(_home(release))[0]:
            if (folder := f"{_home(release)}/{attempt}") != release.folder:
                _discard(folder)


@contextmanager
def storing(release: Release, draft: Draft) -> Iterator[str]:
    """Put the draft into a folder of its own, which goes again if anything fails."""
    folder = f"{_home(release)}/{uuid4().hex}"
    try:
        for path, file in draft.files.items():
            default_storage.save(f"{folder}/{path}", file)
        yield folder
    except BaseException:
        _discard(folder)
        raise


def paths_of(release: Release) -> list[str]:
    return sorted([MANIFEST, *release.manifest["files"]]) if release.manifest else []


def open_file(release: Release, path: str) -> File:
    return default_storage.open(f"{release.folder}/{path}")


def size_of(release: Release, path: str) -> int:
    return default_storage.size(f"{release.folder}/{path}")
