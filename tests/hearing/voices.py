"""Synthetic speech, and a room to say it in. Clips are kept in the user's cache folder."""

import hashlib
import io
import json
import subprocess
import wave
from functools import cache

import numpy as np
from platformdirs import user_cache_path

from referee.hearing.speech.sound import RATE, read_wav, resampled

CACHE = user_cache_path("referee-tests") / "speech"
ECHO = 0.4  # seconds for a sound to die away by 60 dB
DIRECT = 3  # dB above its own echo: a voice about 60 cm from the phone in a living room
TALK = -15  # dB: three other people together, against the speaker
CHATTER = (
    "We drove up on the Thursday and the traffic was dreadful all the way past the airport, so we stopped "
    "for lunch at that little place by the river, and of course it had closed for the winter.",
    "She said the boiler would need a new pump, but the man never came back with the part, and now the "
    "landlord wants somebody else to look at it before he pays for anything at all.",
    "If you leave the dough overnight it rises much more slowly, and the crust comes out better, although "
    "my brother swears that it makes no difference and uses twice the yeast.",
)


@cache
def piper_voice(name):
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from piper import PiperConfig, PiperVoice

    path = f"en/{name.replace('-', '/')}/{name}.onnx"
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    onnxruntime.set_seed(1)
    session = onnxruntime.InferenceSession(hf_hub_download("rhasspy/piper-voices", path), options)
    with open(hf_hub_download("rhasspy/piper-voices", path + ".json"), encoding="utf-8") as file:
        return PiperVoice(session, PiperConfig.from_dict(json.load(file)))


def by_piper(voice, text, manner=None):
    chunks = list(voice.synthesize(text, manner))
    return resampled(np.concatenate([it.audio_float_array for it in chunks]), chunks[0].sample_rate)


def spoken(text, voice="en_US-john-medium"):
    """Samples of a Piper voice, or of another maker's such as `flite-slt`. `flite-rms*1.2` is faster."""
    if "*" in voice:
        voice, speed = voice.split("*")
        return resampled(spoken(text, voice), int(RATE * float(speed)))
    path = CACHE / f"{voice}-{hashlib.sha256(text.encode()).hexdigest()[:16]}.wav"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        if voice.startswith("flite-"):
            subprocess.run(["flite", "-voice", voice[6:], "-t", text, "-o", path], check=True)
        elif voice.startswith("festival-"):
            command = ["text2wave", "-eval", f"(voice_{voice[9:]}_diphone)", "-o", path]
            subprocess.run(command, input=text.encode(), check=True)
        elif voice.startswith("kokoro-"):
            from tests.hearing import kokoro

            path.write_bytes(wav(kokoro.said(text, voice[7:])))
        else:
            path.write_bytes(wav(by_piper(piper_voice(voice), text) * 0.7))
    return read_wav(path.read_bytes())


def wav(samples, rate=RATE):
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())
    return data.getvalue()


def loudness(samples):
    """Of the part that is not silence."""
    frames = np.square(samples[: len(samples) // 320 * 320]).reshape(-1, 320).mean(axis=1)
    return np.sqrt(frames[frames > frames.max() / 1000].mean())


def echoing(samples, rng, echo=ECHO, direct=DIRECT):
    length = int(echo * RATE)
    response = rng.standard_normal(length) * 10 ** (-3 * np.arange(length) / length)
    response *= 10 ** (-direct / 20) / np.linalg.norm(response)
    response[0] = 1
    size = 1 << (len(samples) + length).bit_length()
    return np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response, size))[: len(samples)]


@cache
def _talkers():
    """Played at another speed, so that none is the voice of a player."""
    voices = (("flite-kal16", 1), ("en_US-john-medium", 1.2), ("flite-rms", 1.25))
    return [
        resampled(spoken(text, voice), int(RATE * speed))
        for text, (voice, speed) in zip(CHATTER, voices, strict=True)
    ]


def in_a_room(samples, rng):
    """With an echo, and three people talking from a little before it until a little after."""
    samples = echoing(np.pad(samples, (RATE // 5, RATE * 3 // 10)), rng)
    talk = np.zeros(len(samples))
    for talker in _talkers():
        stretch = np.resize(np.roll(talker, rng.integers(len(talker))), len(samples))
        talk += echoing(stretch / loudness(talker), rng)
    mixed = samples + talk * loudness(samples) / loudness(talk) * 10 ** (TALK / 20)
    return (mixed * rng.uniform(0.1, 0.8) / np.abs(mixed).max()).astype(np.float32)
