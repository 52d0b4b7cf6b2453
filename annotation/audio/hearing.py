"""What an answer given by ear records beside its label: the clip, the plays and the mode."""

from django.utils.translation import gettext as _

from annotation.kinds.base import Value
from annotation.models import Answer, Item
from aparsin.errors import Refusal
from corpus.models import Recording


def _whole_number(value: Value, key: str) -> int:
    sent = str(value.get(key) or 0)
    if not sent.isdecimal() or len(sent) > 15:
        raise Refusal(_("“%(key)s” must be a whole number.") % {"key": key})
    return int(sent)


def clean_hearing(value: Value, item: Item) -> Value:
    plays, clip = _whole_number(value, "plays"), _whole_number(value, "clip") or item.clip_id
    if not plays:
        return {"clip": None, "plays": 0}
    if clip and clip != item.clip_id:
        # A device may hold a clip that its speaker has since replaced, or had erased.
        text = Recording.objects.filter(id=clip).values_list("text", flat=True).first()
        if text is None:
            return {"clip": None, "plays": plays}
        clip = clip if text == item.text_id else None
    if not clip:
        raise Refusal(_("This sentence has no such clip."))
    return {"clip": clip, "plays": plays}


def mode_of(answer: Answer, *, text_shown: bool) -> str:
    if answer.value["plays"]:
        return "heard"
    if answer.helper_id:
        return "read aloud"
    if text_shown and answer.item.clip_id:
        return "read"
    raise Refusal(_("Listen to the whole clip before you answer."))
