"""SQLite: one file in WAL mode, synced on every commit, shared by any number of processes."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import bindparam, func, select
from sqlalchemy.dialects import sqlite

from events import database, statements
from events.database import BUSY, FULL, Connection, Database, News, Row, T
from events.errors import StoreError, Unavailable
from events.loop import off_loop
from events.statements import entries, streams

POLL = 0.02  # seconds between looks for other processes' writes
FLOOD = 1000  # more new entries than this are not read one by one
SLOW_SYNC = 0.001  # seconds; a quicker commit costs less than handing it to a thread
BIG_COMMIT = 1000  # rows
REBUILD = 32_000_000  # bytes; rebuilding a bigger file after a deletion would hold up writers too long

SETTINGS = """
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY;
    PRAGMA wal_autocheckpoint = 4000;
    PRAGMA journal_size_limit = 16777216;
"""
LATEST = select(
    select(func.coalesce(func.max(entries.c.id), 0)).scalar_subquery(),
    statements.LAST_REKEYED.scalar_subquery(),
)
WRITTEN = select(entries.c.stream, entries.c.seq).where(entries.c.id > bindparam("after")).limit(2 * FLOOD)
REKEYED = select(streams.c.name).where(streams.c.rekeyed > bindparam("after"))


def _code(error: Exception) -> int:
    """SQLite's primary result code."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


class SQLite(Database):
    dialect = sqlite.dialect(paramstyle="named")
    error = sqlite3.Error
    refusal = sqlite3.IntegrityError
    set_note = statements.set_note(sqlite.insert)
    reader_count = 1  # a read never waits, so a second would stand idle

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path.absolute()
        self._slow_syncs = 0
        self._changes_before = 0
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Only a new file may be opened here: closing it drops all this process's locks on it.
            with suppress(FileExistsError):
                self._path.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise Unavailable(f"The database {path} cannot be created: {error.strerror}.") from error

    def connect(self, mode: str = "rw") -> Connection:
        # SQLite's own wait for a lock would block the event loop, hence no timeout.
        connection = sqlite3.connect(
            f"{self._path.as_uri()}?mode={mode}",
            uri=True,
            timeout=0,
            isolation_level=None,
            check_same_thread=False,
        )
        try:
            self.patiently(lambda it: it.executescript(SETTINGS), connection, time.monotonic())
        except BaseException:
            connection.close()
            raise
        return connection

    def patiently(self, step: Callable[[Connection], T], connection: Connection, since: float) -> T:
        while True:
            try:
                return step(connection)
            except sqlite3.OperationalError as error:
                waited = time.monotonic() - since
                if _code(error) != sqlite3.SQLITE_BUSY or waited > database.PATIENCE:
                    raise
                time.sleep(min(0.0002 + waited / 20, 0.005))

    def is_lost(self, connection: Connection) -> bool:
        return False

    def explain(self, error: Exception) -> Unavailable:
        damaged = "The database file is damaged, or is not a database."
        reasons = {
            sqlite3.SQLITE_BUSY: BUSY,
            sqlite3.SQLITE_FULL: FULL,
            sqlite3.SQLITE_IOERR: FULL,
            sqlite3.SQLITE_CORRUPT: damaged,
            sqlite3.SQLITE_NOTADB: damaged,
            sqlite3.SQLITE_READONLY: "The database file or its folder is read-only.",
            sqlite3.SQLITE_CANTOPEN: "The database file cannot be opened. Check its path and permissions.",
        }
        return Unavailable(reasons.get(_code(error), "The database could not do what was asked."))

    def revision(self, table: str) -> str | None:
        def look(connection: Connection) -> str | None:
            if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchall():
                return None
            return connection.execute(f"SELECT max(version_num) FROM {table}").fetchone()[0]  # type: ignore[no-any-return]

        # Closing a writable connection would fold a leftover log into the file;
        # a read-only one would leave an empty log where there was none.
        with closing(self.connect("ro" if os.path.exists(f"{self._path}-wal") else "rw")) as connection:
            return self.patiently(look, connection, time.monotonic())

    def begin_migration(self, connection: Connection) -> None:
        self.patiently(self.begin, connection, time.monotonic())

    def begin(self, connection: Connection) -> None:
        if not connection.total_changes:  # a new connection: the file may be new, or a restored backup
            connection.execute("PRAGMA journal_mode = WAL").fetchall()
        connection.execute("BEGIN IMMEDIATE")
        self._changes_before = connection.total_changes

    def commit(self, connection: Connection) -> None:
        def sync() -> None:
            start = time.perf_counter()
            connection.commit()
            self._slow_syncs = self._slow_syncs + 1 if time.perf_counter() - start > SLOW_SYNC else 0

        # One slow commit is only a checkpoint; two in a row are a slow disk.
        if self._slow_syncs >= 2 or connection.total_changes - self._changes_before > BIG_COMMIT:
            off_loop(sync)
        else:
            sync()

    def append(self, rows: Sequence[Row], since: float) -> list[bool]:
        sql, _ = self.compiled(statements.ADD_ENTRY)
        stored = []
        with self.transaction(since) as connection:
            for row in rows:
                try:
                    connection.execute(sql, row)
                    stored.append(True)
                except sqlite3.IntegrityError:  # undoes only its own statement
                    stored.append(False)
        return stored

    def load(self, connection: Connection, rows: Iterable[Row]) -> None:
        connection.executemany(self.compiled(statements.ADD_ENTRY)[0], rows)

    def announce(self, connection: Connection, stream: str) -> None:
        """Pollers find the stream's `rekeyed` mark by themselves."""

    def watch(self) -> Iterator[News]:
        [(written, rekeyed)] = self.ask(LATEST, {})
        news: News = []
        while True:
            yield news
            time.sleep(POLL)
            [(now_written, now_rekeyed)] = self.ask(LATEST, {})
            news = []
            if now_rekeyed > rekeyed:
                news += [(stream, None) for (stream,) in self.ask(REKEYED, {"after": rekeyed})]
            if now_written > written + FLOOD:
                news.append((None, None))
            elif now_written > written:
                news += self.ask(WRITTEN, {"after": written})
            written, rekeyed = now_written, now_rekeyed

    def scrub(self) -> None:
        """Deleted rows are zeroed, but copies stay in the log, and a few where pages were once split."""
        since = time.monotonic()
        if self._path.stat().st_size <= REBUILD:
            self._tidy("VACUUM", since)
        # Its answer starts with 1 while a reader holds on to the log.
        while self._tidy("PRAGMA wal_checkpoint(TRUNCATE)", since) == (1,):
            if time.monotonic() > since + database.PATIENCE:
                return
            time.sleep(POLL)

    def _tidy(self, sql: str, since: float) -> tuple[int, ...]:
        """The deletion is already committed, so a full disk or a lock here is no failure."""
        with suppress(Unavailable):
            connection, row = self._start(
                self.writer, lambda it: off_loop(lambda: it.execute(sql).fetchone()), since
            )
            self.writer.give_back(connection)
            return tuple(row or ())[:1]
        return ()

    def backup(self, path: Path) -> None:
        with _new_file(path), closing(self.connect()) as connection:
            off_loop(lambda: connection.execute("VACUUM INTO ?", [str(path.absolute())]))
            with path.open("rb+") as copy:
                off_loop(lambda: os.fsync(copy))


@contextmanager
def _new_file(path: Path) -> Iterator[None]:
    """Claim a private file for a backup, and remove it unless it is completed."""
    try:
        path.touch(mode=0o600, exist_ok=False)
        try:
            yield
        except BaseException:
            path.unlink()
            raise
    except FileExistsError:
        raise StoreError(f"{path} already exists. Choose another name for the backup.") from None
    except OSError as error:
        raise Unavailable(f"The backup {path} cannot be written: {error.strerror}.") from error
