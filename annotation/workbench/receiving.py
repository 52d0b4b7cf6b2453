from collections import defaultdict
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.core.files import File
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from annotation.queue.recording import MAX_BATCH, Receipt, Submission, record_answers
from annotation.workbench.serializers import AnswerSerializer
from aparsin.accounts.models import User
from aparsin.errors import Refusal
from aparsin.web.tags import digits

# Making a serializer costs more than using it, and `run_validation` keeps no state.
ANSWER = AnswerSerializer()


def receive_answers(
    *, user: User, entries: Any, files: Mapping[str, File] | None = None
) -> list[dict[str, Any]]:
    """Record answers as `user`'s device sent them, and say what became of each."""
    if not isinstance(entries, list) or len(entries) > MAX_BATCH:
        raise Refusal(
            _("Send “answers” as a list of at most %(most)s.") % {"most": digits(MAX_BATCH)}
        )
    receipts: dict[int, Receipt] = {}
    by_rater: dict[UUID, dict[int, Submission]] = defaultdict(dict)
    for place, entry in enumerate(entries):
        try:
            fields = ANSWER.run_validation(entry)
        except ValidationError as error:
            receipts[place] = Receipt("rejected", _explain(error))
        else:
            rater = fields.pop("rater", user.public_id)
            by_rater[rater][place] = Submission(**fields, file=(files or {}).get(entry["id"]))

    for rater, submissions in by_rater.items():
        recorded = _record(user, rater, list(submissions.values()))
        receipts.update(zip(submissions, recorded, strict=True))
    return [
        {"id": _id_of(entry), "status": receipts[place].status, "reason": receipts[place].reason}
        for place, entry in enumerate(entries)
    ]


def _record(sender: User, rater_id: UUID, submissions: list[Submission]) -> list[Receipt]:
    if rater_id == sender.public_id:
        return record_answers(user=sender, submissions=submissions)
    if rater := User.objects.filter(public_id=rater_id, memberships__assisted=True).first():
        return record_answers(user=rater, helper=sender, submissions=submissions)
    return [Receipt("rejected", _("You may not answer for this person."))] * len(submissions)


def _explain(error: ValidationError) -> str:
    faults = error.detail if isinstance(error.detail, dict) else {"answer": error.detail}
    return " ".join(f"{key}: {_first_message(faults[key])}" for key in faults)


def _first_message(faults: Any) -> str:
    while isinstance(faults, list | dict):
        faults = next(iter(faults.values() if isinstance(faults, dict) else faults))
    return str(faults)


def _id_of(entry: Any) -> str | None:
    sent = entry.get("id") if isinstance(entry, dict) else None
    return sent if isinstance(sent, str) and sent.isascii() else None
