"""WAV files, cutting a recording, and what is said when the extra or the model is missing."""

import io
import struct
import subprocess
import sys

import pytest

from referee.core.errors import Nonsense
from referee.hearing import listening
from referee.hearing.listening import CannotListen
from tests.hearing.support import needs, table

needs("numpy", "onnx", "onnxruntime", "huggingface_hub")

import numpy as np  # noqa: E402

from referee.hearing.speech.echo import without_echo  # noqa: E402
from referee.hearing.speech.sound import RATE, read_recording, read_wav, utterances  # noqa: E402


def tone(seconds, rate=RATE, pitch=440):
    return 0.5 * np.sin(2 * np.pi * pitch * np.arange(int(seconds * rate)) / rate)


def wav(samples, rate=RATE, width=2, code=1, channels=1, extensible=False):
    samples = np.repeat(samples, channels)
    if code == 3:
        sound = samples.astype(f"<f{width}").tobytes()
    elif width == 1:
        sound = (samples * 127 + 128).round().astype(np.uint8).tobytes()
    else:
        sound = (samples * (2**31 - 1)).astype("<i4").view(np.uint8).reshape(-1, 4)[:, -width:].tobytes()
    block = width * channels
    form = struct.pack(
        "<HHIIHH", 0xFFFE if extensible else code, channels, rate, rate * block, block, 8 * width
    )
    form += struct.pack("<HHIH14x", 22, 8 * width, 0, code) * extensible
    chunks = [(b"fmt ", form), (b"LIST", b"odd"), (b"data", sound)]
    body = b"".join(name + struct.pack("<I", len(it)) + it + b"\0" * (len(it) % 2) for name, it in chunks)
    return b"RIFF" + struct.pack("<I", len(body) + 4) + b"WAVE" + body


@pytest.mark.parametrize("rate", [8_000, 16_000, 22_050, 44_100, 48_000])
@pytest.mark.parametrize(
    "form",
    [
        {"width": 1},
        {"width": 2, "channels": 2},
        {"width": 3, "extensible": True},
        {"width": 4},
        {"width": 4, "code": 3},
        {"width": 8, "code": 3, "extensible": True},
    ],
)
def test_any_common_wav_gives_the_same_sound(rate, form):
    assert np.abs(read_wav(wav(tone(1, rate), rate, **form)) - tone(1)).max() < 0.02


def test_tones_too_high_for_the_model_are_dropped_and_not_folded_down():
    assert np.abs(read_wav(wav(tone(1, 48_000, pitch=15_000), 48_000))).max() < 0.01


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "not a WAV"),
        (b"OggS" + bytes(100), "not a WAV"),
        (wav(tone(0.1))[:30], "not a WAV"),
        (wav(tone(0.1), code=7), "uncompressed"),
        (wav(tone(0.1), rate=0), "8 to 192"),
        (wav(tone(0.1), channels=0), "cannot be read"),
        (wav(tone(30.1, 8_000), 8_000), "longer than 30 seconds"),
    ],
    ids=range(7),
)
def test_bad_sound_is_refused_with_the_reason(data, reason):
    with pytest.raises(Nonsense, match=reason):
        listening.recognise(data, table())


def test_a_file_cut_short_gives_what_it_has():
    assert len(read_wav(wav(tone(1))[:-8001])) == RATE - 4001


def test_a_recording_is_cut_at_its_pauses():
    words = [
        np.zeros(RATE),
        tone(0.5),
        np.zeros(RATE // 5),
        tone(0.5),
        np.zeros(40 * RATE),
        tone(1),
        np.zeros(RATE),
    ]
    samples = np.concatenate(words)
    samples += np.random.default_rng(1).normal(0, 0.01, len(samples))
    found = [
        (start, len(part) / RATE) for start, part in utterances(read_recording(io.BytesIO(wav(samples))))
    ]
    assert found == [pytest.approx((0.8, 1.6), abs=0.05), pytest.approx((42, 1.4), abs=0.05)]


def test_silence_has_no_utterances_and_endless_talk_is_cut_up():
    assert not list(utterances(np.zeros(5 * RATE, np.float32)))
    lengths = [len(part) / RATE for _, part in utterances(tone(70).astype(np.float32))]
    assert max(lengths) <= 30 and sum(lengths) >= 70


def test_without_the_extra_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setattr(listening, "find_spec", lambda name: name != "onnxruntime")
    with pytest.raises(CannotListen, match=r"pip install .*voice"):
        listening.recognise(b"", table())


def test_a_folder_with_no_model_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("REFEREE_SPEECH_MODEL", str(tmp_path))
    with pytest.raises(CannotListen, match="does not hold a Moonshine speech model"):
        listening.load_model()


def test_a_download_that_fails_says_what_to_do(monkeypatch):
    monkeypatch.setenv("REFEREE_SPEECH_MODEL", "someone/some-model")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(CannotListen, match="Connect to the internet"):
        listening.load_model()


def test_only_the_speech_package_imports_the_extra():
    script = (
        "import sys, referee.cli.listen, referee.web.app;"
        "import referee.hearing.recording, referee.hearing.understand;"
        "sys.exit(len({'numpy', 'onnxruntime', 'huggingface_hub'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_an_echo_is_made_quieter_and_the_sound_before_it_is_kept():
    clap = np.pad(np.random.default_rng(1).normal(0, 0.1, 200), (RATE // 10, RATE)).astype(np.float32)
    echoing = sum(np.roll(clap, 640 * bounce) * 0.7**bounce for bounce in range(12))
    cleaned, end = without_echo(echoing), RATE // 10 + 200
    assert np.linalg.norm(cleaned[end:]) < np.linalg.norm(echoing[end:]) * 0.7
    assert np.linalg.norm((cleaned - clap)[:end]) < np.linalg.norm(clap) / 5
    assert not without_echo(np.zeros(RATE, np.float32)).any()
