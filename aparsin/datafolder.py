"""The folder that holds the SQLite file, the secret key and stored files."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks


@contextmanager
def exclusively(folder: Path) -> Iterator[None]:
    """Keep other processes out while this one sets the folder up."""
    with (folder / "setup.lock").open("a") as lock:
        locks.lock(lock, locks.LOCK_EX)
        yield


def open_folder(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "setup.lock").touch()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be used: {error.strerror}. Set APARSIN_DATA_DIR."
        ) from error
    return folder.resolve()


def stored_secret_key(folder: Path) -> str:
    file = folder / "secret_key"
    if not file.exists():
        with exclusively(folder):
            if not file.exists():
                draft = file.with_suffix(".new")
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(50))
                draft.rename(file)
    return file.read_text().strip()
