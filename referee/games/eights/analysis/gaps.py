"""Which rulings a hole in the log would explain, and where that hole would be."""

from collections.abc import Container, Iterator, Sequence
from itertools import dropwhile, islice

from referee.core.entries import Insert
from referee.core.match import Match
from referee.core.moves import Move
from referee.core.round_log import RoundLog, Step
from referee.games.eights.analysis import recall
from referee.games.eights.moves import (
    Call,
    CatchUp,
    Collect,
    Draw,
    Gap,
    GoOut,
    Holds,
    NextUp,
    Pass,
    Penalty,
    Play,
    Reshuffle,
    UnseenPlay,
)
from referee.games.eights.play.round import Round
from referee.games.eights.play.turns import implies_pass

PLAYS_THAT_SETTLE = 2  # once so many cards have been accepted since a ruling, it did not lead to a gap


def missed_before(match: Match, move: Move) -> list[tuple[Move, ...]]:
    """For a move that is not logged yet: each run of one or two missed moves that would make it right.

    The likeliest is first, and each missed move names its player. The list is empty if the move is right
    as it is, or if no such run explains it. Announce a run's moves, and then this one.
    """
    log = match.rounds[-1]
    if log.is_closed_to(move) or not match.would_rule(move):
        return []
    return explanations(RoundLog(0, 0, log.standing, log.round), move)


def explanations(before: RoundLog, move: Move) -> list[tuple[Move, ...]]:
    """As `missed_before`, for a move that follows this log."""
    singles = [(it,) for it in _easily_missed(before.round) if is_right(before, [it, move])]
    pairs: list[tuple[Move, ...]] = [
        (first, second)
        for first in _easily_missed(before.round)
        if (first,) not in singles
        for second in _easily_missed(followed_by(before, [first]).round)
        if (second,) not in singles and is_right(before, [first, second, move])
    ]
    return [*singles, *pairs]


def gaps_admitted(match: Match, move: Move) -> Iterator[Insert]:
    """If this move admits that the log was wrong, the gaps that withdraw the rulings that led to it.

    Record each before asking for the next.
    """
    log = match.rounds[-1]
    if isinstance(move, Holds) and (final := _false_ending(log, move)):
        yield Insert(Holds(move.player), final.id)  # so the round, and the match, never ended
    elif _admits_a_gap(log.round, move):
        # A count given again explains only what depended on that count.
        gap = Holds(move.player) if isinstance(move, Holds) else Gap()
        yield from _gaps(match, log.logged_round, _unsettled(log), gap)


def gaps_played_over(match: Match, unnoticed: Container[int]) -> Iterator[Insert]:
    """The gaps that withdraw the rulings on these moves, which nobody saw and play went on from.

    The latest moves' rulings are left for the table to see, and so is a penalty that is still to draw.
    Record each gap before asking for the next.
    """
    for log in match.rounds:
        steps = [step for step in dropwhile(is_accused, reversed(log.steps)) if step.id in unnoticed]
        in_view = _penalties_to_draw(log) if log is match.rounds[-1] else set()
        if any(is_accused(step) and step.id not in in_view for step in steps):
            yield from _gaps(match, log.logged_round, {step.id for step in steps}, Gap())


def is_accused(step: Step) -> bool:
    return any(ruling.effect != "stands" for ruling in step.rulings)


def log_before(log: RoundLog, place: int) -> RoundLog:
    """A log with no steps, that starts where the step in this place did."""
    standing, round = log.opening
    for _, _, round, standing in islice(log.positions(), place):  # noqa: B007
        pass
    return RoundLog(0, 0, standing, round)


def followed_by(before: RoundLog, moves: Sequence[Move]) -> RoundLog:
    log = RoundLog(0, 0, before.standing, before.round)
    for move in moves:
        log.add(0, move)
    return log


def is_right(before: RoundLog, moves: Sequence[Move]) -> bool:
    return not any(map(is_accused, followed_by(before, moves).steps))


_MAY_END_A_ROUND = (Play, UnseenPlay, Pass)


def place_of_ending(log: RoundLog) -> int | None:
    """Where the play or pass is that ended the round by the log's own count, if one did."""
    if not log.round.pile or log.round.phase == "playing":
        return None
    if log.before_last[1].phase == "playing" and not any(isinstance(it.move, Holds) for it in log.steps):
        # Only a count given again reopens a round, so nothing ended it sooner, and it need not be replayed.
        return len(log.steps) - 1 if isinstance(log.steps[-1].move, _MAY_END_A_ROUND) else None
    for place, (step, before, after, _) in enumerate(log.positions()):
        if before.phase == "playing" != after.phase and isinstance(step.move, _MAY_END_A_ROUND):
            return place
    return None


def place_for_gap(log: RoundLog, place: int) -> int:
    """A move that came too late is explained by a gap before the round seemed to end."""
    step = log.steps[place]
    too_late = isinstance(step.move, Play | Draw | Pass | Call) and step.rulings[0].code.endswith("-over")
    ending = place_of_ending(log) if too_late else None
    return place if ending is None else ending


def _easily_missed(round: Round) -> Iterator[Move]:
    """The likeliest first."""
    if round.phase != "playing":
        return
    if round.silent is not None:
        yield Call(round.silent)
    yield from (Draw(player) for player in round.owed)
    if round.turn not in round.owed:
        yield Draw(round.turn)
        if round.fitting():
            yield UnseenPlay(round.turn)
        yield Pass(round.turn)
    if round.rules.reshuffles:
        yield Reshuffle(round.turn)


def _admits_a_gap(round: Round, move: Move) -> bool:
    if isinstance(move, NextUp):
        return round.phase == "playing" and move.player != round.turn and not implies_pass(round, move.player)
    if isinstance(move, Holds):
        return move.count != round.hands.get(move.player, move.count)
    if isinstance(move, GoOut | Collect):  # the log has them holding cards
        return round.phase == "playing" and bool(round.hands.get(move.player))
    return isinstance(move, CatchUp | Gap) and round.under_way


def _false_ending(log: RoundLog, count: Holds) -> Step | None:
    """The play that won this player a round with no hands to count, though they have cards left."""
    round = log.round
    is_won = round.phase == "scored" and round.finisher == count.player and not round.rules.counts_hands
    place = place_of_ending(log) if is_won else None
    return None if place is None else log.steps[place]


def _unsettled(log: RoundLog) -> set[int]:
    """The latest moves, back to a penalty that the table gave, and any missed call not yet drawn for."""
    ids = _penalties_to_draw(log)
    plays = 0
    for step in reversed(log.steps):
        plays += isinstance(step.move, Play) and not step.refused
        if plays == PLAYS_THAT_SETTLE or isinstance(step.move, Penalty | CatchUp):
            break
        if not _is_penalty(step):
            ids.add(step.id)
    return ids


def _penalties_to_draw(log: RoundLog) -> set[int]:
    """The moves at which a call was missed, where nothing has been drawn for it yet."""
    return {missed[0] for player in log.round.owed if (missed := recall.missed_call(log, player))}


def _is_penalty(step: Step) -> bool:
    return bool(step.rulings) and all(ruling.effect == "penalty" for ruling in step.rulings)


def _gaps(match: Match, logged_round: int, ids: set[int], gap: Move) -> Iterator[Insert]:
    """The gap before each of these moves that has a ruling, where it withdraws that ruling."""
    while log := next((it for it in match.rounds if it.logged_round == logged_round), None):
        place = next((n for n, step in enumerate(log.steps) if step.id in ids and is_accused(step)), None)
        if place is None:
            return
        ids.remove(log.steps[place].id)
        start = place_for_gap(log, place)
        moves = [gap, *(step.as_told for step in log.steps[start : place + 1])]
        first, *_, last = followed_by(log_before(log, start), moves).steps
        if not (is_accused(first) or is_accused(last)):
            yield Insert(gap, log.steps[start].id)
