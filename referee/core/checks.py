"""Checking what goes into a match, however it arrives: from a form, a written log or an export."""

from collections.abc import Mapping

from referee.core import limits, terms
from referee.core.entries import Entry, Insert, Rename, Replace, Resume, Said, Start
from referee.core.errors import Nonsense
from referee.core.game import game_named
from referee.core.match import Match
from referee.core.moves import HouseRules, Join, Move, Player, players_in


def number_for(name: str, people: Mapping[Player, str]) -> Player:
    """A known name keeps its number, and a new one gets the next."""
    known = {limits.name_key(known_name): player for player, known_name in people.items()}
    unused = max(people, default=0) + 1
    if unused > limits.HIGHEST_PLAYER:
        unused = min(set(range(1, len(people) + 2)) - people.keys())
    return known.get(limits.name_key(name), unused)


def checked_start(start: Start) -> Start:
    game = game_named(start.game)
    game.check_options(start.options)
    rules = game.rules(start.options)
    if len(set(start.seats)) != len(start.seats) or not {*start.seats, *start.opponents} <= set(start.names):
        raise Nonsense("seat-without-player")
    limits.checked_names(start.names[player] for player in start.seats)
    _check_people(len(start.names))
    for player, name in start.names.items():
        _check_name(player, name, start.names)
    if start.title != limits.checked_title(start.title):
        raise Nonsense("title-untidy")
    if start.target or rules.by_levels:
        game.check_target(rules, start.target)
    if start.rounds and rules.by_levels:
        raise Nonsense("target-in-levels")
    if start.teams and rules.by_levels:
        raise Nonsense("teams-in-levels")
    terms.check_teams(start.teams, start.seats)
    terms.check_side_names(start.teams, start.names)
    if objection := game.cannot_seat(rules, len(start.seats)) or terms.cannot_aim_at(
        start.target, start.rounds, start.target_rules, rules.lowest_wins
    ):
        raise objection
    game.check_teams(rules, start.seats, start.teams)
    return start


def check_entry(match: Match, entry: Entry) -> None:
    """Refuse an entry that the match could not make sense of. Fouls pass: they are for the rulings."""
    check_room(match)
    if isinstance(entry, Said):
        _check_move(match, entry.move)
    elif isinstance(entry, Rename):
        if entry.player not in match.names:
            raise Nonsense("player-not-in-match")
        _check_name(entry.player, entry.name, match.names)
        terms.check_side_names(match.start.teams, match.names | {entry.player: entry.name})
    elif not isinstance(entry, Resume):
        match.timeline.check(entry)
        if isinstance(entry, Insert | Replace):
            _check_move(match, entry.move)


def check_room(match: Match) -> None:
    if match.size >= limits.ENTRIES:
        raise Nonsense("match-full", most=limits.ENTRIES)


def _check_people(count: int) -> None:
    if count > limits.MOST_PEOPLE:
        raise Nonsense("too-many-people", most=limits.MOST_PEOPLE)


def _check_name(player: Player, name: str, names: Mapping[Player, str]) -> None:
    if name != limits.checked_name(name, [taken for other, taken in names.items() if other != player]):
        raise Nonsense("name-untidy", name=name)


def _check_move(match: Match, move: Move) -> None:
    strangers = set(players_in(move)).difference(match.names)
    if isinstance(move, Join) and move.player in strangers:
        _check_people(len(match.names) + 1)
        _check_name(move.player, move.name, match.names)
        terms.check_side_names(match.start.teams, match.names | {move.player: move.name})
        strangers.remove(move.player)
    if strangers:
        raise Nonsense("player-not-in-match")
    if isinstance(move, HouseRules):
        match.game.check_options(move.options)
    match.game.check_move(match.first_rules, move)
