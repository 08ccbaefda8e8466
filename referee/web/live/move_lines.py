"""Moves as lines in a list, with the fouls flagged."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from referee.core.game import GameRules
from referee.core.match import Match
from referee.core.moves import Move, Player
from referee.core.round_log import Step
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

    def __init__(self, narrator: Narrator, earns_later_penalty: Callable[[Move], bool]) -> None:
        self._narrator, self._earns_later_penalty = narrator, earns_later_penalty
        self._shown: dict[int, tuple[Step, MoveLine]] = {}  # by the step's id

    def of(self, match: Match) -> list[MoveLine]:
        """Newest first, each under its own round's rules. A move that earned a penalty is flagged."""
        lines, shown = [], {}
        for log in reversed(match.rounds):
            penalised: set[Player | None] = set()
            for step in self._narrator.words.joined(islice(reversed(log.steps), MOST_JOINED)):
                line = self.line(step, log.round.rules)
                shown[step.id] = step, line
                if penalised and step.move.speaker in penalised and self._earns_later_penalty(step.move):
                    penalised.remove(step.move.speaker)
                    line = line._replace(foul=True)
                if step.rulings:
                    penalised.update(it.player for it in step.rulings if it.effect == "penalty")
                lines.append(line)
                if len(lines) == RECENT_MOVES:
                    self._shown = shown
                    return lines
        return lines

    def line(self, step: Step, rules: GameRules) -> MoveLine:
        known = self._shown.get(step.id)
        return known[1] if known and known[0] == step else move_line(self._narrator, step, rules)
