"""The referee's own questions: putting them, and matching the table's reply to a choice."""

from collections.abc import Sequence

from referee.core.entries import Redo, Replace, Undo
from referee.core.match import Match
from referee.core.moves import Move
from referee.hearing.games import talk_of
from referee.hearing.readings import Phrase, Reading
from referee.hearing.results import Asked, Choice, Dismissed, Moves, Picked
from referee.wording import hearing as say

MOST_CHOICES = 12

Settled = Moves | Replace | Undo | Redo | Asked | Picked | Dismissed


def decided(readings: Sequence[Reading]) -> Settled:
    first = readings[0]
    if len(readings) > 1:
        return which(readings)
    return _settled(first) if first.sure else confirm(choice_for(first), first.before)


def _settled(reading: Reading) -> Settled:
    """A reading that is certain, though it may lack a part."""
    completions = talk_of(reading.before).completions(reading)
    return which(completions) if completions else reading.result


def choice_for(reading: Reading) -> Choice:
    return Choice(say.choice(reading.named, reading.before, reading.replaces is not None), _settled(reading))


def which(readings: Sequence[Reading]) -> Asked:
    match = readings[0].before
    if question := talk_of(match).ask_for_part(readings):
        return question
    choices = [choice_for(reading) for reading in readings[:MOST_CHOICES]]
    text = say.which([choice.label for choice in choices])
    return Asked(text, (*choices, Choice(say.neither(), Dismissed())), match.size)


def confirm(first: Choice, match: Match, others: Sequence[Choice] = ()) -> Asked:
    choices = (Choice(say.yes(), first.means, first.replies), *others, Choice(say.no(), Dismissed()))
    return Asked(say.is_that_right(first.label), choices, match.size, yes_or_no=True)


def confirm_undo(heard: Undo | Redo, match: Match, others: Sequence[Reading]) -> Asked:
    """Saying it again is a yes. `others` are the moves that it sounded like."""
    label, word = (say.undoing(), "undo") if isinstance(heard, Undo) else (say.redoing(), "redo")
    return confirm(Choice(label, heard, (word,)), match, [choice_for(reading) for reading in others])


def open_question(pending: Asked | None, match: Match) -> Asked | None:
    return pending if pending and pending.size == match.size else None


def offered(pending: Asked, match: Match) -> list[Reading]:
    """The moves among a question's choices."""
    if pending.doubted:
        return [Reading(match, pending.doubted)]
    return [reading for choice in pending.choices if (reading := _reading_of(choice.means, match))]


def _reading_of(means: Settled, match: Match) -> Reading | None:
    if isinstance(means, Moves):
        return Reading(match, means.moves)
    return Reading(match, (means.move,), means.target) if isinstance(means, Replace) else None


def reply(phrase: Phrase, pending: Asked, match: Match) -> Settled | None:
    """None if the phrase does not answer the question."""
    choices = pending.choices
    for choice in choices:
        if phrase.kind in choice.replies:
            return choice.means
    if phrase.kind in ("no", "never-mind", "leave-it", "undo"):
        return Dismissed()
    if phrase.kind == "yes":
        return choices[0].means if pending.yes_or_no else None
    if place := phrase.number("place"):
        return choices[place - 1].means if place <= len(choices) else None
    if pending.doubted:  # “Oma did”
        missed = [move for move in _moves_of(choices[0].means, match) if move not in pending.doubted]
        return choices[0].means if phrase.kind == "player" and phrase.player == missed[0].speaker else None
    fitting = talk_of(match).fitting(phrase, [_moves_of(choice.means, match) for choice in choices])
    return choices[fitting[0]].means if len(fitting) == 1 else None


def _moves_of(means: Settled, match: Match) -> tuple[Move, ...]:
    reading = _reading_of(means.choices[0].means if isinstance(means, Asked) else means, match)
    return reading.named if reading else ()
