"""A ZIP of one speaker's voice notes, each named by the id of its sentence."""

import hashlib
import re
import zlib
from collections import Counter
from pathlib import PurePosixPath
from typing import IO, Any
from uuid import uuid5
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils.translation import gettext as _

from annotation.models import Campaign
from annotation.queue.recording import Submission, record_answers
from aparsin.accounts.models import User
from aparsin.accounts.secrets import new_token
from aparsin.errors import Refusal
from aparsin.jobs.models import Job
from aparsin.jobs.queueing import enqueue
from aparsin.jobs.running import Progress
from aparsin.web.tags import number
from corpus.audio import faults
from corpus.audio.storing import keep_clip
from corpus.models import Recording

TASK = "voice-notes"
MAX_FILES = 1000
MAX_MEGABYTES = 200
UNREADABLE = (BadZipFile, EOFError, NotImplementedError, OSError, ValueError, zlib.error)
# The whole name, so that "2024-05-01 note.ogg" is no id. Any digits, and "41.ogg.opus" too.
NAMED_BY_ID = re.compile(r"\s*(\d{1,18})\s*(?:\.[A-Za-z][A-Za-z0-9]*|\.3gpp?)*")
DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def _name_of(entry: ZipInfo) -> str:
    return PurePosixPath(entry.filename.replace("\\", "/")).name


def _id_in(entry: ZipInfo) -> int | None:
    named = NAMED_BY_ID.fullmatch(DIRECTION_MARKS.sub("", _name_of(entry)))
    return int(named[1]) if named else None


def _open(file: IO[bytes]) -> tuple[ZipFile, list[ZipInfo]]:
    """The archive and its files, less those that a Mac or Windows slips in."""
    try:
        archive = ZipFile(file)
    except UNREADABLE:
        raise Refusal(_("This is not a ZIP file, or it is damaged.")) from None
    entries = [
        entry
        for entry in archive.infolist()
        if not entry.filename.endswith(("/", "\\"))
        and not _name_of(entry).startswith((".", "Thumbs.db", "desktop.ini"))
    ]
    if not entries:
        raise Refusal(_("This ZIP file is empty."))
    if len(entries) > MAX_FILES:
        raise Refusal(
            _("A ZIP may hold %(most)s files. Send them in parts.") % {"most": number(MAX_FILES)}
        )
    # zipfile reads no more of an entry than the size that it claims.
    if sum(entry.file_size for entry in entries) > MAX_MEGABYTES * 2**20:
        raise _too_large()
    return archive, entries


def _too_large() -> Refusal:
    message = _("A ZIP may hold %(most)s MB once unpacked. Send the files in parts.")
    return Refusal(message % {"most": number(MAX_MEGABYTES)})


def start_archive(*, user: User, campaign: Campaign, file: File) -> Job:
    if file.size > MAX_MEGABYTES * 2**20:
        raise _too_large()
    _open(file)
    for failed in Job.objects.filter(task=TASK, state=Job.State.FAILED):
        default_storage.delete(failed.arguments["upload"])  # its worker died before it could
    upload = default_storage.save(f"uploads/{new_token(24)}", file)
    arguments = {"campaign_id": campaign.id, "user_id": user.id, "upload": upload}
    return enqueue(TASK, arguments, started_by=user)


def archive_job(
    *, progress: Progress, campaign_id: int, user_id: int, upload: str
) -> list[dict[str, Any]]:
    """For each file, its name and what became of it. A bad one does not hold up the others."""
    campaign, user = Campaign.objects.get(id=campaign_id), User.objects.get(id=user_id)
    results = []
    try:
        with default_storage.open(upload) as file:
            archive, entries = _open(file)
            ids = Counter(map(_id_in, entries))
            for done, entry in enumerate(entries):
                progress(_("Preparing the voice notes"), done, len(entries))
                try:
                    item = _item_for(entry, campaign, ids)
                    status, reason = _take_in(user, item, _unpack(archive, entry)), ""
                except Refusal as refusal:
                    status, reason = "rejected", str(refusal)
                results.append({"name": _name_of(entry)[:200], "status": status, "reason": reason})
    finally:
        default_storage.delete(upload)
    return results


def _item_for(entry: ZipInfo, campaign: Campaign, ids: Counter[int | None]) -> int:
    item = _id_in(entry)
    if item is None:
        raise Refusal(_("Its name is not a sentence's id, as in 41.ogg."))
    if ids[item] > 1:
        raise Refusal(_("Several files have this id. Send only the one that you mean."))
    if not campaign.items.filter(id=item).exists():
        raise Refusal(_("No sentence of this campaign has this id."))
    return item


def _unpack(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.file_size > faults.MAX_BYTES:
        raise Refusal(faults.explain("too large"))
    # Other methods unpack a whole block at once, however large it turns out.
    if entry.flag_bits & 1 or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refusal(_("It is packed with a password or in an unusual way. Make a plain ZIP."))
    try:
        with archive.open(entry) as packed:
            return packed.read(entry.file_size + 1)
    except UNREADABLE:
        raise Refusal(_("This part of the ZIP file is damaged.")) from None


def _take_in(user: User, item: int, content: bytes) -> str:
    from corpus.audio.converting import make_clip  # keeps PyAV out of the server's process

    try:
        clip = make_clip(content)
    except faults.Unusable as unusable:
        raise Refusal(faults.explain(unusable.fault)) from None
    # The same file for the same sentence is the same answer, so a second upload is harmless.
    uuid = uuid5(user.public_id, f"{item} {hashlib.sha256(content).hexdigest()}")
    take = Submission(id=uuid, item=item, value={}, file=ContentFile(content, name="take"))
    [receipt] = record_answers(user=user, submissions=[take])
    if receipt.reason:
        raise Refusal(receipt.reason)
    if receipt.status == "stored":
        keep_clip(recording=Recording.objects.get(answer_uuid=uuid), clip=clip)
    return receipt.status
