"""A hum with the rhythm of speech, for demos and tests. It is no one's voice."""

import math
import wave
from array import array
from io import BytesIO

RATE = 8000
SYLLABLE = RATE // 4


def hum(*, seconds: float = 1, pitch: float = 180) -> bytes:
    """A WAV file."""
    samples = array("h")
    for index in range(round(seconds * RATE)):
        syllable, within = divmod(index, SYLLABLE)
        turn = 2 * math.pi * pitch * (1 + syllable % 3 / 8) * within / RATE
        swell = math.sin(math.pi * within / SYLLABLE)
        samples.append(round(6000 * swell * (math.sin(turn) + math.sin(2 * turn) / 2)))
    file = BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, len(samples), "NONE", ""))
        sound.writeframes(samples)
    return file.getvalue()
