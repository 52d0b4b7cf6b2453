"""The values that an answer may have in every kind of work, beside the kind's own."""

from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.kinds import kind_of
from annotation.kinds.base import Kind, Value, words
from annotation.models import Answer, Item
from aparsin.errors import Refusal
from aparsin.web.tags import digits
from corpus.texts import clean_body

MAX_REASON_LENGTH = 500
REPORT_REASONS = {
    "personal": _("It could identify someone"),
    "offensive": _("It is offensive"),
    "broken": _("It is garbled or cut off"),
}


def clean_value(value: Any, item: Item) -> tuple[Answer.Outcome, Value]:
    if not isinstance(value, dict):
        raise Refusal(gettext("An answer's value must be a JSON object."))
    if value.get("undo"):
        return Answer.Outcome.UNDONE, {"undo": True}
    for key, outcome in (("skip", Answer.Outcome.SKIPPED), ("report", Answer.Outcome.REPORTED)):
        if key in value:
            reason = clean_body(words(value, key))
            if len(reason) > MAX_REASON_LENGTH:
                raise Refusal(
                    gettext("A reason may have %(limit)s characters.")
                    % {"limit": digits(MAX_REASON_LENGTH)}
                )
            return outcome, {key: reason}
    return Answer.Outcome.ANSWERED, kind_of(item.campaign).clean(value, item)


def describe_answer(answer: Answer, kind: Kind) -> str:
    if answer.outcome == Answer.Outcome.SKIPPED:
        reason = answer.value["skip"]
        return gettext("Skipped: %(reason)s") % {"reason": kind.skip_reasons.get(reason, reason)}
    if answer.outcome == Answer.Outcome.REPORTED:
        reason = answer.value["report"]
        return gettext("Reported: %(reason)s") % {"reason": REPORT_REASONS.get(reason, reason)}
    return kind.describe(answer.value)
