"""From a voice note to a small MP3. Importing this loads PyAV and NumPy, so only jobs do."""

from dataclasses import dataclass
from io import BytesIO

import av
import numpy as np
from numpy.typing import NDArray

from corpus.audio import faults
from corpus.audio.faults import Unusable

Samples = NDArray[np.float32]

# FFmpeg's demuxer → a file name's ending. Playlists are left out: they name other files to open.
CONTAINERS = {
    "matroska": "webm",
    "ogg": "ogg",
    "mov": "m4a",
    "mp3": "mp3",
    "aac": "aac",
    "amr": "amr",
    "wav": "wav",
    "flac": "flac",
    "caf": "caf",
}
OPENING = {"format_whitelist": ",".join(CONTAINERS), "protocol_whitelist": "none"}
MAX_CHANNELS = 8
RATE = 24_000
BITS_PER_SECOND = 32_000
WINDOW = RATE // 50
# Kept around the speech, in windows, so that soft first and last consonants survive.
LEAD_IN, LEAD_OUT = 8, 12
LOUDNESS = 0.1  # −20 dB of full scale
CEILING = 0.89  # −1 dB


@dataclass(frozen=True)
class Clip:
    mp3: bytes
    seconds: float
    # The ending that suits the original.
    container: str


def make_clip(original: bytes) -> Clip:
    """Silence trimmed and loudness evened. Only samples are copied, so no metadata survives."""
    try:
        samples, container = _decode(original)
    except (av.FFmpegError, ValueError, OSError) as error:
        raise Unusable("not audio") from error
    speech = _even_out(samples)
    return Clip(_encode(speech), round(len(speech) / RATE, 2), container)


def _decode(original: bytes) -> tuple[Samples, str]:
    with av.open(
        BytesIO(original), "r", container_options=OPENING, metadata_errors="ignore"
    ) as source:
        if not source.streams.audio:
            raise Unusable("not audio")
        resampler = av.AudioResampler(format="fltp", rate=RATE)
        frames, seconds = [], 0.0
        # Counted while decoding: a header may claim any length, and Chrome's claims none.
        for frame in source.decode(source.streams.audio[0]):
            if len(frame.layout.channels) > MAX_CHANNELS or not frame.sample_rate:
                raise Unusable("not audio")
            seconds += frame.samples / frame.sample_rate
            if seconds > faults.MAX_SECONDS + 0.5:
                raise Unusable("too long")
            frames += resampler.resample(frame)
        container = CONTAINERS[source.format.name.partition(",")[0]]
    if not frames:
        raise Unusable("not audio")
    frames += resampler.resample(None)
    channels = np.concatenate([frame.to_ndarray() for frame in frames], axis=1)
    channels = np.clip(np.nan_to_num(channels), -2, 2).astype(np.float32)
    # The loudest channel alone: mixing would cancel two microphones that are out of phase.
    return channels[channels.std(axis=1).argmax()], container


def _even_out(samples: Samples) -> Samples:
    windows = samples[: len(samples) // WINDOW * WINDOW].reshape(-1, WINDOW)
    levels = windows.std(axis=1)
    needed = round(faults.MIN_SOUND_SECONDS * RATE / WINDOW)
    if np.count_nonzero(levels > faults.SILENCE) < needed:
        raise Unusable("silent")

    loud = np.sort(levels)[-needed]  # not the loudest window, which may be a tap on the phone
    background = np.percentile(levels, 10)
    sounding = levels > np.clip(3 * background, loud / 60, loud / 6)
    if np.mean(np.abs(windows[sounding]) > faults.CLIPPING) > faults.MAX_CLIPPED_SHARE:
        raise Unusable("clipped")

    first, last = np.flatnonzero(sounding)[[0, -1]]
    speech = windows[max(0, first - LEAD_IN) : last + 1 + LEAD_OUT].ravel()
    speech = speech - speech.mean()
    level = np.sqrt(np.mean(np.minimum(levels[sounding], loud) ** 2))
    gain = min(LOUDNESS / level, CEILING / np.percentile(np.abs(speech), 99.9))
    return np.clip(speech * gain, -CEILING, CEILING).astype(np.float32)


def _encode(samples: Samples) -> bytes:
    mp3 = BytesIO()
    # A constant bit rate, and a first frame that states the length. No ID3 tag.
    with av.open(mp3, "w", format="mp3", options={"id3v2_version": "0"}) as target:
        stream = target.add_stream("libmp3lame", rate=RATE, layout="mono")
        assert isinstance(stream, av.AudioStream)
        stream.bit_rate = BITS_PER_SECOND
        frame = av.AudioFrame.from_ndarray(samples[np.newaxis], format="fltp", layout="mono")
        frame.sample_rate, frame.pts = RATE, 0
        target.mux(stream.encode(frame))
        target.mux(stream.encode(None))
    return mp3.getvalue()
