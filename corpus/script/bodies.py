"""What may be stored as a text."""

import hashlib
import re

MAX_LENGTH = 10_000
# PostgreSQL refuses NUL, and half a surrogate pair has no UTF-8 form.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def digest_of(body: str) -> int:
    """Stands in for the body in unique indexes, where a long text would not fit."""
    return int.from_bytes(hashlib.blake2b(body.encode(), digest_size=8).digest(), signed=True)
