"""Files that wait in storage between the upload page and the job that reads them."""

from dataclasses import asdict

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction

from annotation.importing.models import Import
from annotation.importing.options import Options
from aparsin.accounts.secrets import new_token
from aparsin.jobs.models import Job
from aparsin.jobs.queueing import enqueue
from corpus.community.models import Membership


def start_import(*, member: Membership, files: list[File], options: Options) -> Import:
    _discard_abandoned()
    # Stored before the transaction, so that copying them holds no lock.
    uploads = [default_storage.save(f"uploads/{new_token(24)}", file) for file in files]
    with transaction.atomic():
        entry = Import.objects.create(
            project=member.project,
            started_by=member.user,
            file_names=[file.name for file in files],
            uploads=uploads,
            options=asdict(options),
        )
        entry.job = enqueue("import", {"import_id": entry.id}, started_by=member.user)
        entry.save(update_fields=["job"])
    return entry


def discard_uploads(entry: Import) -> None:
    for name in entry.uploads:
        default_storage.delete(name)
    entry.uploads = []
    entry.save(update_fields=["uploads"])


def _discard_abandoned() -> None:
    """Those of jobs that were given up, because their worker died each time."""
    for entry in Import.objects.filter(job__state=Job.State.FAILED).exclude(uploads=[]):
        discard_uploads(entry)
