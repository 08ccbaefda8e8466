"""Moves as lines in a list, with the fouls flagged."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from referee.core.game import GameRules
from referee.core.match import Match
from referee.core.moves import Move, Player
from referee.core.round_log import RoundLog, Step
from referee.wording.narrator import Narrator

RECENT_MOVES = 3
MOST_JOINED = 200  # steps in one line


class MoveLine(NamedTuple):
    id: int
    words: str
    foul: bool


def move_line(narrator: Narrator, step: Step, rules: GameRules) -> MoveLine:
    """A penalty is ruled at the move after the one that earned it, so it does not flag this one."""
    foul = bool(step.rulings) and any(ruling.effect != "penalty" for ruling in step.rulings)
    return MoveLine(step.id, narrator.step(step, rules), foul)


class RecentLines:
    """A match's latest moves. A line stays in view for several moves, and is put into words only once."""

    __slots__ = ("_alone", "_earns_later_penalty", "_last_step", "_lines", "_narrator")

    def __init__(self, narrator: Narrator, earns_later_penalty: Callable[[Move], bool]) -> None:
        self._narrator, self._earns_later_penalty = narrator, earns_later_penalty
        self._lines: list[MoveLine] = []
        self._last_step: Step | None = None  # of those that the lines tell of
        self._alone: Step | None = None  # that step, if it is known to have the first line to itself

    def of(self, match: Match) -> list[MoveLine]:
        """Newest first, each under its own round's rules. A move that earned a penalty is flagged."""
        log = match.rounds[-1]
        steps = log.steps
        if len(steps) > 1 and steps[-2] is self._last_step and not steps[-1].rulings:
            newest = next(self._joined(log))
            older = self._lines[: RECENT_MOVES - 1] if newest is steps[-1] else self._lines[1:]
            self._lines, self._alone = [move_line(self._narrator, newest, log.round.rules), *older], newest
        elif not steps or steps[-1] is not self._last_step:
            self._lines, self._alone = list(islice(self._all(match), RECENT_MOVES)), None
        self._last_step = steps[-1] if steps else None
        return self._lines

    def words(self, step: Step, rules: GameRules) -> str:
        return self._lines[0].words if step is self._alone else self._narrator.step(step, rules)

    def _all(self, match: Match) -> Iterator[MoveLine]:
        for log in reversed(match.rounds):
            penalised: set[Player | None] = set()
            for step in self._joined(log):
                line = move_line(self._narrator, step, log.round.rules)
                if step.move.speaker in penalised and self._earns_later_penalty(step.move):
                    penalised.remove(step.move.speaker)
                    line = line._replace(foul=True)
                penalised.update(it.player for it in step.rulings if it.effect == "penalty")
                yield line

    def _joined(self, log: RoundLog) -> Iterator[Step]:
        return self._narrator.words.joined(islice(reversed(log.steps), MOST_JOINED))
