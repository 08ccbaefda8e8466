"""Comparing what two phones entered on a sheet."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from referee.core.comparing import Comparer
from referee.core.moves import Move, TableMove
from referee.games.sheets.moves import Collect, Show, Slot, slot_of

ECHO = 15_000  # ms; a number takes longer to enter than a card


class SheetComparer(Comparer):
    doubts = (
        "does-not-add-up/cards",
        "does-not-add-up/dice",
        "does-not-add-up/even-bids",
        "does-not-add-up/points",
        "does-not-add-up/queen",
        "does-not-add-up/range",
        "does-not-add-up/tricks",
        "heap-after-hands",
    )

    def same_event(self, round: Any, one: Move, other: Move) -> bool:
        return _without_stands(one) == _without_stands(other)

    def repeats(self, round: Any, logged: Move, move: Move) -> bool:
        """A number that is entered again while the round does not add up is meant, to let it stand."""
        return not round.misfit and super().repeats(round, logged, move)

    def disagree(self, one: Move, other: Move) -> bool:
        """Only moves for the same place on the sheet: two players' numbers never disagree."""
        if isinstance(one, TableMove) or isinstance(other, TableMove):
            return False
        return slot_of(one) == slot_of(other) or {type(one), type(other)} == {Show, Collect}

    def slot(self, move: Move) -> Slot | None:
        return None if isinstance(move, TableMove) else slot_of(move)

    def goes_by_the_clock(self, round: Any, moves: Iterable[Move]) -> bool:
        """While a player has not been heard from, no round can be whole, whatever the order."""
        heard = [*moves, *(round.entries.values() if round.under_way else ())]
        return not {move.speaker for move in heard} >= set(round.seats)

    def echo_time(self, move: Move) -> int:
        return ECHO


def _without_stands(move: Move) -> Move:
    return replace(move, stands=False) if getattr(move, "stands", False) else move
