"""The race to the target, as lines for an SVG."""

from typing import NamedTuple

from referee.game.match import Match
from referee.game.moves import Player

LEFT, RIGHT, TOP, BOTTOM = 40, 305, 14, 170
MOST_POINTS = 100  # more would not show


class Runner(NamedTuple):
    player: Player
    points: str
    x: int
    y: int


class Race(NamedTuple):
    runners: list[Runner]
    goal: int
    goal_y: int
    rounds: int


def race(match: Match) -> Race | None:
    standings = [log.standing for log in match.rounds if log.round.phase == "scored" or log.round.points]
    if not standings:
        return None
    standing, rounds = match.standing, len(standings)
    highest = max(standing.goal, *standing.totals.values())
    shown = [*range(1, rounds, -(-rounds // MOST_POINTS)), rounds]

    def y(total: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * total / highest)

    runners = []
    for player in standing.circle:
        places = [
            (LEFT + (RIGHT - LEFT) * n // rounds, y(standings[n - 1].totals.get(player, 0))) for n in shown
        ]
        points = " ".join(f"{across},{down}" for across, down in [(LEFT, BOTTOM), *places])
        runners.append(Runner(player, points, *places[-1]))
    return Race(runners, standing.goal, y(standing.goal), rounds)
