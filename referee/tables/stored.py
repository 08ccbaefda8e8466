"""The stored form of a match's entries, and a match together with who told it what."""

import re
import sys
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

import msgspec

import referee.games  # noqa: F401 (it makes the games known)
from events.entries import Event
from referee.core import limits
from referee.core.entries import Entry, Insert, Rename, Replace, Resume, Said, Start, entry_type
from referee.core.errors import Nonsense
from referee.core.game import Game, game_named
from referee.core.match import Match
from referee.core.moves import Player, Reseat, players_in
from referee.tables.errors import Damaged

FORMAT = 2  # of an entry's JSON; when it changes, upgrade older shapes in `decoded`
UNREAD = "unread"  # the kind of every row of a match that an import could not read


class _StartOfAnyGame(msgspec.Struct):
    game: str = "eights"  # as in Start


class Author(NamedTuple):
    """Who made an entry: a phone, by a mark that is no secret, and the player it said it was."""

    phone: str = ""
    player: Player | None = None

    @property
    def origin(self) -> str:
        return sys.intern(f"{self.phone}/{self.player or ''}")  # a match keeps one for each entry


class Stamp(msgspec.Struct, frozen=True, gc=False):
    seq: int  # counts through the whole table, while a move's id counts through its match
    at: int  # Unix milliseconds
    origin: str

    @property
    def author(self) -> Author:
        phone, _, player = self.origin.rpartition("/")
        return Author(phone, int(player) if player else None)


class Unread(NamedTuple):
    """An entry of a match that an import could not read. It is kept as it came, and never judged."""

    data: str
    version: int


def row_for(
    entry: Start | Entry | Unread, game: Game | None, number: int, stamp: Stamp, request_id: str
) -> Event:
    """Every write passes here, so nothing is stored that could not be opened and imported again."""
    if isinstance(entry, Unread):
        return Event(stamp.seq, number, request_id, UNREAD, entry.version, entry.data, stamp.origin, stamp.at)
    kind = (entry.move if isinstance(entry, Said) else entry).__struct_config__.tag
    data = msgspec.json.encode(entry).decode()
    try:
        read_entry(data, None if isinstance(entry, Start) else game)
    except msgspec.DecodeError as error:
        raise Nonsense("entry-out-of-bounds", why=error) from error
    return Event(stamp.seq, number, request_id, str(kind), FORMAT, data, stamp.origin, stamp.at)


def read_entry(data: str | msgspec.Raw, game: Game | None) -> Start | Entry:
    """An entry from its JSON, held to the bounds that writing and importing share."""
    entry = _decode(data, game)
    players: Collection[Player] = ()
    if isinstance(entry, Start):
        players = entry.names
        if not re.fullmatch(r"[\w-]{1,40}", entry.variant):
            raise Nonsense("entry-bad-variant")
    elif isinstance(entry, Said | Insert | Replace):
        players = players_in(entry.move)
        if len(players) > limits.CARDS:
            raise Nonsense("entry-too-long")
        if isinstance(entry.move, Reseat) and not players:
            raise Nonsense("entry-no-seats")
    if players and not 1 <= min(players) <= max(players) <= limits.HIGHEST_PLAYER:
        raise Nonsense("entry-bad-player", most=limits.HIGHEST_PLAYER)
    return entry


def decoded(row: Event, game: Game | None) -> Start | Entry:
    if row.version > FORMAT or row.kind == UNREAD:
        raise Damaged(row.part, newer=row.version > FORMAT)
    try:
        return _decode(row.data, game)
    except msgspec.DecodeError as error:
        raise Damaged(row.part) from error


def _decode(data: str | msgspec.Raw, game: Game | None) -> Start | Entry:
    """With no game, the entry is a match's start, which names its own."""
    return _decoder(game or game_named(msgspec.json.decode(data, type=_StartOfAnyGame).game)).decode(data)


@cache
def _decoder(game: Game) -> msgspec.json.Decoder[Start | Entry]:
    return msgspec.json.Decoder(entry_type(game.options_type, game.any_move))


def stamp_of(row: Event) -> Stamp:
    return Stamp(row.seq, row.at, sys.intern(row.origin))


@contextmanager
def _or_damaged(number: int) -> Iterator[None]:
    """Whatever goes wrong in judging one match, the table's others must still open."""
    try:
        yield
    except Damaged:
        raise
    except Exception as error:
        raise Damaged(number) from error


class StoredMatch:
    """One of a table's matches. The entry with id n has stamp n - 1; the start is entry 1."""

    def __init__(self, number: int, start: Start, stamp: Stamp) -> None:
        self.number = number
        self.match = Match(start)
        self.stamps = [stamp]
        self.old_names: dict[int, tuple[Player, str]] = {}  # by a rename's id: who, and their name before
        self._outside_timeline: dict[int, Rename | Resume] = {}

    @classmethod
    def of(cls, number: int, rows: Sequence[Event]) -> "StoredMatch":
        with _or_damaged(number):
            start = decoded(rows[0], None)
            if not isinstance(start, Start) or not set(start.seats) <= set(start.names):
                raise Damaged(number)
            stored = cls(number, start, stamp_of(rows[0]))
        stored.restore(rows[1:])
        return stored

    def restore(self, rows: Sequence[Event]) -> None:
        """Add stored entries. They are not held to today's limits, but must be intact."""
        moves = set()
        with _or_damaged(self.number):
            for row in rows:
                entry = decoded(row, self.match.game)
                if isinstance(entry, Start):
                    raise Damaged(self.number)
                self.add(entry, stamp_of(row))
                if isinstance(entry, (Said, Insert, Replace)):
                    moves.add(entry.move)
            _ = self.match.rounds  # judge now, so that a fault shows here and not halfway down a page
        for move in moves:
            if not (self.match.names.keys() >= {*players_in(move)} and self.match.game.is_intact(move)):
                raise Damaged(self.number)

    def add(self, entry: Entry, stamp: Stamp) -> None:
        self.stamps.append(stamp)
        if isinstance(entry, Rename):
            self.old_names[len(self.stamps)] = entry.player, self.match.names.get(entry.player, entry.name)
        self.match.record(len(self.stamps), entry)
        if isinstance(entry, Rename | Resume):
            self._outside_timeline[len(self.stamps)] = entry

    def entry(self, id: int) -> Entry | None:
        """None for the start."""
        return self.match.timeline.log.get(id) or self._outside_timeline.get(id)

    def stamp(self, id: int) -> Stamp:
        return self.stamps[id - 1]

    def ids_since(self, seq: int) -> range:
        return range(bisect_right(self.stamps, seq, key=lambda stamp: stamp.seq) + 1, len(self.stamps) + 1)

    def id_at(self, seq: int) -> int | None:
        ids = self.ids_since(seq - 1)
        return ids[0] if ids and self.stamp(ids[0]).seq == seq else None
