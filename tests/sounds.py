"""Speech from espeak-ng, packed as phones and browsers pack it."""

import subprocess
from functools import cache
from io import BytesIO

import av
import numpy as np

from tests import needs

RATE = 48_000
# A file name's ending → container and codec.
FORMATS = {
    "webm": ("webm", "libopus"),
    "ogg": ("ogg", "libopus"),
    "m4a": ("ipod", "aac"),
    "mp3": ("mp3", "libmp3lame"),
    "wav": ("wav", "pcm_s16le"),
}


def samples_of(file):
    with av.open(BytesIO(file)) as source:
        resampler = av.AudioResampler("flt", "mono", RATE)
        parts = [part for frame in source.decode(audio=0) for part in resampler.resample(frame)]
    return np.concatenate([part.to_ndarray()[0] for part in parts])


@cache
def speech(words="The weather is good today."):
    command = [needs.espeak_path(), "--stdout", words]
    samples = np.trim_zeros(samples_of(subprocess.run(command, capture_output=True).stdout))
    return samples / np.abs(samples).max() / 2


def quiet(seconds):
    """A still room, about 70 dB down."""
    return np.random.default_rng(1).normal(0, 0.0003, round(seconds * RATE))


def packed(samples, ending="wav", *, stereo=False, **metadata):
    container, codec = FORMATS[ending]
    layout, file = "stereo" if stereo else "mono", BytesIO()
    channels = np.array([samples, -samples][: 1 + stereo], np.float32).clip(-1, 1)
    # Live, as Chrome writes it: with no length in its header.
    with av.open(file, "w", container, options={"live": "1"} if ending == "webm" else {}) as target:
        target.metadata.update(metadata)
        stream = target.add_stream(codec, rate=RATE, layout=layout)
        frame = av.AudioFrame.from_ndarray(channels, format="fltp", layout=layout)
        frame.sample_rate, frame.pts = RATE, 0
        target.mux(stream.encode(frame))
        target.mux(stream.encode(None))
    return file.getvalue()
