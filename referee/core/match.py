"""A match: its entries, replayed round by round into rulings and scores."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from copy import copy
from typing import Generic

from referee.core.entries import Entry, Rename, Resume, Said, Start
from referee.core.game import RoundT, RulesT, game_named
from referee.core.moves import Join, Move
from referee.core.round_log import RoundLog, Step, advance
from referee.core.rulings import Ruling, Rulings
from referee.core.standing import Standing
from referee.core.terms import teams_among
from referee.core.timeline import Timeline

ENGINE_VERSION = 5  # raise it whenever a ruling or a score could change: cached summaries depend on it


class Match(Generic[RoundT, RulesT]):
    def __init__(self, start: Start, entries: Iterable[tuple[int, Entry]] = ()) -> None:
        self.start = start
        self.game = game_named(start.game)
        self.first_rules: RulesT = self.game.rules(start.options)
        self.names = dict(start.names)
        self.timeline = Timeline()
        self.size = 1  # entries, the start among them
        self._rounds = [self._first_round()]
        self._changed: set[int] = set()  # the logged rounds that are yet to be judged again
        for id, entry in entries:
            self.record(id, entry)

    @property
    def rounds(self) -> list[RoundLog[RoundT, RulesT]]:
        if self._changed:
            self._judge_again()
        return self._rounds

    @property
    def round(self) -> RoundT:
        return self.rounds[-1].round

    @property
    def standing(self) -> Standing[RulesT]:
        return self.rounds[-1].standing

    @property
    def rules(self) -> RulesT:
        return self.standing.rules

    @property
    def coming_round(self) -> RoundT:
        """The round under way or, once it is scored, the one to be dealt."""
        last = self.rounds[-1]
        return last.following(0).round if last.round.phase == "scored" else last.round

    def steps(self) -> Iterator[Step]:
        return (step for log in self.rounds for step in log.steps)

    def latest_steps(self) -> Iterator[Step]:
        return (step for log in reversed(self.rounds) for step in reversed(log.steps))

    def rulings(self) -> Iterator[tuple[int, Ruling]]:
        """Every ruling in order, with its move's id."""
        for log in self.rounds:
            for step in log.steps:
                for ruling in step.rulings:
                    yield step.id, ruling
            if log is not self.rounds[-1] and (unfinished := log.unfinished()):
                yield log.steps[-1].id, unfinished

    def said(self, move: Move, new_round: bool = False) -> Said:
        """The entry that adds a move at the end."""
        last = self.rounds[-1]
        return Said(move, last.logged_round + (bool(last.steps) and (new_round or last.is_closed_to(move))))

    def would_rule(self, move: Move) -> Rulings:
        last = self.rounds[-1]
        if not last.is_closed_to(move):
            return last.would_rule(move)
        round = self.coming_round
        return advance(last.standing, round, self.game.with_speaker(round, move))[2]

    def record(self, id: int, entry: Entry) -> None:
        self.size += 1
        if type(entry) is Said:
            logged_round, move = self.timeline.record(id, entry), entry.move
            if self._changed or logged_round < self._rounds[-1].logged_round:
                self._changed.add(logged_round)
            else:
                self._log_for(move, logged_round).add(id, move)
        elif isinstance(entry, Rename):
            self.names[entry.player] = entry.name
        elif not isinstance(entry, Resume):
            self._changed.add(self.timeline.record(id, entry))
        if type(joining := getattr(entry, "move", None)) is Join:
            self.names.setdefault(joining.player, joining.name)

    def preview(self, entry: Entry) -> "Match[RoundT, RulesT]":
        """The match as it would be with one more entry. This one is left as it is."""
        twin = copy(self)
        twin._rounds = [*self.rounds[:-1], self.rounds[-1].copy()]
        twin.names, twin.timeline, twin._changed = dict(self.names), self.timeline.copy(), set()
        twin.record(next(reversed(self.timeline.log), 0) + 1, entry)
        return twin

    def _first_round(self) -> RoundLog:
        start, seats = self.start, self.start.seats
        standing = Standing(
            self.game,
            self.first_rules,
            start.target,
            circle=seats,
            seats=seats,
            totals=dict.fromkeys(seats, 0),
            teams=teams_among(seats, start.teams),
            rounds=start.rounds,
            target_rules=start.target_rules,
        )
        return RoundLog(1, 1, standing, standing.new_round(seats[-1], rotate=False))

    def _log_for(self, move: Move, logged_round: int) -> RoundLog:
        """The round that this move goes into: the last one, or a new one after it."""
        last = self._rounds[-1]
        if not last.steps:
            last.logged_round = logged_round
        elif logged_round != last.logged_round or last.is_closed_to(move):
            last = last.following(logged_round)
            self._rounds.append(last)
        return last

    def _judge_again(self) -> None:
        """Judge the changed rounds again, and of the later ones only those that the change reaches."""
        changed, self._changed = self._changed, set()
        first = min(changed)
        keep = bisect_left(self._rounds, first, key=lambda log: log.logged_round)
        earlier: dict[int, list[RoundLog]] = {}
        for log in self._rounds[keep:]:
            earlier.setdefault(log.logged_round, []).append(log)
        # The last one kept may grow again, and a preview must not grow the original's.
        self._rounds = (
            [*self._rounds[: keep - 1], self._rounds[keep - 1].copy()] if keep else [self._first_round()]
        )
        for logged_round in self.timeline.logged_rounds(first):
            old = [] if logged_round in changed else earlier.get(logged_round, [])
            if (
                len(old) == 1
                and old[0].steps
                and self._log_for(old[0].steps[0].move, logged_round).reuse(old[0])
            ):
                continue
            for id, move in self.timeline.moves(logged_round):
                self._log_for(move, logged_round).add(id, move)
