from contextlib import ExitStack
from typing import Any

from django.core.files.storage import default_storage

from annotation.importing.models import Import
from annotation.importing.options import Options
from annotation.importing.running import import_files
from annotation.importing.uploads import discard_uploads
from aparsin.jobs.running import Progress


def import_job(*, progress: Progress, import_id: int) -> dict[str, Any]:
    entry = Import.objects.select_related("project").get(id=import_id)
    try:
        if entry.summary:  # the worker died between the last row and its report
            return entry.summary
        with ExitStack() as stack:
            files = [stack.enter_context(default_storage.open(name)) for name in entry.uploads]
            return import_files(
                slug=entry.project.slug,
                files=list(zip(entry.file_names, files, strict=True)),
                options=Options(**entry.options),
                entry=entry,
                progress=progress,
            )
    finally:
        discard_uploads(entry)
