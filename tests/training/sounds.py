"""Training phrases said in many voices and rooms. No player in the benchmark has one of these voices."""

import pickle
import subprocess
from collections.abc import Iterator
from itertools import islice
from random import Random

import numpy as np
from piper import SynthesisConfig

from referee.hearing.speech.sound import RATE, Samples, read_wav, resampled
from tests.hearing.voices import CACHE, by_piper, echoing, loudness, piper_voice
from tests.training.disguise import accent_for, disguised
from tests.training.phrases import phrases

NATURAL_CLIPS = 1400  # for each seed
ACCENTS = ("en-us", "en", "en-gb-x-rp", "en-gb-scotland", "en-gb-x-gbclan", "en-029", "en-us-nyc")
TIMBRES = "m1 m2 m3 m4 m6 m7 f1 f2 f3 f4 f5 klatt klatt2 klatt3 Annie Andy linda steph aunty paul edward"

Clip = tuple[str, Samples]


def natural_clips(seed: int) -> list[Clip]:
    """Piper is slow, so its clips are kept, and each is used in several rooms."""
    path = CACHE / f"training-{seed}.pickle"
    if not path.exists():
        rng = Random(seed)
        clips = [(text, _by_piper(text, rng)) for text in islice(phrases(rng), NATURAL_CLIPS)]
        path.write_bytes(pickle.dumps(clips))
    return pickle.loads(path.read_bytes())


def clips(natural: list[Clip], rng: Random) -> Iterator[Clip]:
    for text in phrases(rng):
        voice = rng.choices((None, _by_flite, _by_espeak), weights=(35, 50, 15))[0]
        yield (text, voice(text, rng)) if voice else rng.choice(natural)


def _by_piper(text: str, rng: Random) -> Samples:
    voice = piper_voice(rng.choice(("en_US-john-medium", "en_US-kristin-medium")))
    voice.config.espeak_voice = rng.choice(("en-us", "en-us", *ACCENTS[:5]))
    manner = SynthesisConfig(length_scale=rng.uniform(0.85, 1.2), noise_scale=rng.uniform(0.4, 0.9))
    return by_piper(voice, text, manner)


def _by_flite(text: str, rng: Random) -> Samples:
    pitch = rng.uniform(85, 220)
    settings = {
        "int_f0_target_mean": pitch,
        "int_f0_target_stddev": pitch * rng.uniform(0.04, 0.2),
        "duration_stretch": rng.uniform(0.8, 1.25),
    }
    options = [it for name, value in settings.items() for it in ("--setf", f"{name}={value}")]
    voice = rng.choice(("rms", "rms", "kal16"))
    options += ["-add_lex", "/dev/stdin", "-t", text + " ", "-o", "/dev/stdout"]
    return _output("flite", "-voice", voice, *options, fed=accent_for(text, rng))


def _by_espeak(text: str, rng: Random) -> Samples:
    voice = f"{rng.choice(ACCENTS)}+{rng.choice(TIMBRES.split())}"
    pace, pitch = str(rng.randint(135, 195)), str(rng.randint(30, 70))
    return _output("espeak-ng", "-v", voice, "-s", pace, "-p", pitch, "--stdout", text)


def _output(*command: str, fed: str = "") -> Samples:
    return read_wav(subprocess.run(command, input=fed.encode(), capture_output=True, check=True).stdout)


def in_any_room(samples: Samples, others: list[Samples], rng: np.random.Generator) -> Samples:
    """From a larger or smaller person, with any echo, talk, noise and microphone."""
    samples = disguised(samples, rng) if rng.random() < 0.75 else samples
    samples = np.pad(_resized(samples, rng), rng.integers(0, RATE * 4 // 10, 2))
    samples = np.pad(samples, (0, -len(samples) % 2048))  # a quick length for the FFT
    echo, direct = rng.uniform(0.15, 0.7), rng.uniform(-2, 8) if rng.random() < 0.85 else 30
    samples = echoing(samples, rng, echo, direct)
    talk = np.zeros(len(samples))
    for _ in range(rng.integers(1, 5)):
        talker = np.concatenate([others[it] for it in rng.integers(len(others), size=3)])
        talk += np.resize(np.roll(talker, rng.integers(len(talker))), len(samples)) / loudness(talker)
    talk_level = rng.uniform(-20, -9) if rng.random() < 0.8 else rng.uniform(-60, -20)
    noises = (echoing(talk, rng, echo, direct), talk_level), (_hiss(len(samples), rng), rng.uniform(-60, -18))
    mixed = samples + sum(it * loudness(samples) / loudness(it) * 10 ** (level / 20) for it, level in noises)
    mixed = _coloured(mixed, rng)
    return (mixed * 0.5 / np.abs(mixed).max()).astype(np.float32)


def _resized(samples: Samples, rng: np.random.Generator) -> Samples:
    """Playing a voice faster raises its pitch and its vowels, as a smaller throat does."""
    return resampled(np.pad(samples, (0, -len(samples) % 1600)), 160 * int(rng.integers(86, 128)))


def _hiss(length: int, rng: np.random.Generator) -> Samples:
    spectrum = np.fft.rfft(rng.standard_normal(length))
    return np.fft.irfft(spectrum / np.arange(20, len(spectrum) + 20) ** rng.uniform(0, 1), length)


def _coloured(samples: Samples, rng: np.random.Generator) -> Samples:
    """Some pitches louder than others, and now and then none above a telephone's."""
    spectrum = np.fft.rfft(samples)
    height = np.linspace(0, 1, len(spectrum))
    decibels = np.interp(np.sqrt(height), np.linspace(0, 1, 8), rng.normal(0, 4, 8))
    top = rng.uniform(0.45, 0.7) if rng.random() < 0.15 else 1
    return np.fft.irfft(spectrum * 10 ** (decibels / 20) * (height <= top), len(samples))
