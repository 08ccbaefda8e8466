"""Reading and writing through SQLAlchemy's engines: what SQLite and PostgreSQL share."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, Executable, exc
from sqlmodel import Session

from events.entries import Row
from events.errors import Busy, Unavailable
from events.loop import blocking, on_loop

T = TypeVar("T")
# Each is a stream (None for all) and its newest seq (None for "look at the database").
Changes = Sequence[tuple[str | None, int | None]]

PATIENCE = 4.0  # seconds to wait for another program's lock, or for a server's answer
SHORT_PATIENCE = 0.02  # the same, just after a write has waited in vain
SEEMS_LOCKED_FOR = 1.0  # seconds that count as "just after"
QUEUE_PATIENCE = 30.0  # seconds to wait for this process's own work, such as a big import
READERS: dict[str, Any] = {
    "pool_size": 3,
    "max_overflow": 0,
    "pool_timeout": QUEUE_PATIENCE,
    "isolation_level": "AUTOCOMMIT",
}
WRITER: dict[str, Any] = {"pool_size": 1, "max_overflow": 0}


class Database(ABC):
    """One process's connections. Reads have their own pool, so they never queue behind a write."""

    is_local: bool  # whether a short read is answered at once, with no server or lock to wait for

    def __init__(self, readers: Engine, writer: Engine) -> None:
        self.readers, self.writer = readers, writer
        self._write_lock = threading.Lock()
        self._writing_connection: Connection | None = None
        self._seems_locked_until = 0.0

    def close(self) -> None:
        """Close the idle connections. New ones are opened if they are needed."""
        if self._write_lock.acquire(blocking=False):  # else a write is using it
            try:
                self._close_writer()
            finally:
                self._write_lock.release()
        self.readers.dispose()
        self.writer.dispose()

    def _close_writer(self) -> None:
        connection, self._writing_connection = self._writing_connection, None
        if connection:
            connection.close()

    def _writer_connection(self) -> AbstractContextManager[Connection]:
        """It is kept from one write to the next, since the pool would add a tenth to each."""
        if self._writing_connection is None or self._writing_connection.invalidated:
            self._close_writer()
            self._writing_connection = self.writer.connect()
        return nullcontext(self._writing_connection)

    def read(self, work: Callable[[Session], T], *, long: bool = False) -> T:
        return self._read(_in_session(work), long)

    def rows(self, query: Executable, values: Mapping[str, object], *, long: bool = False) -> Sequence[Any]:
        """Read without a Session, for the queries where its cost shows."""
        return self._read(lambda connection: connection.execute(query, values).all(), long)

    def write(self, work: Callable[[Session], T]) -> T:
        return self.transaction(_in_session(work))

    def transaction(self, work: Callable[[Connection], T]) -> T:
        """Do the work and commit it to disk, or else do nothing. A refusal raises IntegrityError."""

        def commit_work(connection: Connection) -> T:
            self.begin(connection)
            result = work(connection)
            with self.translated_errors():  # a commit that is cut off may have happened, so is not retried
                connection.commit()
            return result

        return self.with_writer(commit_work)

    def append(self, rows: Sequence[Row]) -> None:
        """Add all the entries in one commit, or else none. A refusal raises IntegrityError."""
        self.transaction(lambda connection: self.add_and_announce(connection, rows))

    def add_and_announce(self, connection: Connection, rows: Sequence[Row]) -> None:
        self.add_entries(connection, rows)
        self.announce(connection, [(row.stream, row.seq) for row in rows])

    @on_loop
    def with_writer(self, work: Callable[[Connection], T]) -> T:
        """Wait for the writes ahead, then do the work on the one connection that writes."""

        def locked_work(connection: Connection) -> T:
            # Otherwise each queued write would wait out the same lock in full, one after another.
            patience = SHORT_PATIENCE if time.monotonic() < self._seems_locked_until else PATIENCE
            deadline = time.monotonic() + patience
            with self.writing(patience):
                self.limit_lock_wait(connection, max(round(deadline - time.monotonic(), 1), SHORT_PATIENCE))
                return work(connection)

        if not self._write_lock.acquire(timeout=QUEUE_PATIENCE):
            raise Busy
        try:
            result = self._run(self._writer_connection, locked_work, blocks=True)
            self._seems_locked_until = 0.0
            return result
        except Busy:
            self._seems_locked_until = time.monotonic() + SEEMS_LOCKED_FOR
            raise
        finally:
            self._write_lock.release()

    @on_loop
    def _read(self, work: Callable[[Connection], T], long: bool) -> T:
        return self._run(self.readers.connect, work, blocks=long or not self.is_local)

    def _run(
        self,
        connect: Callable[[], AbstractContextManager[Connection]],
        work: Callable[[Connection], T],
        blocks: bool,
    ) -> T:
        def attempt() -> T:
            with connect() as connection:
                return blocking(lambda: finish(connection)) if blocks else work(connection)

        def finish(connection: Connection) -> T:
            try:
                return work(connection)
            finally:
                connection.rollback()  # of whatever is not committed; this too may block

        with self.translated_errors():
            try:
                return attempt()
            except exc.DBAPIError as error:
                # An idle connection shows that its server restarted only when it is next used.
                if not error.connection_invalidated:
                    raise
            return attempt()

    @contextmanager
    def translated_errors(self) -> Iterator[None]:
        try:
            yield
        except exc.IntegrityError:
            raise
        except exc.DBAPIError as error:
            raise self.translate(error.orig) from error.orig
        except exc.TimeoutError as error:  # no reader came free
            raise Busy from error

    @abstractmethod
    def translate(self, error: BaseException | None) -> Unavailable:
        """Our error for one of the driver's."""

    @abstractmethod
    def limit_lock_wait(self, connection: Connection, seconds: float) -> None:
        """Set how long the next write waits for another program's lock."""

    @abstractmethod
    def writing(self, patience: float) -> AbstractContextManager[object]:
        """Held around every write. Raises Busy if it cannot be had in `patience` seconds."""

    @abstractmethod
    def begin(self, connection: Connection) -> None:
        """Start a transaction that will write."""

    @abstractmethod
    def add_entries(self, connection: Connection, rows: Sequence[Row]) -> None:
        """Insert them, in this order."""

    @abstractmethod
    def inspection(self) -> AbstractContextManager[Connection]:
        """A connection that changes nothing, for a database that may be a newer version's."""

    @abstractmethod
    def prepare(self) -> None:
        """Set up a database that is known not to be a newer version's."""

    @abstractmethod
    def lock_for_migration(self, connection: Connection) -> None:
        """Keep other processes' migrations out until this transaction ends."""

    @abstractmethod
    def update_statistics(self, connection: Connection) -> None:
        """Tell the query planner that many entries have arrived."""

    @abstractmethod
    def announce(self, connection: Connection, changes: Changes) -> None:
        """Tell other processes of these changes, once this transaction commits."""

    @abstractmethod
    def watch(self) -> Iterator[Changes]:
        """Yield once on starting to watch, then what has changed, at least a few times a second."""

    @abstractmethod
    def scrub(self) -> None:
        """Remove what is left on disk of deleted rows."""

    @abstractmethod
    def backup(self, path: Path) -> None:
        """Write a consistent copy to a new file."""


def _in_session(work: Callable[[Session], T]) -> Callable[[Connection], T]:
    def run(connection: Connection) -> T:
        with Session(connection) as session:
            result = work(session)
            session.commit()  # only flushes, where the connection has a transaction of its own
            return result

    return run
