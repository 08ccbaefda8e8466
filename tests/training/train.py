"""Train the adapter that fits the speech model to a card table.

    python -m tests.training.train [--steps N] [--rate R] FOLDER

Needs Linux, the `training` extra, and Debian's `flite`, `espeak-ng` and `wordnet-base`. Training goes on
from any adapter in FOLDER. The model's own weights stay as they are.
"""

import argparse
import os
import re
import time
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
import torch
from torch import distributed
from torch.nn.functional import cross_entropy
from torch.nn.parallel import DistributedDataParallel
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoTokenizer

from referee.hearing.listening import DEFAULT_MODEL
from referee.hearing.speech.search import prepared
from referee.hearing.speech.sound import foreground
from tests.training.network import FILES, load_adapter, moonshine, save_adapter
from tests.training.sounds import clips, in_any_room, natural_clips

WORKERS = 2
BATCH, BATCHES_SORTED = 8, 32  # clips of one length go together, so little is padding
WARM_UP = 40  # steps
LAST_TOKEN = 2
UNITS = """zero one two three four five six seven eight nine ten
    eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"""
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
REPORT_EVERY = 32  # steps


def batches(worker, seed):
    """Each worker has its own clips. They take long and short ones in the same order, so none waits long."""
    rng, room, order = Random(f"{seed} {worker}"), np.random.default_rng([seed, worker]), Random(0)
    tokenizer = AutoTokenizer.from_pretrained(DEFAULT_MODEL)
    said = clips(natural_clips(1 + worker) + natural_clips(1 + worker + WORKERS), rng)
    while True:
        some = list(islice(said, BATCH * BATCHES_SORTED))
        others = [samples for _, samples in some]
        heard = [(prepared(foreground(in_any_room(it, others, room))), text) for text, it in some]
        heard.sort(key=lambda it: len(it[0]))
        for start in order.sample(range(0, len(heard), BATCH), BATCHES_SORTED):
            sounds, texts = zip(*heard[start : start + BATCH], strict=True)
            tokens = [torch.tensor([*tokenizer.encode(written(text)), LAST_TOKEN]) for text in texts]
            yield pad_sequence(list(map(torch.tensor, sounds)), True), pad_sequence(tokens, True)


def written(text):
    """In small letters and words alone, so that the search has one spelling to follow."""
    text = re.sub(r"\d+", lambda it: in_words(int(it[0])), text)
    return " ".join(re.findall("[a-z']+", text.lower()))


def in_words(number):
    units, tens = UNITS.split(), TENS.split()
    if number < 20:
        return units[number]
    first = f"{units[number // 100]} hundred" if number >= 100 else tens[number // 10 - 2]
    rest = number % (100 if number >= 100 else 10)
    return f"{first} {in_words(rest)}" if rest else first


def train(worker, steps, rate, folder, meeting):
    torch.manual_seed(1)
    torch.set_num_threads(1)
    distributed.init_process_group("gloo", f"file://{meeting}", world_size=WORKERS, rank=worker)
    model, paths = moonshine(), [folder / f"{part}.onnx" for part in FILES]
    for path in filter(Path.exists, paths):
        load_adapter(model, path)
    weights = [it for it in model.parameters() if it.requires_grad]
    optimiser = torch.optim.AdamW(weights, rate, betas=(0.9, 0.98), fused=True)
    pace = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / WARM_UP, 1, 1.5 * (1 - step / steps))
    )
    shared = DistributedDataParallel(model.model)
    losses, started = [], time.monotonic()
    for step, (sounds, tokens) in enumerate(islice(batches(worker, seed=steps), steps), start=1):
        states = shared(sounds, decoder_input_ids=tokens[:, :-1], use_cache=False).last_hidden_state
        counted = tokens[:, 1:] > 0
        loss = cross_entropy(model.proj_out(states[counted]), tokens[:, 1:][counted], reduction="sum")
        (loss / BATCH).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1)
        optimiser.step()
        optimiser.zero_grad()
        pace.step()
        losses.append(loss.item() / BATCH)
        if worker == 0 and (step % REPORT_EVERY == 0 or step == steps):
            seconds = time.monotonic() - started
            print(f"Step {step}: loss {np.mean(losses[-REPORT_EVERY:]):.2f}, {seconds:.0f} s", flush=True)
            for path in paths:
                save_adapter(model, path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1600)
    parser.add_argument("--rate", type=float, default=7e-4, help="of learning, at its peak")
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    os.environ["GLOO_SOCKET_IFNAME"] = "lo"  # the workers talk over loopback
    with TemporaryDirectory() as folder:
        torch.multiprocessing.spawn(
            train, (arguments.steps, arguments.rate, arguments.folder, Path(folder, "meeting")), WORKERS
        )


if __name__ == "__main__":
    main()
