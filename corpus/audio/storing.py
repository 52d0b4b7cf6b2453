"""Takes and clips on the disk. A file is there, whole, before the row that names it commits."""

import hashlib
import os
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TYPE_CHECKING
from uuid import UUID

from django.conf import settings
from django.core.files import File

from corpus.models import Recording

if TYPE_CHECKING:
    from corpus.audio.converting import Clip


def read_stored(name: str) -> bytes:
    return Path(settings.MEDIA_ROOT, name).read_bytes()


def _write_durably(name: str, content: bytes) -> None:
    path = Path(settings.MEDIA_ROOT, name)
    new_folders = [folder for folder in path.parents if not folder.exists()]
    path.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)
    if os.name == "posix":  # elsewhere a folder cannot be synced
        for entry in (path, *new_folders):
            folder = os.open(entry.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def keep_take(*, text_id: int, speaker_id: int, answer_uuid: UUID, file: File) -> Recording:
    content = b"".join(file.chunks())
    digest = hashlib.sha256(content).hexdigest()
    # The same name on every try, so that a transaction that is rolled back leaves no second copy.
    name = f"audio/originals/{answer_uuid}-{digest[:16]}"
    _write_durably(name, content)
    return Recording.objects.create(
        text_id=text_id,
        speaker_id=speaker_id,
        answer_uuid=answer_uuid,
        original=name,
        sha256=digest,
    )


def _clip_name(recording: Recording) -> str:
    return f"audio/clips/{recording.answer_uuid}.mp3"


def delete_files(recording: Recording) -> None:
    for name in (recording.original, _clip_name(recording)):
        Path(settings.MEDIA_ROOT, name).unlink(missing_ok=True)


def keep_clip(*, recording: Recording, clip: "Clip") -> None:
    name = _clip_name(recording)
    _write_durably(name, clip.mp3)
    Recording.objects.filter(id=recording.id, standing=Recording.Standing.WAITING).update(
        standing=Recording.Standing.UNJUDGED,
        playable=name,
        container=clip.container,
        seconds=clip.seconds,
        size=len(clip.mp3),
    )
    if not Recording.objects.filter(id=recording.id).exists():
        delete_files(recording)  # it was withdrawn while the clip was being made
