"""What the store needs of a database, and the handling of connections that both kinds share."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import ClauseElement, Dialect

from events.errors import Unavailable

T = TypeVar("T")
Connection = Any  # the driver's own, in autocommit mode
Row = Mapping[str, object]
News = list[tuple[str | None, int | None]]  # stream (None for all) and its head (None for "look again")

PATIENCE = 4.0  # seconds to wait for another program's lock, or for a server's answer
QUEUE_PATIENCE = 30.0  # seconds to wait for a connection that this process is using, as in a big import
BUSY = "The database is busy or locked by another program. Try again in a moment."
FULL = "The database could not be written to or read. Its disk may be full."


class Pool:
    """At most `size` connections, opened when first needed."""

    def __init__(self, connect: Callable[[], Connection], size: int) -> None:
        self._connect = connect
        self._idle: list[Connection] = []
        self._turns = threading.Lock() if size == 1 else threading.Semaphore(size)

    def take(self) -> Connection:
        if not self._turns.acquire(timeout=QUEUE_PATIENCE):
            raise Unavailable(BUSY)
        try:
            try:
                return self._idle.pop()
            except IndexError:
                return self._connect()
        except BaseException:
            self._turns.release()
            raise

    def give_back(self, connection: Connection) -> None:
        self._idle.append(connection)
        self._turns.release()

    def discard(self, connection: Connection) -> None:
        """Close a connection in an unknown state, which also rolls it back."""
        try:
            connection.close()
        finally:
            self._turns.release()

    def close_idle(self) -> None:
        while True:
            try:
                self._idle.pop().close()
            except IndexError:
                return


class Database(ABC):
    dialect: Dialect
    error: type[Exception]  # the base of the driver's errors
    refusal: type[Exception]  # a constraint or a trigger said no
    set_note: ClauseElement
    reader_count: int

    def __init__(self) -> None:
        self._compiled: dict[ClauseElement, tuple[str, dict[str, object]]] = {}

    def make_pools(self) -> None:
        self.readers = Pool(self.connect, self.reader_count)
        self.writer = Pool(self.connect, 1)

    def compiled(self, statement: ClauseElement) -> tuple[str, dict[str, object]]:
        """The statement's SQL, and the values that are fixed in it."""
        if statement not in self._compiled:
            sql = statement.compile(dialect=self.dialect)
            fixed = {name: value for name, value in (sql.params or {}).items() if value is not None}
            self._compiled[statement] = str(sql), fixed
        return self._compiled[statement]

    def run(self, connection: Connection, statement: ClauseElement, **values: object) -> Any:
        sql, fixed = self.compiled(statement)
        return connection.execute(sql, fixed | values)

    def ask(self, statement: ClauseElement, values: Row, pool: Pool | None = None) -> list[Any]:
        """The rows of one statement that is safe to repeat."""
        sql, fixed = self.compiled(statement)
        pool = pool or self.readers
        connection, rows = self._start(pool, lambda it: it.execute(sql, {**fixed, **values}).fetchall())
        pool.give_back(connection)
        return rows  # type: ignore[no-any-return]

    @contextmanager
    def transaction(self, since: float | None = None) -> Iterator[Connection]:
        """Commit and sync on leaving. Patience with a lock is counted from `since`."""
        connection, _ = self._start(self.writer, self.begin, since)
        try:
            yield connection
            self.commit(connection)
        except BaseException as error:
            self.writer.discard(connection)
            if isinstance(error, self.error):
                raise self.explain(error) from error
            raise
        self.writer.give_back(connection)

    def _start(
        self, pool: Pool, step: Callable[[Connection], T], since: float | None = None
    ) -> tuple[Connection, T]:
        """Take a connection and do a first step, one that is safe to repeat, on it."""
        since = since or time.monotonic()
        while True:
            connection = None
            try:
                connection = pool.take()
                return connection, self.patiently(step, connection, since)
            except BaseException as error:
                # An idle connection shows that its server restarted only when it is next used.
                stale = connection is not None and self.is_lost(connection)
                if connection is not None:
                    pool.discard(connection)
                if not isinstance(error, self.error):
                    raise
                if not stale or time.monotonic() > since + PATIENCE:
                    raise self.explain(error) from error

    def close_idle(self) -> None:
        self.readers.close_idle()
        self.writer.close_idle()

    @abstractmethod
    def connect(self) -> Connection: ...

    @abstractmethod
    def patiently(self, step: Callable[[Connection], T], connection: Connection, since: float) -> T:
        """Do the step, waiting for other programs' locks without blocking the event loop."""

    @abstractmethod
    def is_lost(self, connection: Connection) -> bool: ...

    @abstractmethod
    def explain(self, error: Exception) -> Unavailable: ...

    @abstractmethod
    def revision(self, table: str) -> str | None:
        """The schema's revision, found without changing anything."""

    @abstractmethod
    def begin_migration(self, connection: Connection) -> None:
        """Begin a transaction that only one process can be in."""

    @abstractmethod
    def begin(self, connection: Connection) -> None: ...

    @abstractmethod
    def commit(self, connection: Connection) -> None: ...

    @abstractmethod
    def append(self, rows: Sequence[Row], since: float) -> list[bool]:
        """Commit together the entries that can be stored, and say which those were."""

    @abstractmethod
    def load(self, connection: Connection, rows: Iterable[Row]) -> None:
        """Insert many entries, raising `refusal` if one cannot be stored."""

    @abstractmethod
    def announce(self, connection: Connection, stream: str) -> None:
        """Have other processes look at the stream again, once this transaction commits."""

    @abstractmethod
    def watch(self) -> Iterator[News]:
        """Yield once on starting to watch, then what was written, at least a few times a second."""

    @abstractmethod
    def scrub(self) -> None:
        """Remove what is left on disk of deleted rows."""

    @abstractmethod
    def backup(self, path: Path) -> None: ...
