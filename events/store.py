"""The append-only log: streams of entries, the keys that open them, and notes kept beside them."""

import os
import time
import weakref
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property, partial
from itertools import starmap
from pathlib import Path
from typing import Any

from msgspec import convert
from sqlalchemy import Executable, make_url
from sqlalchemy.exc import ArgumentError, IntegrityError
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, delete, func, select

from events import lockfile, queries
from events.appender import Appender
from events.database import Database, T
from events.entries import Event, Opened, check, row_of, storable
from events.errors import Conflict, Deleted, Duplicate, Unavailable
from events.feed import Feed, Listener
from events.loop import on_loop
from events.models import EntryRow, KeyRow, NoteRow, StreamRow
from events.schema import migrate
from events.sqlite import SQLite

PAGE = 2000  # entries: a few milliseconds' work. Reading more counts as long work.
NO_LIMIT = 2**62
LOAD = 500  # entries that a new stream gains in one commit. Other writers have their turn in between.
LOADING = "loading"  # the note of a stream that is not whole yet: the time of its last commit
ABANDONED_AFTER = 60_000  # ms


class Store:
    """Safe to share between threads or greenlets, and to open from many processes at once."""

    def __init__(self, url: str) -> None:
        self._open_database = _opener(url)
        migrate(self._database)
        _stores.add(self)

    # Each process makes these three on first use. Connections, locks and threads do not survive a
    # fork, and a gunicorn worker must not make a lock before gevent has patched it.

    @cached_property
    def _database(self) -> Database:
        return self._open_database()

    @cached_property
    def _appender(self) -> Appender:
        return Appender(self._database)

    @cached_property
    def _feed(self) -> Feed:
        return Feed(self._database)

    def close(self) -> None:
        self._feed.close()
        self._database.close()

    # Entries

    @on_loop
    def create(
        self, stream: str, entries: Sequence[Event], keys: Mapping[str, str], notes: Mapping[str, str]
    ) -> None:
        """Start a stream, all or nothing. `keys` maps roles to tokens.

        A long one takes many commits. Until the last, no key opens it and it is not listed.
        """
        check(stream, *keys, *keys.values(), *notes, *notes.values())
        starts = range(0, len(entries) or 1, LOAD)

        def load(session: Session, start: int) -> None:
            if start == starts[0]:
                with _conflict(session, "That name is already in use.", "name-in-use"):
                    session.add(StreamRow(name=stream, deleted=False, rekeyed=0))
            self._add_entries(session, stream, entries, start)
            if start != starts[-1]:
                session.merge(NoteRow(stream=stream, name=LOADING, value=str(_now())))
            else:
                session.exec(delete(NoteRow).filter_by(stream=stream, name=LOADING))
                _replace_keys(session, stream, keys, None)
                for name, value in notes.items():
                    session.merge(NoteRow(stream=stream, name=name, value=value))

        self._database.write(partial(load, start=0))
        try:
            for start in starts[1:]:
                time.sleep(2 * lockfile.POLL)
                self._database.write(partial(load, start=start))
        except Exception:
            with suppress(Unavailable):  # `drop_abandoned` then removes it
                self.delete(stream)
            raise

    def _add_entries(self, session: Session, stream: str, entries: Sequence[Event], start: int) -> None:
        why = "Entries must be numbered from 1, each with its own request id."
        with _conflict(session, why, "misnumbered"):
            if rows := [row_of(stream, entry) for entry in entries[start : start + LOAD]]:
                self._database.add_entries(session.connection(), rows)
        # A plan for a tiny table is slow on a big one, so the planner hears of each doubling.
        if (start // LOAD).bit_count() == 1:
            self._database.update_statistics(session.connection())

    def is_loading(self, stream: str) -> bool:
        """Whether `create` is still at work on it, in any process."""
        since = self.note(stream, LOADING)
        return since is not None and _now() - int(since) < ABANDONED_AFTER

    def drop_abandoned(self) -> None:
        """Remove what is left of streams whose `create` was cut off."""
        for stream in self.streams(LOADING):
            if self.note(stream, LOADING) and not self.is_loading(stream):
                self.delete(stream)

    @on_loop
    def append(self, stream: str, entry: Event) -> None:
        """Return once the entry is synced to disk. Raises Duplicate, or else Conflict."""
        if self._appender.append(row_of(stream, entry)):
            self._feed.notify(stream, entry.seq)
        elif earlier := self.find(stream, entry.request_id):
            raise Duplicate(earlier.seq)
        else:
            raise Conflict

    def read(self, stream: str, *, after: int = 0, part: int | None = None) -> list[Event]:
        """The entries after that seq, oldest first: all of them, or those of one part."""
        query = queries.ENTRIES_AFTER if part is None else queries.ENTRIES_OF_PART
        return list(starmap(Event, self._many_rows(query, stream=stream, after=max(after, 0), part=part)))

    def find(self, stream: str, request_id: str) -> Event | None:
        rows = self._rows(queries.FIND, stream=stream, request_id=request_id)
        return Event(*rows[0]) if rows else None

    def latest(self, stream: str, kinds: Collection[str]) -> Event | None:
        """The newest entry of one of these kinds."""

        def latest(session: Session) -> Event | None:
            query = select(EntryRow).where(EntryRow.stream == stream, col(EntryRow.kind).in_(kinds))
            row = session.exec(query.order_by(col(EntryRow.seq).desc()).limit(1)).first()
            return convert(row, Event, from_attributes=True) if row else None

        return self._look_up(latest, stream, *kinds)

    def head(self, stream: str) -> int:
        """The newest seq, or 0."""
        rows = self._rows(queries.HEAD, stream=stream)
        return rows[0][0] if rows else 0

    def last_part(self, stream: str) -> int:
        """The highest part, or 0."""
        query = select(func.max(EntryRow.part)).where(EntryRow.stream == stream)
        return self._look_up(lambda session: session.exec(query).one(), stream) or 0

    def parts_since(self, stream: str, after: int) -> list[int]:
        """The parts that gained an entry after that seq, lowest first."""
        rows = self._many_rows(queries.PARTS_AFTER, stream=stream, after=max(after, 0))
        return sorted({part for (part,) in rows})

    def listen(self, stream: str, listener: Listener | None = None) -> AbstractContextManager[Listener]:
        return self._feed.listen(stream, listener or Listener())

    # Keys

    def unlock(self, token: str) -> Opened | None:
        rows = self._rows(queries.UNLOCK, token=token, now=_now())
        return Opened._make(rows[0]) if rows else None

    def keys(self, stream: str) -> dict[str, str]:
        """The token of each role."""
        query = select(KeyRow.role, KeyRow.token).where(KeyRow.stream == stream, queries.unexpired(_now()))
        return dict(self._look_up(lambda session: session.exec(query).all(), stream) or ())

    @on_loop
    def set_keys(self, stream: str, keys: Mapping[str, str | None], expires: int | None = None) -> None:
        """Replace these roles' tokens at once; None drops a role. `expires` is in Unix milliseconds."""
        check(stream, expires, *keys, *keys.values())

        def set_keys(session: Session) -> None:
            row = session.get(StreamRow, stream, with_for_update=True)
            if row is None or row.deleted:
                raise Deleted
            self._mark_rekeyed(session, row)
            _replace_keys(session, stream, keys, expires)

        self._database.write(set_keys)
        self._feed.notify(stream, None)

    def _mark_rekeyed(self, session: Session, row: StreamRow) -> None:
        """Have other processes check their links to the stream again."""
        row.rekeyed = session.exec(select(func.max(StreamRow.rekeyed))).one() + 1
        self._database.announce(session.connection(), [(row.name, None)])

    # Notes

    def note(self, stream: str, name: str) -> str | None:
        rows = self._rows(queries.NOTE, stream=stream, name=name)
        return rows[0][0] if rows else None

    def set_note(self, stream: str, name: str, value: str) -> None:
        """Raises Conflict for a deleted stream, so that nothing of it comes back."""
        check(stream, name, value)

        def set_note(session: Session) -> None:
            row = session.get(StreamRow, stream, with_for_update=True)  # one writer of its notes at a time
            if row and row.deleted:
                raise Deleted
            with _conflict(session, Conflict.message, Conflict.code):
                session.merge(NoteRow(stream=stream, name=name, value=value))

        self._database.write(set_note)

    def drop_notes(self, stream: str, prefix: str) -> None:
        check(stream, prefix)
        has_prefix = func.substr(NoteRow.name, 1, len(prefix)) == prefix  # SQLite's LIKE ignores case

        def drop_notes(session: Session) -> None:
            session.get(StreamRow, stream, with_for_update=True)
            session.exec(delete(NoteRow).where(col(NoteRow.stream) == stream, has_prefix))

        self._database.write(drop_notes)

    # The whole store

    def streams(self, note: str | None = None) -> list[str]:
        """All streams, or those with a note of that name. The one with the newest entry comes first."""
        query = select(StreamRow.name).where(~col(StreamRow.deleted))
        query = query.order_by(queries.newest("id", StreamRow.name).desc())
        if note is not None:
            query = query.where(NoteRow.stream == StreamRow.name, NoteRow.name == note)
        if note != LOADING:
            loading = aliased(NoteRow)
            query = query.where(col(StreamRow.name).not_in(select(loading.stream).filter_by(name=LOADING)))
        if not storable(note):
            return []
        return self._database.read(lambda session: list(session.exec(query)), long=note is None)

    @on_loop
    def delete(self, stream: str) -> None:
        """Remove a stream's entries, keys and notes for good. Only its name stays, never to be reused."""
        check(stream)

        def delete_rows(session: Session) -> None:
            if row := session.get(StreamRow, stream, with_for_update=True):
                row.deleted = True
                self._mark_rekeyed(session, row)
                session.flush()  # the triggers let entries go only once their stream is marked
            for model in (KeyRow, NoteRow, EntryRow):
                session.exec(delete(model).filter_by(stream=stream))

        self._database.write(delete_rows)
        self._feed.notify(stream, None)
        self._database.scrub()

    def backup(self, path: str | os.PathLike[str]) -> None:
        """Write a consistent copy to a new file, while writers carry on."""
        self._database.backup(Path(path))

    def ping(self) -> None:
        """Raise Unavailable unless the database answers."""
        self.head("")

    # A value that could never have been stored matches nothing, and is not sent to the database.

    def _look_up(self, work: Callable[[Session], T], *values: object) -> T | None:
        return self._database.read(work) if storable(*values) else None

    def _rows(self, query: Executable, **values: object) -> Sequence[Any]:
        return self._database.rows(query, values) if storable(*values.values()) else []

    def _many_rows(self, query: Executable, **values: object) -> Sequence[Any]:
        """Most reads are short. One that fills a page is done again in full, as long work."""
        rows = self._rows(query, **values, limit=PAGE)
        if len(rows) < PAGE:
            return rows
        return self._database.rows(query, values | {"limit": NO_LIMIT}, long=True)


def _replace_keys(session: Session, stream: str, keys: Mapping[str, str | None], expires: int | None) -> None:
    session.exec(delete(KeyRow).where(col(KeyRow.expires) <= _now()))
    session.exec(delete(KeyRow).where(col(KeyRow.stream) == stream, col(KeyRow.role).in_(keys)))
    with _conflict(session, "That key is already in use.", "key-in-use"):
        for role, token in keys.items():
            if token is not None:
                session.add(KeyRow(stream=stream, role=role, token=token, expires=expires))


@contextmanager
def _conflict(session: Session, message: str, code: str) -> Iterator[None]:
    """Raise Conflict if the database refuses what the block writes."""
    try:
        yield
        session.flush()
    except IntegrityError:
        raise Conflict(message, code=code) from None  # the driver's message may quote a token


def _now() -> int:
    return time.time_ns() // 1_000_000


def _opener(text: str) -> Callable[[], Database]:
    try:
        url = make_url(text)
        if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
            return partial(SQLite, Path(url.database).absolute())
        if url.get_backend_name() in ("postgresql", "postgres"):
            from events.postgres import PostgreSQL

            return partial(PostgreSQL, url)
    except ImportError as error:
        raise Unavailable(
            "PostgreSQL needs its driver: install the `postgres` extra.", code="no-driver"
        ) from error
    except (ArgumentError, ValueError):
        pass  # the message may quote the password
    raise Unavailable(
        "The database URL must look like sqlite:///path/to/file or postgresql://user@host/name.",
        code="bad-url",
    )


_stores: weakref.WeakSet[Store] = weakref.WeakSet()


def _close_before_fork() -> None:
    """A child that inherited a connection would share its socket, or believe it held SQLite's locks."""
    for store in _stores:
        if database := vars(store).get("_database"):
            database.close()


def _reset_after_fork() -> None:
    for store in _stores:
        for cached in ("_database", "_appender", "_feed"):
            vars(store).pop(cached, None)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_close_before_fork, after_in_child=_reset_after_fork)
