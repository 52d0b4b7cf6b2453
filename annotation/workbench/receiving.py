from typing import Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from annotation.queue.recording import MAX_BATCH, Receipt, Submission, record_answers
from annotation.workbench.serializers import AnswerSerializer
from aparsin.accounts.models import User
from aparsin.errors import Refusal

# Making a serializer costs more than using it, and `run_validation` keeps no state.
ANSWER = AnswerSerializer()


def _parse(entry: Any) -> Submission | Receipt:
    try:
        return Submission(**ANSWER.run_validation(entry))
    except ValidationError as error:
        faults = error.detail if isinstance(error.detail, dict) else {"answer": error.detail}
        return Receipt(
            "rejected", " ".join(f"{key}: {first_message(faults[key])}" for key in faults)
        )


def first_message(faults: Any) -> str:
    while isinstance(faults, list | dict):
        faults = next(iter(faults.values() if isinstance(faults, dict) else faults))
    return str(faults)


def receive_answers(*, user: User, entries: Any) -> list[dict[str, Any]]:
    """Record answers as a device sent them, and say what became of each."""
    if not isinstance(entries, list) or len(entries) > MAX_BATCH:
        raise Refusal(_("Send “answers” as a list of at most %(most)d.") % {"most": MAX_BATCH})
    parsed = [_parse(entry) for entry in entries]
    submissions = [entry for entry in parsed if isinstance(entry, Submission)]
    recorded = iter(record_answers(user=user, submissions=submissions))
    receipts = [next(recorded) if isinstance(entry, Submission) else entry for entry in parsed]
    return [
        {"id": _id_of(entry), "status": receipt.status, "reason": receipt.reason}
        for entry, receipt in zip(entries, receipts, strict=True)
    ]


def _id_of(entry: Any) -> str | None:
    sent = entry.get("id") if isinstance(entry, dict) else None
    return sent if isinstance(sent, str) and sent.isascii() else None
