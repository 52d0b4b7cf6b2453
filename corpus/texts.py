"""Rules that hold for every text, however it comes in or goes out."""

from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from aparsin.errors import Refusal
from aparsin.web.tags import digits
from corpus.models import Sample, Text
from corpus.script.bodies import MAX_LENGTH, UNSTORABLE, digest_of
from corpus.script.folding import fold


def in_use(prefix: str = "") -> Q:
    """Texts that later steps, figures and releases count: neither replaced nor rejected."""
    standings = [Text.Standing.UNJUDGED, Text.Standing.ACCEPTED]
    return Q(**{f"{prefix}current": True, f"{prefix}standing__in": standings})


def clean_body(typed: str) -> str:
    """What was typed, less outer white space. Nothing else is ever changed."""
    body = typed.strip()
    if len(body) > MAX_LENGTH:
        raise Refusal(
            _("The text has %(length)s characters, and the limit is %(limit)s.")
            % {"length": digits(len(body)), "limit": digits(MAX_LENGTH)}
        )
    if found := UNSTORABLE.search(body):
        raise Refusal(
            _("The text holds the character %(code)s, which cannot be stored.")
            % {"code": f"U+{ord(found.group()):04X}"}
        )
    return body


def add_text(*, sample: Sample, variety_id: str, role: str, body: str, **fields: Any) -> Text:
    """Store a text, or return the one with the same words that the sample already has."""
    body = clean_body(body)
    text, _created = Text.objects.get_or_create(
        sample=sample,
        variety_id=variety_id,
        role=role,
        digest=digest_of(body),
        current=True,
        defaults={"project_id": sample.project_id, "body": body, "folded": fold(body), **fields},
    )
    return text
