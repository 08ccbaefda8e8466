"""One round's announcements in the order they happened, each with its rulings."""

from collections.abc import Iterator
from copy import copy
from typing import Any, Generic, cast

from msgspec import Struct

from referee.core.game import RoundT, RulesT
from referee.core.moves import UNNAMED, Adjust, Move, NewTarget, TableMove
from referee.core.rulings import Ruling, Rulings, refusal, remark
from referee.core.standing import Standing
from referee.core.table_changes import rearranged


class Step(Struct, frozen=True, gc=False):
    id: int  # permanent: the entry that first told of it, or its line in a written log
    move: Move  # with its speaker worked out
    rulings: Rulings = ()
    details: Any = None  # see `Game.details`
    was_unnamed: bool = False

    @property
    def refused(self) -> bool:
        return bool(self.rulings) and self.rulings[0].effect == "refused"

    @property
    def as_told(self) -> Move:
        return self.move.said_by(UNNAMED) if self.was_unnamed else self.move


def advance(standing: Standing, round: Any, move: Move) -> tuple[Standing, Any, Rulings]:
    """Judge one move, whose speaker is known."""
    if standing.winners and not isinstance(move, NewTarget | Adjust):  # the last round may bring a bonus
        return standing, round, refusal("match-over", move, round)
    if move.changes_match:
        return rearranged(standing, round, cast(TableMove, move))
    after, rulings = standing.game.judge(round, move)
    if after.points is not round.points or (after.phase == "scored" and round.phase != "scored"):
        standing = standing.after(round, after)
    return standing, after, rulings


class RoundLog(Generic[RoundT, RulesT]):
    __slots__ = (
        "__weakref__",
        "_tried",
        "before_last",
        "logged_round",
        "number",
        "opening",
        "round",
        "self_contained",
        "standing",
        "steps",
    )

    def __init__(self, number: int, logged_round: int, standing: Standing[RulesT], round: RoundT) -> None:
        self.number = number  # as people count rounds
        self.logged_round = logged_round  # see `Said`; after a correction, two rounds may share one
        self.opening = self.before_last = standing, round  # as the first step and the last one found them
        self.standing, self.round = standing, round
        self.steps: list[Step] = []
        # True while no step depends on the totals, so that a change to an earlier round cannot alter them.
        self.self_contained = not standing.winners
        self._tried: tuple[Move, Move, Standing[RulesT], RoundT, Rulings] | None = None

    def would_rule(self, as_told: Move) -> Rulings:
        """The outcome is kept, since a move that is tried is most often added next."""
        move = self.standing.game.with_speaker(self.round, as_told)
        self._tried = as_told, move, *advance(self.standing, self.round, move)
        return self._tried[-1]

    def add(self, id: int, as_told: Move) -> Step:
        before, game = self.round, self.standing.game
        if before.phase == "scored" or as_told.changes_match:
            self.self_contained = False
        self.before_last, tried = (self.standing, before), self._tried
        if tried and tried[0] is as_told:
            _, move, self.standing, self.round, rulings = tried
        else:
            move = game.with_speaker(before, as_told)
            self.standing, self.round, rulings = advance(self.standing, before, move)
        self._tried = None
        step = Step(id, move, rulings, game.details(before, self.round, move), move is not as_told)
        self.steps.append(step)
        return step

    def is_closed_to(self, move: Move) -> bool:
        """Whether this move belongs to the next round."""
        if self.round.phase != "scored" or self.standing.winners or isinstance(move, TableMove):
            return False
        return self.standing.game.opens_round(self.round, move)

    def following(self, logged_round: int) -> "RoundLog[RoundT, RulesT]":
        standing = self.standing.leaving_behind(self.round)
        round = standing.new_round(self.round.dealer, rotate=self.round.phase != "waiting")
        return RoundLog(self.number + 1, logged_round, standing, round)

    def reuse(self, old: "RoundLog") -> bool:
        """Take over an earlier judging of the same moves, if it must come out the same."""
        if not (old.self_contained and self.self_contained and old.opening[1] == self.round):
            return False
        before_last = old.before_last[1]
        self.before_last = self.standing.after(self.round, before_last), before_last
        self.standing = self.standing.after(self.round, old.round)
        self.round, self.steps, self._tried = old.round, old.steps.copy(), None
        return True

    def copy(self) -> "RoundLog[RoundT, RulesT]":
        twin = copy(self)
        twin.steps = self.steps.copy()
        return twin

    def positions(
        self, since: "RoundLog | None" = None
    ) -> Iterator[tuple[Step, RoundT, RoundT, Standing[RulesT]]]:
        """Each step with the round before and after it, and the standing after it.

        `since` is an earlier copy of this log, whose steps are left out.
        """
        standing, before = (since.standing, since.round) if since else self.opening
        for step in self.steps[len(since.steps) if since else 0 :]:
            standing, after, _ = advance(standing, before, step.move)
            yield step, before, after, standing
            before = after

    def unfinished(self) -> Ruling | None:
        """The remark for a round that the next one began without."""
        if not self.round.under_way:
            return None
        return remark("round-unfinished", self.steps[-1].move, self.round, str(self.number))[0]
