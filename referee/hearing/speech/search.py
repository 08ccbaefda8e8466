"""A beam search for the likeliest words inside the grammar, beside the likeliest words of any kind.

Transcribing first and parsing afterwards does not work: “five of clubs” comes back as “five o'clock”.
The commonest phrases have a beam of their own, or in noise the grammar's many odd ones would crowd them out.
Every transcription starts in small letters, as the adapter was trained to write.
"""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from referee.hearing.results import Guess, Speech
from referee.hearing.speech.echo import without_echo
from referee.hearing.speech.model import Decoding, Floats, Model, give_back_memory
from referee.hearing.speech.sound import RATE, Samples, foreground
from referee.hearing.speech.spelling import Place, Speller, TokenIndex
from referee.hearing.vocabulary import NAME_FAVOUR, Vocabulary

RIVALRY = 9  # a draft that falls this far behind the best whole guess, in log-probability, is given up
CLOSE = 0.5  # a draft this near the free transcription is as good as it
TOKENS_KEPT = 20  # the likeliest that the grammar allows, for each draft at each step
MOST_FAVOUR = 0.8  # the share of a word's cost that favour can take away
PUNCTUATION_SHARE = 0.4  # of its cost that counts, since nobody says it
SILENCE = 1e-3  # no sample is louder
PEAK = 0.3
PADDING = (RATE // 20, 3 * RATE // 20)  # before and after
LONGEST_BREATH = 15  # seconds; anything longer with no pause is talk
TOKENS_A_SECOND = 7
MOST_TOKENS = 64

Tokens = tuple[int, ...]


class _Breadth(NamedTuple):
    drafts: int
    reach: float  # as RIVALRY, behind the free transcription


ANY_PHRASE, COMMON_PHRASE = _Breadth(7, 12), _Breadth(12, 20)


class _Draft(NamedTuple):
    place: Place
    tokens: Tokens = ()
    finished: float = 0.0  # the log-probability of its finished words, with their favour
    cost: float = 0.0  # of the word that is begun, with none
    score: float = 0.0  # the two together, with the favour that the word may earn


def recognised(model: Model, samples: Samples, vocabulary: Vocabulary) -> Speech:
    if len(samples) < min(PADDING) or np.abs(samples).max() < SILENCE:
        return Speech("", ())
    if len(samples := foreground(samples)) > LONGEST_BREATH * RATE:
        return Speech("", ())
    samples = prepared(samples)
    encoded, most_tokens = model.encode(samples), min(MOST_TOKENS, 6 + TOKENS_A_SECOND * len(samples) // RATE)
    whole = _Beam(model, Speller(vocabulary, vocabulary.grammar), ANY_PHRASE)
    common = _Beam(model, Speller(vocabulary, vocabulary.common), COMMON_PHRASE)
    speech = _searched(Decoding(model, encoded), (whole, common), most_tokens)
    give_back_memory()
    return speech


def prepared(samples: Samples) -> Samples:
    """As the model hears best: with less echo, at one loudness, and with a little silence on each side."""
    samples = without_echo(samples)
    return np.pad(samples * (PEAK / max(SILENCE, float(np.abs(samples).max()))), PADDING)


def _searched(decoding: Decoding, beams: tuple["_Beam", ...], most_tokens: int) -> Speech:
    model = decoding.model
    scores = decoding.step([0], [model.first_token]) + _first_tokens(model)
    scores -= np.logaddexp.reduce(scores[0])
    rows: dict[Tokens, int] = {(): 0}  # drafts with the same tokens share a row
    free: Tokens = ()
    free_score, is_transcribed = 0.0, False
    for _ in range(most_tokens):
        if not is_transcribed:
            token = int(scores[rows[free]].argmax())
            free_score += float(scores[rows[free], token])
            is_transcribed = token == model.last_token
            free = free if is_transcribed else (*free, token)
        for beam in beams:
            beam.advance({tokens: scores[row] for tokens, row in rows.items()}, free_score)
        growing = [draft.tokens for beam in beams for draft in beam.drafts]
        if not (growing := list(dict.fromkeys(growing if is_transcribed else [free, *growing]))):
            break
        scores = decoding.step([rows[it[:-1]] for it in growing], [it[-1] for it in growing])
        rows = {tokens: row for row, tokens in enumerate(growing)}
    found = sorted((it for beam in beams for it in beam.whole.items()), key=lambda it: it[1])
    guesses = [Guess(" ".join(words), score - free_score) for words, score in dict(found).items()]
    transcript = "".join(model.pieces[token] for token in free).strip()
    return Speech(transcript, tuple(sorted(guesses, key=lambda guess: -guess.score)), free_score)


class _Beam:
    def __init__(self, model: Model, speller: Speller, breadth: _Breadth) -> None:
        self.model, self.speller, self.breadth = model, speller, breadth
        self.drafts = [_Draft(speller.start)]
        self.whole: dict[tuple[str, ...], float] = {}

    def advance(self, next_scores: dict[Tokens, Floats], free_score: float) -> None:
        """Note the drafts that could end here, and make the best of them a token longer."""
        for draft in self.drafts:
            if words := self.speller.whole(draft.place):
                ending = float(next_scores[draft.tokens][self.model.last_token])
                self.whole[words] = max(self.whole.get(words, -np.inf), self._finished(draft) + ending)
        best_whole = max(self.whole.values(), default=-np.inf)
        floor = max(free_score - self.breadth.reach, best_whole - RIVALRY)
        longer = [it for draft in self.drafts for it in self._longer(draft, next_scores[draft.tokens], floor)]
        if any(it.score > free_score - CLOSE for it in longer):  # clear speech needs no wide search
            longer = [it for it in longer if it.score > free_score - RIVALRY]
        # Only one is kept of those that differ in spelling or punctuation, so that the beam stays varied.
        kept: dict[object, _Draft] = {}
        for draft in sorted(longer, key=lambda it: -it.score):
            kept.setdefault((draft.place.paths, draft.place.begun), draft)
        self.drafts = list(kept.values())[: self.breadth.drafts]

    def _finished(self, draft: _Draft) -> float:
        """Its score if the word that is begun ends here."""
        word = draft.place.begun
        return draft.finished - _favoured(draft.cost, self.speller.vocabulary.favour(word) if word else 0)

    def _longer(self, draft: _Draft, scores: Floats, floor: float) -> Iterator[_Draft]:
        """A draft with each of its likeliest next tokens."""
        speller, letters = self.speller, self.model.letters
        tokens = np.array(speller.next_tokens(draft.place, _index(self.model)))
        tokens = tokens[scores[tokens] > floor - draft.score - NAME_FAVOUR]
        likely: list[int] = tokens[np.argsort(-scores[tokens])].tolist()
        allowed = ((token, it) for token in likely if (it := speller.spelt(draft.place, letters[token])))
        for token, place in islice(allowed, TOKENS_KEPT):
            finished, cost = draft.finished, draft.cost - float(scores[token])
            if place.words != draft.place.words or not (place.begun or draft.place.begun):
                finished, cost = self._finished(draft), -float(scores[token])
            if not place.begun:  # punctuation
                finished, cost = finished - PUNCTUATION_SHARE * cost, 0
            if (score := finished - _favoured(cost, speller.favour(place))) > floor:
                yield _Draft(place, (*draft.tokens, token), finished, cost, score)


def _favoured(cost: float, favour: float) -> float:
    """Favour makes a word cheaper but never free, or it would pay to add words that were not said."""
    return cost - min(favour, MOST_FAVOUR * cost)


@cache
def _index(model: Model) -> TokenIndex:
    return TokenIndex(model.letters)


@cache
def _first_tokens(model: Model) -> Floats:
    """Added to the first scores, it leaves only the tokens that are in small letters."""
    is_small = [piece.islower() and piece.strip().isalpha() for piece in model.pieces]
    return np.where(is_small, 0, -np.inf).astype(np.float32)
