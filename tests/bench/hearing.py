"""How well the referee hears whole rounds in a noisy room. Every voice in them is synthetic.

    python -m tests.bench.hearing [--set tuning|kokoro] [--clean] [--rounds N] [--keep FILE] [--verbose]
    python -m tests.bench.hearing --phrases [--clean]
    python -m tests.bench.hearing --real FOLDER

Needs the `voice` extra, piper-tts and Flite. The tuning set needs Festival with `festvox-kdlpc16k`, and
Kokoro's needs npm. Each utterance is heard against the match as it truly stood, so one mistake is counted
once. `--real` takes a folder of WAV files named for what they say:
`ten-of-clubs.wav`, `7_anyone_0.wav` for a number, and anything else for talk. `--keep` stores what the
recogniser made of each line and uses it next time, so that the weighing can be tuned without the model.
"""

import argparse
import pickle
import re
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median, quantiles

import numpy as np
import psutil

from referee.core.entries import Redo, Replace, Undo
from referee.core.match import Match
from referee.games.eights.moves import Deal, GoOut
from referee.games.eights.rules.cards import RANK_WORDS
from referee.games.eights.rules.setup import new_start
from referee.hearing.games import talk_of
from referee.hearing.listening import load_model, recognise_samples
from referee.hearing.readings import Reading
from referee.hearing.results import Asked, Moves, still_pending
from referee.hearing.speech.sound import read_recording, utterances
from referee.hearing.understand import understand
from referee.hearing.weighing import understand_speech
from tests.bench.hearing_script import SETS, script
from tests.hearing.test_fresh_phrases import PHRASES, SCENES, outcome_of
from tests.hearing.voices import in_a_room, spoken

LOGGED = Moves | Replace | Undo | Redo


def in_grammar(speech, match, pending):
    return understand_speech(speech, match, pending).result


def transcribed(speech, match, pending):
    """The plain way: transcribe, then understand the text, with the same grammar and all its slips."""
    return understand(speech.transcript.rstrip("?"), match, pending)


WAYS = in_grammar, transcribed


def verdict(line, speeches, way):
    pending = None
    for speech in speeches:
        result = way(speech, line.match, pending)
        pending = still_pending(pending, result)
        if isinstance(result, LOGGED):
            break
    if line.kind == "remark":
        return "taken for a move" if isinstance(result, LOGGED) else "asked" if pending else "let pass"
    if isinstance(result, LOGGED):
        return "logged right" if is_right(result, line) else "logged wrong"
    if pending:
        offered = any(is_right(choice.means, line) for choice in pending.choices)
        return "asked, with the right choice" if offered else "asked, without it"
    return "missed"


def is_right(result, line):
    consequence = talk_of(line.match).consequence
    truth = consequence(Reading(line.match, (line.move,)))
    return isinstance(result, Moves) and consequence(Reading(line.match, result.moves)) == truth


def heard_rounds(name, clean=False, rounds=None, keep=None):
    """Each line with what the recogniser made of its breaths, and the processor time for each."""
    heard = pickle.loads(keep.read_bytes()) if keep and keep.exists() else {}
    for number, line in enumerate(script(SETS[name], rounds)):
        if number not in heard:
            heard[number] = heard_line(line, None if clean else np.random.default_rng(number))
        yield line, *heard[number]
    if keep:
        keep.write_bytes(pickle.dumps(heard))


def heard_line(line, room):
    speeches, seconds = [], []
    for words in line.breaths:
        samples = spoken(words, line.voice)
        samples = in_a_room(samples, room) if room else samples
        started = time.process_time()
        speeches.append(recognise_samples(samples, line.match))
        understand_speech(speeches[-1], line.match)
        seconds.append(time.process_time() - started)
    return speeches, seconds


def report(heard, verbose):
    counts, times = {in_grammar: Counter(), transcribed: Counter()}, []
    by_voice = defaultdict(Counter)
    for line, speeches, seconds in heard:
        times += seconds
        verdicts = {way: verdict(line, speeches, way) for way in counts}
        for voice in (line.voice, "All of Piper" if line.voice.startswith("en_") else "All the others"):
            by_voice[voice].update([line.kind, (line.kind, verdicts[in_grammar])])
        for way, count in counts.items():
            found = verdicts[way]
            count.update([(line.kind, ""), (line.kind, found)])
            usual = {"move": "logged right", "foul": "asked, with the right choice", "remark": "let pass"}
            if verbose and way is in_grammar and found != usual[line.kind]:
                guesses = [
                    (it.transcript, round(it.confidence, 1), [(w, round(s, 1)) for w, s in it.guesses[:4]])
                    for it in speeches
                ]
                print(f"{line.kind} {found}: {line.voice} {line.breaths} {guesses}", flush=True)
    print(f"{'':40}{'inside the grammar':>20}{'plain transcription':>22}")
    for kind, found in sorted(counts[in_grammar] | counts[transcribed]):
        total = counts[in_grammar][kind, ""]
        cells = [f"{count[kind, found]} ({count[kind, found] / total:.1%})" for count in counts.values()]
        print(f"  {found:38}{cells[0]:>20}{cells[1]:>22}" if found else f"{total} {kind}s")
    for voice, count in sorted(by_voice.items()):
        right, wrong = count["move", "logged right"], count["move", "logged wrong"]
        print(
            f"{voice}: of {count['move']} moves, {right} logged right, {wrong} wrong "
            f"and {count['move', 'missed']} missed; "
            f"of {count['remark']} remarks, {count['remark', 'taken for a move']} taken for moves"
        )
    print(
        f"Processor time a phrase: median {median(times):.2f} s, 95% under {quantiles(times, n=20)[-1]:.2f} s"
    )


def real_speech(folder):
    """A number is heard as a hand's points, and the rest just after the seven of clubs is turned up."""
    match = Match(new_start(["Ann", "Ben"], house_rules={"scoring": "losers-pay"}))
    counting = match.preview(match.said(GoOut(1)))
    playing = match.preview(match.said(Deal(2, "7C")))
    counts = Counter()
    for path in sorted(folder.rglob("*.wav")):
        with path.open("rb") as file:
            samples = read_recording(file)
        number = re.match(r"(\d+)_", path.name)
        said = RANK_WORDS[number[1]] if number else path.stem.replace("-", " ")
        kind = "number" if number else "card phrase" if " of " in said else "stretch of talk"
        parts = [part for _, part in utterances(samples)] if kind == "stretch of talk" else [samples]
        scene = counting if number else playing
        for part in parts:
            speech = recognise_samples(part, scene)
            for way in WAYS:
                result, truth = way(speech, scene, None), understand(said, scene)
                is_same = result == truth or (
                    kind == "stretch of talk" and not isinstance(result, LOGGED | Asked)
                )
                found = "right" if is_same else "wrong" if isinstance(result, LOGGED) else "missed"
                if isinstance(result, Asked) and not is_same:
                    found = "asked, rightly" if result.choices[0].means == truth else "asked, wrongly"
                counts[kind, way.__name__, found] += 1
                if not is_same and way is in_grammar:
                    print(f"{path.name}: {found}: {speech}")
    for (kind, way, found), count in sorted(counts.items()):
        print(f"{kind:18}{way:14}{found:18}{count}")


def fresh_phrases(clean):
    """Ways of saying things that were written without sight of the grammar, in the held-out voices."""
    counts, voices = Counter(), SETS["held-out"].voices
    for number, phrase in enumerate(PHRASES[-300:]):
        scene, samples = SCENES[phrase["scene"]], spoken(phrase["says"], voices[number % len(voices)])
        samples = samples if clean else in_a_room(samples, np.random.default_rng(number))
        speech = recognise_samples(samples, scene)
        counts.update((way.__name__, outcome_of(way(speech, scene, None), phrase)) for way in WAYS)
    for (way, found), count in sorted(counts.items()):
        print(f"{way:14}{found:14}{count}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=SETS, default="held-out")
    parser.add_argument("--clean", action="store_true", help="no echo and no talk")
    parser.add_argument("--rounds", type=int, metavar="N", help="only the first N")
    parser.add_argument("--keep", type=Path, metavar="FILE")
    parser.add_argument("--real", type=Path, metavar="FOLDER")
    parser.add_argument("--phrases", action="store_true", help="speak the last 300 fresh phrases")
    parser.add_argument("--verbose", action="store_true", help="show each mistake")
    arguments = parser.parse_args()
    if not (arguments.keep and arguments.keep.exists()):
        load_model()
    if arguments.real:
        real_speech(arguments.real)
    elif arguments.phrases:
        fresh_phrases(arguments.clean)
    else:
        print(f"Synthetic voices: {', '.join(SETS[arguments.set].voices)}")
        heard = heard_rounds(arguments.set, arguments.clean, arguments.rounds, arguments.keep)
        report(heard, arguments.verbose)
    print(f"Memory in use: {psutil.Process().memory_info().rss / 2**20:.0f} MB")


if __name__ == "__main__":
    main()
