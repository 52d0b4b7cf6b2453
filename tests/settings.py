"""The product's settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="aparsin-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["APARSIN_DATA_DIR"] = _folder
# Tests run jobs themselves. Those that want Celery take the broker from TEST_REDIS_URL.
os.environ.pop("REDIS_URL", None)

from aparsin.settings import *  # noqa: E402, F403
from aparsin.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, since an in-memory database locks differently.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
