"""Small questions about what has happened in a match, which its pages and its rematch ask."""

from referee.core.match import Match
from referee.core.moves import HouseRules, Player
from referee.core.round_log import RoundLog, Step
from referee.core.rulings import Ruling
from referee.games.eights.moves import Blocked, Collect, Deal, Draw, GoOut, Show


def last_refereed(match: Match) -> bool:
    played = (log.round for log in reversed(match.rounds) if log.round.phase != "waiting")
    return next((round.refereed for round in played), match.start.refereed)


def drawing_agreed(match: Match) -> bool:
    steps = (step for log in reversed(match.rounds) for step in log.steps)
    return match.start.drawing_agreed or any(isinstance(step.move, Deal | HouseRules) for step in steps)


def missed_call(log: RoundLog, player: Player) -> tuple[int, Ruling] | None:
    """The missed call that a player's penalty is for, with its move's id, unless they have drawn since."""
    for step in reversed(log.steps):
        for ruling in step.rulings:
            if ruling.code == "last-card-missed" and ruling.player == player:
                return step.id, ruling
        if isinstance(step.move, Draw) and step.move.player == player and not step.refused:
            break
    return None


def scoring_steps(log: RoundLog) -> list[Step]:
    """The moves that made a round's row on the score sheet."""
    return [step for step in log.steps if type(step.move) in (Show, Collect, GoOut, Blocked)]
