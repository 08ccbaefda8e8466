"""Choosing among the recogniser's guesses.

A guess's weight is the log of the odds that it was said, and not talk. The figures were fitted to the
benchmark's tuning rounds.
"""

from typing import NamedTuple

from referee.core.entries import Redo, Undo
from referee.core.match import Match
from referee.hearing import asking, missed
from referee.hearing.games import talk_of
from referee.hearing.grammar import Tags, phrase_count
from referee.hearing.meanings import Direct, distinct, meanings
from referee.hearing.readings import Reading
from referee.hearing.results import Asked, Choice, Guess, Ignored, Speech, Understood
from referee.hearing.vocabulary import Vocabulary, vocabulary_for
from referee.wording import hearing as say

# Added to a guess's log-probability. A long phrase is seldom matched by chance.
A_PHRASE = 2.4
A_WORD = 1.3
COMMON = 4.2  # one of the commonest ways of saying it
MOST_WORDS, MOST_UNCOMMON_WORDS = 6, 4  # the grammar has so many long phrases that one may match by chance
# Handicaps.
ANOTHER_PHRASE = 1.0
FOUL = 3.5  # a move that would be ruled against, or words that could be several moves
UNFINISHED = 2.5  # one that lacks a part, like a wild card with no suit
UNUSUAL = 0.5  # one that is in order but unlikely
TERSE = 2.4  # one that talk can easily sound like
# A clear transcript of other words is a sign of talk. A muffled one says little.
CONTRADICTED = 2.0
UNCOVERED = 1.0  # more, for each word of the transcript beyond the guess's, bar the first
MUFFLED = -4.0  # the transcript's log-probability at which it no longer counts
# Deciding.
SURE = 1.0  # a guess that weighs less is a question
TALK = -1.0  # and one that weighs less than this is let pass
RIVAL = 1.0  # a second meaning this close to the best makes it a question
TERSE_RIVAL = 4.5  # the same, for a lone word: it has no others to bear it out


class Heard(NamedTuple):
    words: str
    result: Understood


class _Meaning(NamedTuple):
    words: str
    found: Direct | list[Reading]
    weight: float
    is_faint: bool
    is_foul: bool
    margin: float  # within which another meaning is its rival


def understand_speech(speech: Speech, match: Match, pending: Asked | None = None) -> Heard:
    """As `understand`. A move in order counts for more, but a foul is still heard, and asked about."""
    vocabulary, pending = vocabulary_for(match, typed=False), asking.open_question(pending, match)
    heard: list[_Meaning] = []
    transcript = vocabulary.split(speech.transcript)
    weights = {guess.words: _weight(guess, speech, vocabulary) for guess in speech.guesses}
    for words, weight in sorted(weights.items(), key=lambda it: -it[1]):
        if weight < max((it.weight - it.margin for it in heard), default=TALK):
            break
        doubt = _contradiction(words.split(), transcript, speech, vocabulary)
        if meaning := _meaning(words, weight, doubt, transcript, match, pending):
            heard.append(meaning)
    if not heard:
        return Heard(speech.transcript, Ignored())
    best, *others = sorted(heard, key=lambda it: -it.weight)
    rivals = [
        it.found for it in others if it.weight > best.weight - best.margin and isinstance(it.found, list)
    ]
    result = _result(best, [reading for found in rivals for reading in found], match)
    return Heard(speech.transcript if isinstance(result, Ignored) else best.words, result)


def _weight(guess: Guess, speech: Speech, vocabulary: Vocabulary) -> float:
    """From the sound and the form of words alone."""
    words = guess.words.split()
    is_common = vocabulary.is_common(words)
    length = min(
        len(set(words) - vocabulary.grammar.fillers), MOST_WORDS if is_common else MOST_UNCOMMON_WORDS
    )
    return guess.score + speech.confidence + A_PHRASE + A_WORD * length + COMMON * is_common


def _contradiction(words: list[str], transcript: list[str], speech: Speech, vocabulary: Vocabulary) -> float:
    if not vocabulary.parses(words).isdisjoint(vocabulary.parses(transcript)):
        return 0
    clarity = max(0, 1 - speech.confidence / MUFFLED)
    return clarity * (CONTRADICTED + UNCOVERED * max(0, len(transcript) - len(words) - 1))


def _meaning(
    text: str, weight: float, doubt: float, transcript: list[str], match: Match, pending: Asked | None
) -> _Meaning | None:
    """None if the guess is too far off, or means nothing now."""
    words, vocabulary = text.split(), vocabulary_for(match, typed=False)
    parses = vocabulary.parses(words)
    weight -= ANOTHER_PHRASE * (min(map(phrase_count, parses), default=1) - 1)
    if weight - doubt < TALK or (found := meanings(parses, match, pending)) == []:
        return None
    is_faint, is_foul = weight - doubt < SURE, False
    is_terse = _is_terse(found, parses)
    if is_terse and parses.isdisjoint(vocabulary.parses(transcript)):
        if len(transcript) > len(words):
            return None
        is_faint, weight = True, weight - TERSE
    if isinstance(found, list):
        talk = talk_of(match)
        completed = [it for reading in found for it in talk.completions(reading) or [reading]]
        is_foul = all(reading.rulings for reading in completed)
        if is_foul and weight - doubt < SURE:  # fouls are rarer than talk that sounds a little like one
            return None
        if is_foul or len(found) > 1:
            weight -= FOUL
        elif len(completed) > 1:
            weight -= UNFINISHED
        elif not talk.is_usual(found[0]):
            weight -= UNUSUAL
    return _Meaning(text, found, weight, is_faint, is_foul, TERSE_RIVAL if is_terse else RIVAL)


def _is_terse(found: Direct | list[Reading], parses: set[Tags]) -> bool:
    """Whether it is a phrase that talk can easily sound like, such as “yeah” or a bare number."""
    if isinstance(found, list):
        return all(it.last_phrase and it.last_phrase.get("terse") for it in found)
    return all("terse" in dict(tags) for tags in parses)


def _result(best: _Meaning, rivals: list[Reading], match: Match) -> Understood:
    found = best.found
    if not isinstance(found, list):
        if best.is_faint and isinstance(found, Undo | Redo):
            return asking.confirm(
                Choice(say.undoing() if isinstance(found, Undo) else say.redoing(), found), match
            )
        return Ignored() if best.is_faint else found
    if len(found) > 1:
        return Ignored() if best.is_faint else asking.which(found)
    consequence = talk_of(match).consequence
    others = [it for it in distinct(rivals) if consequence(it) != consequence(found[0])][:3]
    is_clear = found[0].sure and found[0].replaces is None and not (best.is_faint or others)
    if is_clear and (question := missed.question(found[0].moves, best.words, match)):
        return question
    if best.is_faint or best.is_foul or others:
        return asking.confirm(asking.choice_for(found[0]), match, [asking.choice_for(it) for it in others])
    return asking.decided(found)
