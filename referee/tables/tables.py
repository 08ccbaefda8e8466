"""All the tables in one database: making them, and opening them by their links."""

import os
import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from hashlib import blake2b
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from msgspec.structs import replace
from sqlalchemy import URL

from events.entries import Event
from events.errors import Conflict, StoreError
from events.feed import Listener as Listener
from events.loop import off_loop
from events.store import Store
from referee.core.entries import Said, Start
from referee.core.game import Game, game_named
from referee.notation.read import read_log
from referee.tables.access import host
from referee.tables.book import summaries as book
from referee.tables.errors import Forbidden, NotFound
from referee.tables.folders import default_database
from referee.tables.policy import SEED
from referee.tables.ready import Held, ReadyTables
from referee.tables.stored import Author, Stamp, row_for
from referee.tables.table import GONE, JOINED, Table, now
from referee.tables.transfer.history import Placed, is_history, read_history

T = TypeVar("T")
Role = Literal["join", "watch"]

CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that can be mistaken for another
CODE_LENGTH = 6
CODE_LASTS = 30 * 60 * 1000
_OWNER, _PHONE = "owner", "phone "
_CODE_ROLES: dict[Role, str] = {"join": "code", "watch": "watch code"}


class Links(NamedTuple):
    join: str
    watch: str


class Found(NamedTuple):
    """A link that has been found to open a table."""

    stream: str
    head: int


class LinkReplaced(NotFound):
    """A link that opened a table until the table's links were replaced."""

    def __init__(self, found: Found) -> None:
        super().__init__("link-replaced")
        self.found = found


def default_url() -> str:
    if url := os.environ.get("REFEREE_DATABASE_URL"):
        return url
    return URL.create("sqlite", database=str(default_database())).render_as_string()


def public_id(found: Found) -> str:
    """Names a table for good, whatever its links are. It opens nothing."""
    return blake2b(found.stream.encode(), digest_size=8).hexdigest()


class Tables:
    def __init__(self, url: str | None = None) -> None:
        self.store = Store(url or default_url())
        self.host = host.Host(self.store)
        self._ready = ReadyTables(self.store)

    def create(self, start: Start, phone: str = "", request_key: str = "") -> str:
        """Gives the join link's secret. The same phone and `request_key` again give the same table."""
        notes = {SEED: secrets.token_hex(32)} if start.practice else {}
        return self._create([(1, start, Stamp(1, now(), Author(phone).origin))], phone, notes, request_key)

    def create_from(self, data: bytes, phone: str = "", request_key: str = "") -> str:
        """As `create`, from a written log or a full history."""
        told, notes = off_loop(lambda: _read_history(data) if is_history(data) else (_read_log(data), {}))
        self.store.drop_abandoned()
        secret = self._create(told, phone, notes, request_key)
        off_loop(lambda: _free(told))
        return secret

    def long_work(self, work: Callable[[], T]) -> T:
        """Do work while the server goes on with other tables."""
        return off_loop(work)

    def ping(self) -> None:
        """Raises StoreError unless the database answers."""
        self.store.ping()

    def backup(self, path: Path) -> None:
        """Copy the whole database to a new file, while writers carry on."""
        self.store.backup(path)

    def close(self) -> None:
        self.store.close()

    def find(self, secret: str, role: Role) -> Found:
        opened = self.store.unlock(secret)
        if opened and opened.role == role:
            return Found(opened.stream, opened.head)
        for stream in self.store.streams(_link_note(role, secret)):
            raise LinkReplaced(Found(stream, self.store.head(stream)))
        raise NotFound(GONE)

    def open(self, found: Found) -> AbstractContextManager[Table]:
        """The table, up to date and to yourself."""
        return Held(self._ready, found.stream, found.head)

    def listen(self, found: Found, listener: Listener | None = None) -> AbstractContextManager[Listener]:
        return self.store.listen(found.stream, listener)

    def all(self, phone: str | None = None) -> Iterator[Found]:
        """Every table, or those that a phone made or joined; the last played first."""
        for stream in self.store.streams(None if phone is None else _PHONE + phone):
            if stream != host.STREAM:
                yield Found(stream, self.store.head(stream))

    def links(self, found: Found) -> Links:
        keys = self.store.keys(found.stream)
        if "join" not in keys:
            raise NotFound(GONE)
        return Links(keys["join"], keys["watch"])

    def code(self, found: Found, role: Role = "join") -> str:
        """A short code to type in place of that link, good for a while from now."""
        code = self.store.keys(found.stream).get(_CODE_ROLES[role])
        for _ in range(10):
            code = code or "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            with suppress(Conflict):  # another table has it
                self.store.set_keys(found.stream, {_CODE_ROLES[role]: code}, expires=now() + CODE_LASTS)
                return code
            code = None
        raise NotFound(GONE)

    def link_for(self, code: str) -> tuple[Role, str] | None:
        """The role and secret of the link that a short code stands for."""
        opened = self.store.unlock("".join(code.upper().replace("-", " ").split()))
        for role, code_role in _CODE_ROLES.items():
            if opened and opened.role == code_role:
                return role, getattr(self.links(Found(opened.stream, 0)), role)
        return None

    def has_joined(self, found: Found, phone: str) -> bool:
        return bool(phone) and self.store.note(found.stream, _PHONE + phone) is not None

    def remember(self, found: Found, phone: str) -> None:
        if not self.has_joined(found, phone):
            with suppress(StoreError):  # on a full disk the table can still be looked at
                self.store.set_note(found.stream, _PHONE + phone, "")
                self.store.set_note(found.stream, JOINED, str(now()))

    def last_joined(self, found: Found) -> int:
        return int(self.store.note(found.stream, JOINED) or 0)

    def is_owner(self, found: Found, phone: str) -> bool:
        return bool(phone) and self.store.note(found.stream, _OWNER) == phone

    def replace_links(self, found: Found, phone: str | None) -> str:
        """`phone` is None for the host and the command line, which may do anything."""
        self._check_owner(found, phone)
        keys = _new_keys()
        # The new links are noted too, in case another process is replacing them at this moment.
        for role, secret in (*self.links(found)._asdict().items(), *keys.items()):
            self.store.set_note(found.stream, _link_note(role, secret), "")
        # Forget the phones first: their home pages would otherwise hand them the new link.
        self.store.drop_notes(found.stream, _PHONE)
        self.store.set_keys(found.stream, {**keys, **dict.fromkeys(_CODE_ROLES.values())})
        self.store.drop_notes(found.stream, _PHONE)
        if owner := self.store.note(found.stream, _OWNER):
            self.store.set_note(found.stream, _PHONE + owner, "")
        return keys["join"]

    def delete(self, found: Found, phone: str | None) -> None:
        self._check_owner(found, phone)
        self.store.delete(found.stream)
        self._ready.forget(found.stream)

    def _check_owner(self, found: Found, phone: str | None) -> None:
        if phone is not None and not self.is_owner(found, phone):
            raise Forbidden("owner-only")

    def _create(self, told: Sequence[Placed], phone: str, notes: dict[str, str], request_key: str) -> str:
        # A repeated request names the same stream, and the database lets only the first create it.
        seed = f"{phone}/{request_key}".encode() if phone and request_key else secrets.token_bytes()
        stream, keys = blake2b(seed, digest_size=8).hexdigest(), _new_keys()
        rows = off_loop(lambda: list(_rows(stream, told)))
        owner = {_OWNER: phone, _PHONE + phone: ""} if phone else {}
        try:
            self.store.create(stream, rows, keys, notes | owner)
        except Conflict:
            if not request_key:
                raise
            while self.store.is_loading(stream):
                time.sleep(0.1)
            # With no keys, the first table has been deleted since, and a new one is wanted.
            return self.store.keys(stream).get("join") or self._create(told, phone, notes, "")
        finally:
            off_loop(lambda: _free(rows))
        return keys["join"]


def _rows(stream: str, told: Sequence[Placed]) -> Iterator[Event]:
    games: dict[int, Game] = {}
    for number, entry, stamp in told:
        if isinstance(entry, Start):
            games[number] = game_named(entry.game)
        yield row_for(entry, games.get(number), number, stamp, f"{stream}/{stamp.seq}")


def _free(entries: list[Placed] | list[Event]) -> None:
    """One at a time, so that other threads have their turns. Freeing a long list at once stops them all."""
    while entries:
        entries.pop()


def _new_keys() -> dict[str, str]:
    """Hex, so that no link ends in a mark that a chat app or a shell would take for its own."""
    return {"join": secrets.token_hex(16), "watch": secrets.token_hex(16)}


def _link_note(role: str, secret: str) -> str:
    """The name of the note by which a replaced link is known."""
    return f"{role} link {blake2b(secret.encode(errors='replace'), digest_size=16).hexdigest()}"


def _read_history(data: bytes) -> tuple[list[Placed], dict[str, str]]:
    told, summaries = read_history(data)
    return told, {book.NOTE: book.note_for(summaries[:-1], len(told))}


def _read_log(data: bytes) -> list[Placed]:
    match, at, origin = read_log(data), now(), Author().origin
    start = replace(match.start, names=match.names)
    entries: list[Start | Said] = [
        start,
        *(Said(step.move, log.number) for log in match.rounds for step in log.steps),
    ]
    return [(1, entry, Stamp(seq, at, origin)) for seq, entry in enumerate(entries, 1)]
