"""Choosing among the recogniser's guesses.

A guess's weight is the log of the odds that it was said, and not talk. The figures suit the default
model with its adapter; docs/listening.md says what they were fitted to.
"""

from typing import NamedTuple

from referee.core.entries import Redo, Undo
from referee.core.match import Match
from referee.hearing import asking, missed
from referee.hearing.games import talk_of
from referee.hearing.grammar import Tags, phrase_count
from referee.hearing.meanings import Direct, distinct, meanings
from referee.hearing.readings import Reading
from referee.hearing.results import Asked, Guess, Ignored, Speech, Understood
from referee.hearing.vocabulary import Vocabulary, vocabulary_for

# Added to a guess's log-probability. A long phrase is seldom matched by chance.
A_PHRASE = 1.5
A_WORD, MOST_WORDS = 0.8, 6
COMMON = 2.0  # one of the commonest ways of saying it
AWAITED = 3.0  # the part that the referee has just asked for, like a wild card's suit
# Handicaps.
ANOTHER_PHRASE = 1.0
FOUL = 3.0  # a move that would be ruled against, or words that could be several moves
UNFINISHED = 1.5  # one that lacks a part, like a wild card with no suit
UNUSUAL = 0.5  # one that is in order but unlikely
TERSE = 2.4  # one that talk can easily sound like
# A clear transcript of other words is a sign of talk. A muffled one says little.
CONTRADICTED = 2.0
UNCOVERED = 1.0  # more, for each word of the transcript beyond the guess's, bar the first
MUFFLED = -4.0  # the transcript's log-probability at which it no longer counts
# Deciding.
WORDLESS = -3.0  # a transcript whose words are this unlikely on average is of a shuffle or a cough
SURE = 1.0  # a guess that weighs less is a question
TALK = -1.0  # and one that weighs less than this is let pass
RIVAL = 1.0  # a second meaning this close to the best makes it a question
TERSE_RIVAL = 4.5  # the same, for a lone word: it has no others to bear it out
MOST_RIVALS = 3  # offered in one question


class Heard(NamedTuple):
    words: str
    result: Understood


class _Meaning(NamedTuple):
    words: str
    found: Direct | list[Reading]
    weight: float
    is_talk: bool  # too unlikely to be acted on, though it may cast doubt on another
    is_faint: bool
    is_foul: bool
    margin: float  # within which another meaning is its rival


def understand_speech(speech: Speech, match: Match, pending: Asked | None = None) -> Heard:
    """As `understand`. A move in order counts for more, but a foul is still heard, and asked about."""
    vocabulary, pending = vocabulary_for(match, typed=False), asking.open_question(pending, match)
    heard: list[_Meaning] = []
    transcript = vocabulary.split(speech.transcript)
    if speech.confidence < WORDLESS * len(transcript):
        return Heard("", Ignored())
    awaited = _awaited(pending)
    weights = {guess.words: _weight(guess, speech, vocabulary) for guess in speech.guesses}
    for words, weight in sorted(weights.items(), key=lambda it: -it[1]):
        least = max((it.weight - it.margin for it in heard if not it.is_talk), default=TALK)
        if weight + AWAITED * bool(awaited) < least:
            break
        doubt = _contradiction(words.split(), transcript, speech, vocabulary)
        if meaning := _meaning(words, weight, doubt, transcript, match, pending):
            heard.append(meaning)
    if all(it.is_talk for it in heard):
        return Heard(speech.transcript, Ignored())
    best, *others = sorted(heard, key=lambda it: (it.is_talk, -it.weight))
    rivals = [it.found for it in others if it.weight > best.weight - best.margin and it.found != best.found]
    if best.found in awaited and any(it in awaited for it in rivals):  # the question stays open
        return Heard(speech.transcript, Ignored())
    moves = [reading for it in rivals if isinstance(it, list) for reading in it]
    result = _result(best, [] if _is_answer(best, pending) else moves, match)
    return Heard(speech.transcript if isinstance(result, Ignored) else best.words, result)


def _awaited(pending: Asked | None) -> list[object]:
    return [choice.means for choice in pending.choices] if pending and pending.for_part else []


def _is_answer(meaning: _Meaning, pending: Asked | None) -> bool:
    return pending is not None and pending.yes_or_no and meaning.found == pending.choices[0].means


def _weight(guess: Guess, speech: Speech, vocabulary: Vocabulary) -> float:
    """From the sound and the form of words alone."""
    words = guess.words.split()
    length = min(len(set(words) - vocabulary.grammar.fillers), MOST_WORDS)
    return guess.score + speech.confidence + A_PHRASE + A_WORD * length + COMMON * vocabulary.is_common(words)


def _contradiction(words: list[str], transcript: list[str], speech: Speech, vocabulary: Vocabulary) -> float:
    if not vocabulary.parses(words).isdisjoint(vocabulary.parses(transcript)):
        return 0
    clarity = max(0, 1 - speech.confidence / MUFFLED)
    return clarity * (CONTRADICTED + UNCOVERED * max(0, len(transcript) - len(words) - 1))


def _meaning(
    text: str, weight: float, doubt: float, transcript: list[str], match: Match, pending: Asked | None
) -> _Meaning | None:
    """None if the guess means nothing now."""
    words, vocabulary = text.split(), vocabulary_for(match, typed=False)
    parses = vocabulary.parses(words)
    weight -= ANOTHER_PHRASE * (min(map(phrase_count, parses), default=1) - 1)
    if (found := meanings(parses, match, pending)) == []:
        return None
    weight += AWAITED * (found in _awaited(pending))
    is_talk, is_faint, is_foul = weight - doubt < TALK, weight - doubt < SURE, False
    is_terse = _is_terse(found, parses) or isinstance(found, Undo | Redo)  # a false one loses a right move
    if is_terse and parses.isdisjoint(vocabulary.parses(transcript)):
        if len(transcript) > len(words):
            return None
        is_faint, weight = True, weight - TERSE
    if isinstance(found, list):
        talk = talk_of(match)
        completed = [it for reading in found for it in talk.completions(reading) or [reading]]
        is_foul = all(reading.rulings for reading in completed)
        if is_foul and weight - doubt < SURE:  # fouls are rarer than talk that sounds a little like one
            is_talk = True
        if is_foul or len(found) > 1:
            weight -= FOUL
        elif len(completed) > 1:
            weight -= UNFINISHED
        elif not talk.is_usual(found[0]):
            weight -= UNUSUAL
    return _Meaning(text, found, weight, is_talk, is_faint, is_foul, TERSE_RIVAL if is_terse else RIVAL)


def _is_terse(found: Direct | list[Reading], parses: set[Tags]) -> bool:
    """Whether it is a phrase that talk can easily sound like, such as “yeah” or a bare number."""
    if isinstance(found, list):
        return all(it.last_phrase and it.last_phrase.get("terse") for it in found)
    return all("terse" in dict(tags) for tags in parses)


def _result(best: _Meaning, rivals: list[Reading], match: Match) -> Understood:
    found = best.found
    if isinstance(found, Undo | Redo) and (best.is_faint or rivals):
        return asking.confirm_undo(found, match, distinct(rivals)[:MOST_RIVALS])
    if not isinstance(found, list):
        return Ignored() if best.is_faint else found
    if len(found) > 1:
        return Ignored() if best.is_faint else asking.which(found)
    consequence = talk_of(match).consequence
    others = [it for it in distinct(rivals) if consequence(it) != consequence(found[0])][:MOST_RIVALS]
    is_clear = found[0].sure and found[0].replaces is None and not (best.is_faint or others)
    if is_clear and (question := missed.question(found[0].moves, best.words, match)):
        return question
    if best.is_faint or best.is_foul or others:
        return asking.confirm(asking.choice_for(found[0]), match, [asking.choice_for(it) for it in others])
    return asking.decided(found)
