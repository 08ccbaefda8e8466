"""Comparing what two phones logged: is it one event, two that can stand together, or a disagreement?"""

from collections.abc import Container, Hashable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from referee.core.entries import Insert
from referee.core.moves import UNNAMED, Move, TableMove

if TYPE_CHECKING:
    from referee.core.match import Match

MOMENT = 3_000  # ms


class Comparer:
    """A game overrides what it knows better."""

    doubts: tuple[str, ...] = ()  # faults that are more often a slip of the thumb, so a page asks first
    allows_gaps = False  # a refused move may only mean that earlier ones were not logged

    def same_event(self, round: Any, one: Move, other: Move) -> bool:
        """Whether two moves, made on this round and with their speakers worked out, tell of one thing."""
        return one == other

    def repeats(self, round: Any, logged: Move, move: Move) -> bool:
        """Whether a move could be a second telling of the one just logged, which left the round like this."""
        if type(move) is not type(logged):
            return False
        return self.same_event(
            round, logged, move.said_by(logged.speaker or UNNAMED) if move.is_unnamed else move
        )

    def left_out(self, logged: Move, repeated: Move) -> Move | None:
        """What only the second telling of an event holds."""
        return None

    def disagree(self, one: Move, other: Move) -> bool:
        """Whether two different moves, each logged without sight of the other, may be rival tellings."""
        return not isinstance(one, TableMove) and not isinstance(other, TableMove)

    def slot(self, move: Move) -> Hashable | None:
        """The part of a round's result that this move gives, such as one player's number, if any."""
        return None

    def goes_by_the_clock(self, round: Any, moves: Iterable[Move]) -> bool:
        """Whether these moves, made from this round on, lack so much that no ruling can tell their order."""
        return False

    def echo_time(self, move: Move) -> int:
        """The ms in which a second person may still be logging this move, having seen it happen too."""
        return MOMENT

    def may_repeat(self, move: Move) -> bool:
        """Whether one phone may mean the same move twice running."""
        return True

    def other_reading(self, round: Any, move: Move) -> Move | None:
        """What else a key may have meant, on a phone that could not see the round."""
        return None

    def gaps_admitted(self, match: "Match", move: Move) -> Iterator[Insert]:
        """What withdraws the rulings that led up to this move, if it says that moves were missed.

        Record each entry before taking the next.
        """
        return iter(())

    def gaps_played_over(self, match: "Match", unnoticed: Container[int]) -> Iterator[Insert]:
        """Likewise for the rulings on these moves, which nobody saw and play went on from."""
        return iter(())
