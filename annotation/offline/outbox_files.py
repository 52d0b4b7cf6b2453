"""An outbox that was saved as a file. docs/offline.md gives the format."""

import json
from base64 import b64decode
from collections import Counter
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.core.files import File
from django.core.files.base import ContentFile
from django.utils.translation import gettext as _

from annotation.offline.models import OutboxKey
from annotation.workbench.receiving import receive_answers
from aparsin.accounts.models import User
from aparsin.bulk import batches, taking_turns
from aparsin.errors import Refusal
from aparsin.web.tags import digits
from corpus.community.access import may_deliver_for

FORMAT, VERSION = "aparsin-outbox", 1
MAX_MB = 200
ANSWERS_PER_TURN = 100
# What any part of a file that is not as we wrote it can raise.
MALFORMED = (ValueError, TypeError, KeyError, AttributeError, RecursionError)


@dataclass
class Delivery:
    statuses: Counter[str] = field(default_factory=Counter)
    reasons: Counter[str] = field(default_factory=Counter)


def deliver_outbox(*, file: File, by: User) -> Delivery:
    """Record the file's answers as its author's. Delivering it again changes nothing."""
    if file.size > MAX_MB * 2**20:
        raise Refusal(_("A file may have %(limit)s MB.") % {"limit": digits(MAX_MB)})
    try:
        envelope = json.load(file)
        key = _key_of(envelope, by)
        entries = _unseal(envelope, key)
        answers = [entry["answer"] | {"late": True} for entry in entries]
        files = {
            entry["answer"]["id"]: ContentFile(b64decode(sent["bytes"]), name="file")
            for entry in entries
            if (sent := entry.get("file"))
        }
    except MALFORMED:
        raise Refusal(_("This is not an outbox file, or a part of it is missing.")) from None

    delivery = Delivery()
    for batch in taking_turns(batches(answers, ANSWERS_PER_TURN)):
        results = receive_answers(user=key.user, entries=batch, files=files)
        delivery.statuses.update(result["status"] for result in results)
        delivery.reasons.update(result["reason"] for result in results if result["reason"])
    return delivery


def _key_of(envelope: dict[str, Any], by: User) -> OutboxKey:
    if envelope["format"] != FORMAT:
        raise ValueError
    if envelope["version"] != VERSION:
        raise Refusal(_("A newer Aparsin saved this file. Upgrade the server to read it."))
    key = OutboxKey.objects.select_related("user").filter(id=UUID(envelope["key"])).first()
    if key is None or not may_deliver_for(by, key.user):
        raise Refusal(
            _("Only its author or a lead of theirs can upload this file, on the server it is from.")
        )
    return key


def _unseal(envelope: dict[str, Any], key: OutboxKey) -> list[dict[str, Any]]:
    cipher = AESGCM(bytes.fromhex(key.secret))
    nonce, sealed = b64decode(envelope["nonce"]), b64decode(envelope["data"])
    try:
        opened = cipher.decrypt(nonce, sealed, f"{FORMAT}:{VERSION}".encode())
    except InvalidTag:
        raise Refusal(_("This file was changed after it was saved. Ask for it again.")) from None
    return list(json.loads(opened)["entries"])
