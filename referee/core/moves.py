"""What can be announced in any game. These are facts as they were told: none knows whether it was legal.

A game adds its own kinds of `Move`. The tags and field names are the stored format.
"""

from typing import Annotated, Any, ClassVar, Generic, Self

from msgspec import Meta, Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from referee.core import limits
from referee.core.terms import TargetRules

Player = int  # a number that lasts through renames and rematches at one table
UNNAMED: Player = 0  # in place of a move's player: whoever is to act, worked out on replay
Points = Annotated[int, Meta(ge=0, le=limits.TARGET)]
SignedPoints = Annotated[int, Meta(ge=-limits.TARGET, le=limits.TARGET)]
Rounds = Annotated[int, Meta(ge=0, le=limits.ROUNDS)]
OptionsT = TypeVar("OptionsT", default=Any)


class Fact(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True, tag_field="kind"):
    """Anything that is stored in the log."""


class Move(Fact, frozen=True):
    """A move made by a player has a `player` field. A foul that the table may accept has `stands`."""

    changes_match: ClassVar[bool] = False  # whether it is a TableMove; `isinstance` is slow on a Struct

    @property
    def speaker(self) -> Player | None:
        """None when the table as a whole says it."""
        return getattr(self, "player", None)

    @property
    def is_unnamed(self) -> bool:
        return getattr(self, "player", None) == UNNAMED

    def said_by(self, player: Player) -> Self:
        return replace(self, player=player)

    def others(self) -> tuple[Player, ...]:
        """The players that it names, beside its speaker."""
        return ()


class TableMove(Move, frozen=True):
    """A change to the match itself, and no part of playing a round."""

    changes_match: ClassVar[bool] = True


class Join(TableMove, frozen=True, tag="join"):
    player: Player
    name: str
    after: Player | None = None  # None: the seat they had, else the last
    total: SignedPoints | None = None  # None: the referee works it out

    def others(self) -> tuple[Player, ...]:
        return () if self.after is None else (self.after,)


class Leave(TableMove, frozen=True, tag="leave"):
    player: Player


class Reseat(TableMove, frozen=True, tag="reseat"):
    players: tuple[Player, ...]

    def others(self) -> tuple[Player, ...]:
        return self.players


class NewTarget(TableMove, frozen=True, tag="target"):
    """With neither a target nor rounds, the match goes on until the table ends it."""

    target: Points  # 0 for none
    playing_on: bool = False  # it only reopens this match, so a rematch does not keep it
    rounds: Rounds = 0  # in place of a target


class HouseRules(TableMove, Generic[OptionsT], frozen=True, tag="house-rules"):
    options: OptionsT
    target_rules: TargetRules | None = None  # None: they stay as they are


class Adjust(TableMove, frozen=True, tag="adjust"):
    """A bonus, a fine or a head start. It is no round, and moves no dealer."""

    player: Player
    points: SignedPoints


class EndMatch(TableMove, frozen=True, tag="end"):
    pass


def table_moves(options: Any) -> tuple[Any, ...]:
    """The kinds of table move, in a game with this type of options."""
    return Join, Leave, Reseat, NewTarget, HouseRules[options], Adjust, EndMatch


def players_in(move: Move) -> list[Player]:
    """Everyone that a move names."""
    speaker = move.speaker
    if speaker is None or (speaker == UNNAMED and not move.changes_match):
        return list(move.others())
    return [speaker, *move.others()]
