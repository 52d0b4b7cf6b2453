import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files.storage import FileSystemStorage


@cache
def static_content(name: str) -> bytes:
    found = finders.find(name)
    return Path(found).read_bytes() if found and Path(found).is_file() else b""


@cache
def static_version(name: str) -> str:
    return hashlib.sha256(static_content(name)).hexdigest()[:8]


class VersionedStaticFiles(FileSystemStorage):
    """Addresses that change with a file's content, with no collectstatic step."""

    def url(self, name: str | None) -> str:
        assert name is not None
        return f"{settings.STATIC_URL}{name}?v={static_version(name)}"
