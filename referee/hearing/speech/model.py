"""A Moonshine speech model on onnxruntime, run a token at a time."""

import ctypes
import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime  # type: ignore[import-untyped]
from numpy.typing import NDArray

from referee.hearing.speech.graphs import decoder_graph, encoder_graph
from referee.hearing.speech.sound import Samples
from referee.hearing.vocabulary import unmarked

Floats = NDArray[np.float32]


class Model:
    def __init__(self, config: Path, tokenizer: Path, encoder: Path, decoder: Path) -> None:
        # Loading the decoder needs the most memory, so it comes before all else.
        self.decoder, self.encoder = _session(decoder_graph(decoder)), _session(encoder_graph(encoder))
        settings = json.loads(config.read_bytes())
        self.first_token: int = settings["decoder_start_token_id"]
        self.last_token: int = settings["eos_token_id"]
        heads = settings["decoder_num_key_value_heads"]
        self.no_past = np.zeros((0, heads, 1, settings["hidden_size"] // heads), np.float32)
        # The grammar is followed letter by letter, so only each token's text is needed.
        self.pieces = ["\ufffd"] * settings["vocab_size"]
        for piece, token in json.loads(tokenizer.read_bytes())["model"]["vocab"].items():
            if not (piece.startswith("<") and piece.endswith(">")):
                self.pieces[token] = piece.replace("▁", " ")
        self.letters = [unmarked(piece.lower()) for piece in self.pieces]
        self.pasts = [it.name for it in self.decoder.get_inputs() if it.name.startswith("past")]

    def encode(self, samples: Samples) -> Floats:
        encoded: Floats = self.encoder.run(None, {"input_values": samples[np.newaxis]})[0]
        return encoded


class Decoding:
    """Several transcriptions of one sound, growing side by side."""

    def __init__(self, model: Model, encoded: Floats) -> None:
        self.model, self.encoded = model, encoded
        self._past: dict[str, Floats] = {}
        self._of_sound: dict[str, Floats] = {}  # worked out at the first step, and the same for every row

    def step(self, rows: list[int], tokens: list[int]) -> Floats:
        """Add each token to that row of the last step. Gives the log-probabilities of the next tokens."""
        model, is_first = self.model, not self._past
        inputs: dict[str, Any] = dict.fromkeys(model.pasts, model.no_past)
        inputs |= {name: self._past.pop(name)[rows] for name in list(self._past)} | self._of_sound
        inputs |= {
            "input_ids": np.array(tokens, np.int64)[:, np.newaxis],
            "encoder_hidden_states": self.encoded,
            "use_cache_branch": np.array([not is_first]),
        }
        logits, *presents = model.decoder.run(None, inputs)
        for name, present in zip(model.pasts, presents, strict=True):
            if ".decoder." in name:
                self._past[name] = present
            elif is_first:
                self._of_sound[name] = present
        scores: Floats = logits[:, -1] - logits[:, -1].max(axis=1, keepdims=True)
        scores -= np.log(np.exp(scores).sum(axis=1, keepdims=True))
        return scores


def _session(graph: bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # else the longest sound's memory is never given back
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    give_back_memory()
    return session


def give_back_memory() -> None:
    """Loading and searching free tens of megabytes, which Linux's usual C library keeps unless asked."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
