"""The way in for sound. This module can be imported without the `voice` extra."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, BinaryIO

from referee.core.errors import Nonsense
from referee.core.match import Match
from referee.hearing.results import Speech
from referee.hearing.vocabulary import vocabulary_for

if TYPE_CHECKING:
    from referee.hearing.speech.model import Model
    from referee.hearing.speech.sound import Samples

DEFAULT_MODEL = "onnx-community/moonshine-base-ONNX"
FILES = (
    "config.json",
    "tokenizer.json",
    "onnx/encoder_model_quantized.onnx",
    "onnx/decoder_model_merged_quantized.onnx",
)

_fetched: dict[str, list[Path]] = {}
_models: dict[str, "Model"] = {}
_loading = Lock()


class CannotListen(Nonsense):
    """The extra or the model is missing. The message says what to do."""


class Download:
    share: float | None = None  # how much of the model has come, while it is being fetched


download = Download()


def is_installed() -> bool:
    """Quick, and loads nothing."""
    return all(map(find_spec, ("numpy", "onnx", "onnxruntime", "huggingface_hub")))


def check_installed() -> None:
    if not is_installed():
        raise CannotListen("voice-not-installed")


def model_name() -> str:
    return os.environ.get("REFEREE_SPEECH_MODEL") or DEFAULT_MODEL


def model_files() -> list[Path]:
    """The first call takes as long as any download. Under gevent, make it on the event loop."""
    check_installed()
    name = model_name()
    folder = Path(name).expanduser()
    if folder.exists() or folder.is_absolute() or name.startswith(".") or name.count("/") != 1:
        return [folder / file for file in FILES]
    if name not in _fetched:
        _fetched[name] = _fetch(name)
    return _fetched[name]


def _fetch(name: str) -> list[Path]:
    program = Path(__file__).with_name("speech") / "download.py"
    paths = []
    with subprocess.Popen([sys.executable, "-P", program, name, *FILES], stdout=subprocess.PIPE) as child:
        for news in map(json.loads, child.stdout or ()):
            download.share, paths = (None, news) if isinstance(news, list) else (news, [])
    download.share = None
    if not paths:
        raise CannotListen("model-not-fetched", name=name)
    return list(map(Path, paths))


def load_model() -> "Model":
    """The first call takes a second or two, after `model_files`. Later ones cost nothing."""
    name, files = model_name(), model_files()
    with _loading:
        if name not in _models:
            from referee.hearing.speech.model import Model

            try:
                _models[name] = Model(*files)
            except Exception as error:  # onnxruntime's errors have no base class of their own
                raise CannotListen("model-unusable", name=name, files=", ".join(FILES)) from error
        return _models[name]


def recognise(wav: bytes, match: Match) -> Speech:
    """One utterance. Raises Nonsense for sound that is not WAV or is too long.

    It blocks for a few tenths of a second, so call it off the event loop. Of the match it reads only the
    names, the deck and the round's phase.
    """
    check_installed()
    from referee.hearing.speech.sound import read_wav

    return recognise_samples(read_wav(wav), match)


def recognise_samples(samples: "Samples", match: Match) -> Speech:
    model = load_model()
    from referee.hearing.speech.search import recognised

    return recognised(model, samples, vocabulary_for(match, typed=False))


def utterances_in(recording: BinaryIO) -> Iterator[tuple[float, "Samples"]]:
    """A WAV file of any length, cut at its pauses. Each utterance comes with its start in seconds."""
    check_installed()
    from referee.hearing.speech.sound import read_recording, utterances

    return utterances(read_recording(recording))
