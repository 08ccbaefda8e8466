"""What a table can be asked to do, and how it replies.

Keys, forms, typed words and scripts all end in a `Request`. Nothing here knows how it travelled.
"""

from functools import cache, lru_cache
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, json, structs

from referee.core.entries import Start
from referee.core.game import Game
from referee.core.moves import Player

LONGEST_WAIT = 30 * 24 * 3600 * 1000  # ms; a request that waited longer is dated that long ago
SHORT_MOVE = 100  # bytes of JSON
AnyMove = Any  # a Move. Which kinds there are depends on the match's game: see `typed`


class _Command(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True, tag_field="do"):
    pass


class Announce(_Command, frozen=True, tag="announce"):
    """Add a move to the log."""

    move: AnyMove


class Say(_Command, frozen=True, tag="say"):
    """Words, to be read as another command."""

    text: str


class UndoEntry(_Command, frozen=True, tag="undo"):
    target: int


class UndoRequest(_Command, frozen=True, tag="undo-request"):
    """Take back a request that was still waiting on the phone, and so had no entry to aim at."""

    id: str


class RedoEntry(_Command, frozen=True, tag="redo"):
    target: int


class RemoveMove(_Command, frozen=True, tag="remove"):
    target: int


class ChangeMove(_Command, frozen=True, tag="change"):
    target: int
    move: AnyMove


class AddMove(_Command, frozen=True, tag="add"):
    target: int
    move: AnyMove
    after: bool = False  # else before the target


class LetStand(_Command, frozen=True, tag="let-stand"):
    target: int


class RenamePlayers(_Command, frozen=True, tag="rename"):
    names: dict[Player, str]


class ChangeRules(_Command, frozen=True, tag="change-rules"):
    answers: dict[str, str]  # options as people write them; those left out stay as they are
    from_now_on: bool = False  # else for the whole of the round under way


class ChangeTarget(_Command, frozen=True, tag="change-target"):
    target: str  # as typed


class PlayOn(_Command, frozen=True, tag="play-on"):
    """Reopen a finished match with a higher target, which a rematch does not keep."""

    target: int


class DealRound(_Command, frozen=True, tag="deal"):
    """At a practice table, have the app deal the next round."""


class Rematch(_Command, frozen=True, tag="rematch"):
    pass


class NewMatch(_Command, frozen=True, tag="new-match"):
    start: Start


class ResumeMatch(_Command, frozen=True, tag="resume"):
    number: int


Correction = UndoEntry | UndoRequest | RedoEntry | RemoveMove | ChangeMove | AddMove | LetStand
MatchChoice = Rematch | NewMatch | ResumeMatch
Command = (
    Announce
    | Say
    | Correction
    | RenamePlayers
    | ChangeRules
    | ChangeTarget
    | PlayOn
    | DealRound
    | MatchChoice
)

# Whose version counts where this phone and the table disagree. "new-match" moves the requests there.
Version = Literal["both", "phone", "table", "new-match"]


class Answer(Struct, frozen=True, omit_defaults=True):
    version: Version
    seq: int  # the table's last entry when the question was asked


class Request(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    id: str  # sent again, it adds nothing
    command: Command
    match: int | None = None  # the match that the sender was looking at; None for the current one
    seen: int | None = None  # the last entry that the sender had seen; None skips every check for staleness
    age: Annotated[int, Meta(ge=0)] = 0  # ms since it was made, which needs no agreement between clocks
    answer: Answer | None = None  # to a question about two versions
    sure: bool = False  # the answer to "Is that right?"
    asked: str = ""  # its name on the page, while a question about it is open. That keeps it out of the log
    only_after: int | None = None  # a script's condition: this must still be the last entry


class Done(Struct, frozen=True, gc=False):
    """A request that needs no more sending."""

    id: str
    how: Literal["saved", "already", "dropped"]
    seq: int  # the entry that holds it; 0 if there is none


class Choice(Struct, frozen=True, omit_defaults=True):
    """One answer to a question: what to set in each request that it is about. With nothing, drop them."""

    label: str
    answer: Answer | None = None
    sure: bool = False
    asked: str | None = None  # "" lets them into the log, and settles nothing else


class Account(Struct, frozen=True):
    """One side's version of what happened."""

    whose: str
    moves: list[str]


class Question(Struct, frozen=True):
    text: str
    choices: list[Choice]
    about: list[str]  # request ids
    accounts: list[Account] = []


class Refusal(Struct, frozen=True):
    id: str
    error: Exception


class Reply(Struct):
    """Requests are taken in order, up to the first that is refused or needs an answer."""

    done: list[Done] = []
    question: Question | None = None
    refusal: Refusal | None = None


def typed(request: Request, game: Game) -> Request:
    """A request that came as JSON, with its move made one of the game's. Raises msgspec.ValidationError."""
    command = request.command
    if isinstance(command, Announce | ChangeMove | AddMove):
        data = json.encode(command.move)
        move = _short_move(game, data) if len(data) <= SHORT_MOVE else _move_decoder(game).decode(data)
        return structs.replace(request, command=structs.replace(command, move=move))
    return request


@lru_cache(maxsize=2048)
def _short_move(game: Game, data: bytes) -> AnyMove:
    """Tables make the same few moves, so they share them."""
    return _move_decoder(game).decode(data)


@cache
def _move_decoder(game: Game) -> json.Decoder[AnyMove]:
    """`msgspec.convert` would study all the kinds of move again each time."""
    return json.Decoder(game.any_move)
