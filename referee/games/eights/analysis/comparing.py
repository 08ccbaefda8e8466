"""When two phones' moves in Crazy Eights are one event, and when they disagree."""

from msgspec.structs import replace

from referee.core.comparing import MOMENT, Comparer
from referee.core.moves import Move, Player
from referee.games.eights.analysis import gaps
from referee.games.eights.moves import (
    Blocked,
    Call,
    Collect,
    Draw,
    GoOut,
    MayStand,
    Pass,
    Play,
    Show,
    Unlogged,
    UnseenPlay,
)
from referee.games.eights.play.round import Round

SHORTEST_ROUND = 30_000  # ms


class EightsComparer(Comparer):
    doubts = ("heap-after-hands", "impossible-total")
    allows_gaps = True

    gaps_admitted = staticmethod(gaps.gaps_admitted)
    gaps_played_over = staticmethod(gaps.gaps_played_over)

    def same_event(self, round: Round, one: Move, other: Move) -> bool:
        if {type(one), type(other)} == {Play, UnseenPlay}:
            return one.speaker == other.speaker
        if type(one) is not type(other):
            return False
        if isinstance(one, Show | Collect) and isinstance(other, Show | Collect):
            return one.player == other.player and _points(round, one) == _points(round, other)
        return _bare(round, one) == _bare(round, other)

    def repeats(self, round: Round, logged: Move, move: Move) -> bool:
        if isinstance(logged, Draw) and isinstance(move, Draw):  # what was due then is no longer known
            return move.is_unnamed or move.player == logged.player
        return super().repeats(round, logged, move)

    def left_out(self, logged: Move, repeated: Move) -> Move | None:
        """Perhaps only one of the two phones heard the call."""
        if isinstance(logged, Play) and isinstance(repeated, Play) and repeated.called and not logged.called:
            return Call(logged.player)
        return None

    def disagree(self, one: Move, other: Move) -> bool:
        pair = {type(one), type(other)}
        if Call in pair or not super().disagree(one, other):
            return False
        if isinstance(one, Show) and isinstance(other, Show):
            return one.player == other.player
        if Unlogged in pair:
            return bool(pair & {Play, Draw, Pass})
        return pair not in ({Show, Draw}, {Show, GoOut})

    def slot(self, move: Move) -> tuple[type[Move], Player] | None:
        return (type(move), move.player) if isinstance(move, GoOut | Show | Collect) else None

    def echo_time(self, move: Move) -> int:
        return SHORTEST_ROUND if isinstance(move, Collect | GoOut | Blocked) else MOMENT

    def may_repeat(self, move: Move) -> bool:
        return isinstance(move, Play | Draw | Pass | Collect | GoOut | Blocked)

    def other_reading(self, round: Round, move: Move) -> Move | None:
        """A phone that could not see what was due taps Draw once for each card, or once for them all."""
        if isinstance(move, Draw) and move.count == 1 and round.phase == "playing":
            due = round.due(move.player or round.turn)
            return replace(move, count=due) if due > 1 else None
        return None


def _points(round: Round, hand: Show | Collect) -> int:
    return sum(map(round.rules.value, hand.cards)) if hand.cards else hand.points


def _bare(round: Round, move: Move) -> Move:
    """Without the details on which two tellings of one event may differ."""
    if isinstance(move, Play):
        move = replace(move, called=False, swap_with=move.swap_with if len(round.still_in) > 2 else None)
    if isinstance(move, Draw):
        move = replace(move, count=move.count or round.due(move.player))
    return replace(move, stands=False) if isinstance(move, MayStand) else move
