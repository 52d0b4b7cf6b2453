"""The limits on a take, and what its speaker is told. The recorder checks the same figures."""

from django.utils.translation import gettext_lazy as _

from aparsin.web.tags import number

MAX_BYTES = 20 * 2**20
MAX_SECONDS = 60
# A take is silent unless it has MIN_SOUND_SECONDS louder than this: −50 dB of full scale.
SILENCE = 0.00316
MIN_SOUND_SECONDS = 0.2
# It is clipped if more than this share of its sounding samples lie beyond CLIPPING.
CLIPPING = 0.98
MAX_CLIPPED_SHARE = 0.01

FILE_FAULTS = {
    "not audio": _(
        "This file holds no sound that can be read. Send a voice note: Ogg, M4A, WebM, MP3, "
        "AMR or WAV."
    ),
    "silent": _("It is silent, or far too quiet. Check the microphone, and speak closer to it."),
    "clipped": _("It is so loud that the sound is distorted. Hold the phone further away."),
    "too long": _("It is longer than %(seconds)s seconds. Say just this one sentence."),
    "server": _("The server could not prepare it. That is not your fault: please send it again."),
    "too large": _("The file is larger than %(megabytes)s MB."),
}
LISTENERS_REASONS = {
    "other words": _("The words differ from the sentence"),
    "not neutral": _("The voice is not neutral"),
    "hard to hear": _("It is noisy or cut off"),
}
REASONS = FILE_FAULTS | LISTENERS_REASONS


def explain(fault: str) -> str:
    limits = {"seconds": number(MAX_SECONDS), "megabytes": number(MAX_BYTES // 2**20)}
    return str(REASONS[fault]) % limits


class Unusable(Exception):
    def __init__(self, fault: str) -> None:
        super().__init__(fault)
        self.fault = fault
