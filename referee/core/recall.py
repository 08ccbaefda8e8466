"""Small questions about what has happened in a match of any game."""

from msgspec.structs import replace

from referee.core.entries import Start
from referee.core.match import Match
from referee.core.moves import NewTarget
from referee.core.round_log import Step
from referee.core.terms import TargetRules, cannot_aim_at, teams_among


def came_too_late(step: Step) -> bool:
    return step.refused and step.rulings[0].fault == "match-over"


def agreed_goal(match: Match) -> NewTarget:
    """The target or the number of rounds, as the table last set it. “Play on” does not set it."""
    changes = (step.move for step in match.latest_steps() if not step.refused)
    goals = (move for move in changes if isinstance(move, NewTarget) and not move.playing_on)
    return next(goals, NewTarget(match.start.target, rounds=match.start.rounds))


def rematch_start(match: Match) -> Start:
    """The players, rules and terms as they are now. Whoever was knocked out is back in."""
    standing, goal = match.standing, agreed_goal(match)
    players, target_rules = standing.present, standing.target_rules
    if cannot_aim_at(goal.target, goal.rounds, target_rules, standing.rules.lowest_wins):
        target_rules = TargetRules()  # they were set for the target that “Play on” gave
    start = replace(
        match.start,
        names={player: match.names[player] for player in players},
        seats=players,
        options=standing.rules.options,
        target=goal.target,
        rounds=goal.rounds,
        teams=teams_among(players, standing.teams),
        target_rules=target_rules,
    )
    return match.game.rematch(match, start)


def step_of(match: Match, id: int) -> Step | None:
    """The move that an entry told of or corrected, as the match now has it."""
    move_id, latest = match.timeline.move_id(id), match.rounds[-1].steps
    if latest and latest[-1].id == move_id:
        return latest[-1]
    return next((step for step in match.latest_steps() if step.id == move_id), None)
