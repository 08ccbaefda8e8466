"""What is said in the benchmark's rounds. The tuning set has its own voices, names, deals and remarks.

The held-out voices, on other deals, were also used to check the thresholds. Kokoro's were used for nothing.

The ways of saying a move are the same in all, and all are among the grammar's common phrases: this
measures the ear. The remarks are model-written, and the held-out ones without sight of the grammar.
"""

from pathlib import Path
from random import Random
from typing import NamedTuple

from referee.core.match import Match
from referee.games.eights.moves import Call, Deal, Draw, Pass, Play, Show
from referee.games.eights.rules.cards import RANK, RANK_WORDS, SUIT_WORDS
from referee.wording.eights.cards import card_name
from tests.matches import played


class Set(NamedTuple):
    voices: tuple[str, ...]
    names: tuple[str, ...]  # each round has the next four
    rounds: tuple[tuple[int, str], ...]  # a seed and a variant
    remarks: list[str]


def _remarks(name):
    return (Path(__file__).with_name("remarks") / f"{name}.txt").read_text("utf-8").splitlines()


VARIANTS = ("classic", "uno", "mau-mau", "switch", "classic")
SETS = {
    "tuning": Set(
        ("en_US-bryce-medium", "festival-ked", "en_US-bryce-medium*1.2", "festival-ked*1.25"),
        (
            *("Ann", "Ben", "Cy", "Oma", "Peter", "Maya", "Dad", "Sophie"),
            *("Tom", "Rachel", "Omar", "Granny", "Kate", "Leo", "Julia", "Sam"),
        ),
        tuple(enumerate(("classic", "uno", "draw-one", "mau-mau", "uno", "switch") * 2, start=1)),
        _remarks("tuning"),
    ),
    "held-out": Set(
        ("en_US-ljspeech-medium", "en_GB-cori-high", "flite-slt", "flite-awb", "en_US-norman-medium"),
        ("Nina", "Harry", "Lucy", "Grandpa"),
        tuple(enumerate(VARIANTS * 4, start=101)),
        _remarks("held-out"),
    ),
    "kokoro": Set(
        tuple(f"kokoro-{it}" for it in ("af_sarah", "bm_george", "am_michael", "bf_emma", "af_sky")),
        ("Imogen", "Raj", "Carlos", "Zoe", "Nan", "Theo", "Priya", "Jake"),
        tuple(enumerate(VARIANTS[:4], start=91)),
        _remarks("held-out"),
    ),
}


class Line(NamedTuple):
    kind: str  # move, foul or remark
    breaths: tuple[str, ...]
    voice: str
    move: object
    match: Match  # as it truly stood


def script(chosen, rounds=None):
    """Every move of each round in order, with remarks and fouls between them."""
    remarks, said = chosen.remarks, 0
    for number, (seed, variant) in enumerate(chosen.rounds[:rounds]):
        rng = Random(seed)
        names = chosen.names[4 * number % len(chosen.names) :][:4]
        whole = played(seed, variant, players=4, rules={}, names=names, length=400)
        match = Match(whole.start)
        for step in whole.rounds[0].steps:
            move, round = step.move, match.round
            voice = chosen.voices[(number + getattr(move, "player", 0)) % len(chosen.voices)]
            if rng.random() < 0.35:
                other = chosen.voices[(said + said // len(remarks)) % len(chosen.voices)]
                yield Line("remark", (remarks[said % len(remarks)],), other, None, match)
                said += 1
            if isinstance(move, Play) and move.player == round.turn and rng.random() < 0.2:
                unfit = sorted(round.rules.deck.copies.keys() - round.fitting() - round.wilds(round.turn))
                if unfit:
                    foul = Play(move.player, (rng.choice(unfit),))
                    yield Line("foul", _breaths(foul, match, rng), voice, foul, match)
            if breaths := _breaths(move, match, rng):
                yield Line("move", breaths, voice, move, match)
            match = match.preview(match.said(move))


def _breaths(move, match, rng):
    """Nothing for a move that a table does not say aloud."""
    round, name = match.round, match.names[getattr(move, "player", 0) or match.round.dealer]
    named = getattr(move, "player", 0) != round.turn or bool(round.owed) or rng.random() < 0.25
    call = "Uno" if round.rules.options.call == "UNO" else rng.choice(["last card", "one card left"])
    match move:
        case Deal(_, card, suit):
            lead = rng.choice([f"{name} deals the", "the first card is the"])
            return (f"{lead} {card_name(card)}{f', make it {SUIT_WORDS[suit]}' if suit else ''}.",)
        case Play(_, cards, suit, called):
            leads = [f"{name} plays the ", f"{name} put down the "] if named else ["", "", "", "I play the "]
            words = rng.choice(leads) + " and the ".join(map(card_name, cards))
            if suit and not called and rng.random() < 0.25:
                return f"{words}.", f"{SUIT_WORDS[suit]}."
            if suit:
                words += f", {rng.choice(['make it', 'calling', 'I call'])} {SUIT_WORDS[suit]}"
            return (f"{words}, {call}." if called else f"{words}.",)
        case Draw(_, count) if (count := count or round.due(move.player)) > 1:
            lead = rng.choice([f"{name} draws", f"{name} picks up"] if named else ["I pick up", "I draw"])
            return (f"{lead} {RANK_WORDS.get(str(count), count)}.",)
        case Draw():
            ways = [f"{name} takes a card.", f"{name} draws one."]
            bare = (
                "Drawing." if round.due(move.player) == 1 else "Drawing one."
            )  # alone, it means all that is due
            return (rng.choice(ways if named else [bare, "I pick up one.", "I draw a card."]),)
        case Pass():
            return (f"{name} passes." if named else rng.choice(["Pass.", "I pass.", "Can't go."]),)
        case Call():
            return (f"{call}!",)
        case Show(_, cards) if 0 < len(cards) <= 4 and rng.random() < 0.6:
            ranks = [RANK_WORDS[RANK[card]] for card in cards]
            *most, last = [f"{'an' if rank[0] in 'ae' else 'a'} {rank}" for rank in ranks]
            return (f"{name} has {', '.join(most)}{' and ' * bool(most)}{last}.",)
        case Show(_, cards, points):
            return (f"{name} has {points + sum(map(round.rules.value, cards))} points.",)
    return ()
