"""What some tests need besides Python. They skip without it, and in CI that is a failure."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


def missing(reason):
    if os.environ.get("CI"):
        pytest.fail(f"CI may not skip this: {reason}")
    pytest.skip(reason)


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome")
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    return found or missing("Chromium is not on PATH, and CHROMIUM does not name it")


def espeak_path():
    return shutil.which("espeak-ng") or missing("espeak-ng, which speaks for tests, is not on PATH")


def gettext():
    return shutil.which("xgettext") or missing("GNU gettext is not installed")


def redis_url():
    return os.environ.get("TEST_REDIS_URL") or missing("TEST_REDIS_URL names no Redis server")


def public_data():
    """The folder of public corpora, which are not ours to ship. docs/developing.md lists them."""
    named = os.environ.get("APARSIN_TEST_DATA")
    beside = (path.parent for path in sorted(ROOT.parent.glob("*/data/parme")))
    folder = Path(named) if named else next(beside, None)
    if folder is None or not folder.is_dir():
        pytest.skip("the public corpora are absent; APARSIN_TEST_DATA names their folder")
    return folder
