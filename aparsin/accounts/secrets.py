"""Secrets that we hand out once and keep only as a digest: tokens, invites, recovery codes."""

import hashlib
import unicodedata

from django.utils.crypto import get_random_string

# Without the characters that are mistaken for each other on paper.
READABLE = "abcdefghjkmnpqrstuvwxyz23456789"


def new_token(length: int = 40) -> str:
    return get_random_string(length, READABLE)


def new_readable_code(groups: int) -> str:
    return "-".join(new_token(4) for _ in range(groups))


def digest(secret: str) -> str:
    """The same however the secret is typed: in capitals, with spaces, in Persian digits."""
    plain = "".join(str(unicodedata.digit(c, c)) for c in secret.lower() if c.isalnum())
    return hashlib.sha256(plain.encode()).hexdigest()
