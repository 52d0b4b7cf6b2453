from contextlib import suppress
from io import BytesIO
from random import Random

import av
import numpy as np
import pytest

from corpus.audio.converting import make_clip
from corpus.audio.faults import Unusable
from tests.sounds import FORMATS, RATE, packed, quiet, samples_of, speech


def fault_of(file):
    with pytest.raises(Unusable) as raised:
        make_clip(file)
    return raised.value.fault


@pytest.mark.parametrize("ending", FORMATS)
def test_a_voice_note_becomes_a_trimmed_mp3_of_known_length_without_metadata(ending):
    sound = np.concatenate([quiet(2), speech(), quiet(2)])
    original = packed(sound, ending, title="Kitchen of Golnar")
    assert b"Golnar" in original
    clip = make_clip(original)
    assert clip.container == ending
    assert clip.seconds == pytest.approx(len(speech()) / RATE + 0.35, abs=0.15)
    assert b"Golnar" not in clip.mp3
    with av.open(BytesIO(clip.mp3)) as played:
        assert (played.format.name, played.metadata) == ("mp3", {})
        assert played.duration / av.time_base == pytest.approx(clip.seconds, abs=0.1)
    assert b"Info" in clip.mp3[:40], "the frame that tells a player the length"


def test_five_seconds_take_under_25_kb():
    clip = make_clip(packed(np.resize(speech(), 5 * RATE)))
    assert clip.seconds == pytest.approx(5, abs=0.1)
    assert len(clip.mp3) < 25_000


def test_a_soft_and_a_loud_speaker_come_out_alike():
    soft, loud = (samples_of(make_clip(packed(speech() * gain)).mp3) for gain in (0.08, 1.9))
    assert abs(20 * np.log10(soft.std() / loud.std())) < 1
    assert np.abs(loud).max() < 1


def test_two_microphones_out_of_phase_do_not_cancel():
    assert make_clip(packed(speech() * 1.9, "m4a", stereo=True)).seconds > 1


@pytest.mark.parametrize("ending", ["webm", "m4a"])
def test_silent_and_clipped_takes_are_told_apart(ending):
    assert fault_of(packed(quiet(2), ending)) == "silent"
    assert fault_of(packed(np.concatenate([quiet(1), [0.9] * 50, quiet(1)]), ending)) == "silent"
    assert fault_of(packed(speech() * 12, ending)) == "clipped"


def test_a_take_may_last_a_minute():
    assert fault_of(packed(np.resize(speech(), 61 * RATE))) == "too long"
    assert fault_of(packed(quiet(0.001))) in ("silent", "not audio")


@pytest.mark.parametrize("file", [b"", b"a shopping list", b"\x89PNG\r\n\x1a\n" + bytes(200)])
def test_other_files_are_not_audio(file):
    assert fault_of(file) == "not audio"


def test_a_playlist_opens_no_other_file(tmp_path, monkeypatch):
    (tmp_path / "own.mp3").write_bytes(packed(speech(), "mp3"))
    monkeypatch.chdir(tmp_path)
    concat = b"ffconcat version 1.0\nfile own.mp3\n"
    assert len(samples_of(concat)), "unguarded, FFmpeg follows it"
    assert fault_of(concat) == "not audio"
    hls = b"#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\nown.mp3\n#EXT-X-ENDLIST\n"
    assert fault_of(hls) == "not audio"


@pytest.mark.parametrize("ending", FORMATS)
def test_a_damaged_file_gives_a_clip_or_a_fault(ending):
    whole, random = packed(speech("Yes."), ending, title="Note"), Random(ending)
    for _ in range(20):
        damaged = bytearray(whole[: random.choice([None, random.randrange(len(whole))])] or b"-")
        for _ in range(3):
            damaged[random.randrange(min(len(damaged), 600))] = random.randrange(256)
        with suppress(Unusable):
            assert make_clip(bytes(damaged)).seconds > 0


def test_tags_in_another_encoding_are_no_obstacle():
    note = packed(speech(), "ogg")
    wav = packed(speech(), title="Note").replace(b"Note", "سلام".encode("cp1256"))
    assert make_clip(wav).seconds == pytest.approx(make_clip(note).seconds, abs=0.1)
