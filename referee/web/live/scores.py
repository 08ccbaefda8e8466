"""The players and their scores, as the live page, the big screen and the replay show them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from referee.core.game import GameRound
from referee.core.moves import Player
from referee.core.standing import Standing
from referee.core.terms import Side, side_name
from referee.web.live.layout import Values
from referee.web.player_marks import player_class, short_names
from referee.wording import pages as words
from referee.wording.game_words import Names
from referee.wording.language import number

if TYPE_CHECKING:
    from referee.web.game_pages import GamePages

DANGER = 0.75  # of the target, where the lowest total wins


Status = tuple[str, str]  # a CSS class (turn, won, away or none), and a few words


class SideScore(NamedTuple):
    players: Side  # one, or a team
    name: str
    short_name: str
    score: str
    total: int
    gained: int  # in the round just scored
    deals: bool
    strength: str  # of an app opponent
    leads: bool
    to_go: str  # as in “needs 36”
    in_danger: bool

    @property
    def colour(self) -> str:
        return player_class(self.players[0])

    @property
    def classes(self) -> str:
        """For its tile's style."""
        marks = {"leads": self.leads, "danger": self.in_danger, "team": len(self.players) > 1}
        return " ".join([self.colour, *(name for name, is_so in marks.items() if is_so)])


def side_scores(
    standing: Standing,
    round: GameRound,
    dealer: Player | None,
    names: Names,
    opponents: Mapping[Player, str] = {},
) -> list[SideScore]:
    rules, short, leaders = standing.rules, short_names(names), _leaders(standing)
    gained = standing.points_in(round) if round.phase == "scored" and not rules.by_levels else {}

    def score_of(side: Side) -> SideScore:
        first = side[0]
        score, total = standing.score(first), standing.totals[first]
        return SideScore(
            side,
            side_name(side, names),
            side_name(side, short),
            words.level(score) if rules.by_levels else number(score),
            total,
            gained.get(first, 0),
            deals=dealer in side,
            strength=opponents.get(first, ""),
            leads=any(player in leaders for player in side),
            to_go=_to_go(standing, first),
            in_danger=rules.lowest_wins and 0 < standing.goal * DANGER <= total,
        )

    return list(map(score_of, standing.sides))


def most_digits(sides: list[SideScore]) -> int:
    """In any score, as far as the style sheet tells them apart."""
    return min(max(len(side.score) for side in sides), 7)


def statuses(pages: "GamePages", standing: Standing, round: GameRound) -> Values:
    """What tiles.html shows with `now`."""
    values: Values = {}
    if standing.teams:
        for place, side in enumerate(standing.sides):
            members = [_status(pages, standing, round, player) for player in side]
            values["tile", place], values["status", place] = _together(members)
    else:
        for place, player in enumerate(standing.circle):
            values["tile", place], values["status", place] = _status(pages, standing, round, player)
    return values


def _status(pages: "GamePages", standing: Standing, round: GameRound, player: Player) -> Status:
    if player in standing.knocked_out:
        return "away", words.knocked_out()
    if player not in standing.seats:
        return "away", words.away()
    if player in standing.winners:
        return "won", "★"
    if player not in round.seats and round.under_way:
        return "", words.plays_next_round()
    return pages.player_status(standing, round, player)


def _together(members: list[Status]) -> Status:
    classes, said = {css_class for css_class, _ in members}, [status for _, status in members if status]
    css_class = "away" if classes == {"away"} else max(classes - {"away"})
    return css_class, " · ".join(dict.fromkeys(said) if classes <= {"won", "away"} else said)


def _leaders(standing: Standing) -> list[Player]:
    """Nobody leads while all are level, or once the match is won."""
    totals = {player: standing.totals[player] for player in standing.seats}
    if standing.winners or len(set(totals.values())) < 2:
        return []
    best = (min if standing.rules.lowest_wins else max)(totals.values())
    return [player for player, total in totals.items() if total == best]


def _to_go(standing: Standing, player: Player) -> str:
    left = standing.goal - standing.totals[player]
    if not standing.goal or left <= 0 or standing.winners or standing.rules.by_levels:
        return ""
    return words.to_spare(left) if standing.rules.lowest_wins else words.needs(left)
