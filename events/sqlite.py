"""SQLite: one file in WAL mode, synced on every commit, shared by any number of processes."""

import math
import os
import sqlite3
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy import (
    URL,
    Connection,
    Engine,
    NullPool,
    QueuePool,
    bindparam,
    event,
    func,
    literal_column,
    select,
)
from sqlmodel import create_engine

from events import database
from events.database import READERS, WRITER, Changes, Database
from events.entries import Row
from events.errors import Busy, CannotOpen, Corrupt, DiskFull, ReadOnly, StoreError, Unavailable
from events.lockfile import LockFile, locked
from events.loop import blocking
from events.queries import entries, streams
from events.scrub import scrub

POLL = 0.02  # seconds between looks for other processes' writes
FLOOD = 1000  # more new entries than this are not read one by one
WRITE_LOCK, SCRUB_LOCK = "-lock", "-scrub"  # the endings of the lock files' names

SETTINGS = """
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY;
    PRAGMA wal_autocheckpoint = 4000;
    PRAGMA journal_size_limit = 16777216;
"""
ERRORS: dict[int, type[Unavailable]] = {
    sqlite3.SQLITE_BUSY: Busy,
    sqlite3.SQLITE_FULL: DiskFull,
    sqlite3.SQLITE_IOERR: DiskFull,
    sqlite3.SQLITE_CORRUPT: Corrupt,
    sqlite3.SQLITE_NOTADB: Corrupt,
    sqlite3.SQLITE_READONLY: ReadOnly,
    sqlite3.SQLITE_CANTOPEN: CannotOpen,
}
LATEST = select(
    select(func.coalesce(func.max(entries.c.id), 0)).scalar_subquery(),
    select(func.coalesce(func.max(streams.c.rekeyed), 0)).scalar_subquery(),
)
WRITTEN = select(entries.c.stream, entries.c.seq).where(entries.c.id > bindparam("after")).limit(2 * FLOOD)
REKEYED = select(streams.c.name).where(streams.c.rekeyed > bindparam("after"))
# Its `rows` are a JSON array, with an array of columns for each entry.
_rows = func.json_each(bindparam("rows")).table_valued("value")
_columns = (
    func.json_extract(_rows.c.value, literal_column(f"'$[{n}]'")) for n in range(len(Row.__struct_fields__))
)
ADD_ENTRIES = entries.insert().inline().from_select(Row.__struct_fields__, select(*_columns))


class SQLite(Database):
    is_local = True  # in WAL mode a reader never waits for a writer

    def __init__(self, path: Path) -> None:
        self._path = Path(os.path.realpath(path))  # so that every process finds the same lock file
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            _create_private(self._path)
        except OSError as error:
            message = "The database {path} cannot be created: {reason}."
            raise Unavailable(message, code="cannot-create", path=path, reason=error.strerror) from error
        self._lock_file = LockFile(Path(f"{self._path}{WRITE_LOCK}"))
        super().__init__(self._engine(**READERS), self._engine(**WRITER, isolation_level="AUTOCOMMIT"))

    def _engine(self, mode: str = "rw", poolclass: type = QueuePool, **options: Any) -> Engine:
        engine = create_engine(
            URL.create("sqlite", database=self._path.as_uri(), query={"uri": "true", "mode": mode}),
            connect_args={"timeout": database.PATIENCE, "check_same_thread": False},
            poolclass=poolclass,
            hide_parameters=True,
            **options,
        )
        event.listen(engine, "connect", lambda connection, _: connection.executescript(SETTINGS))
        return engine

    @contextmanager
    def _locked(self, lock: AbstractContextManager[None]) -> Iterator[None]:
        """Hold one of the lock files beside the database."""
        try:
            with lock:
                yield
        except sqlite3.Error as error:
            raise self.translate(error) from error

    def _close_writer(self) -> None:
        super()._close_writer()
        self._lock_file.close()

    def translate(self, error: BaseException | None) -> Unavailable:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        return ERRORS.get(primary_code, Unavailable)()

    def limit_lock_wait(self, connection: Connection, seconds: float) -> None:
        if connection.info.get("lock wait") != seconds:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {seconds * 1000:.0f}").close()
            connection.info["lock wait"] = seconds

    def writing(self, patience: float) -> AbstractContextManager[object]:
        """Hold a lock file, so that no process writes while another checkpoints.

        SQLite's own lock does not cover the checkpoint that follows a commit. Up to version 3.51.2, a
        write at that instant can lose commits: https://sqlite.org/wal.html#walresetbug
        """
        return self._locked(self._lock_file.held(patience))

    def begin(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")  # a later upgrade from reading would not wait its turn

    def append(self, rows: Sequence[Row]) -> None:
        """It is one statement, which SQLite commits by itself."""
        self.with_writer(lambda connection: self.add_entries(connection, rows))

    def add_entries(self, connection: Connection, rows: Sequence[Row]) -> None:
        """In one step, since a row at a time would keep taking the GIL from the event loop."""
        connection.execute(ADD_ENTRIES, {"rows": msgspec.json.encode(rows).decode()})

    @contextmanager
    def inspection(self) -> Iterator[Connection]:
        # Closing a writable connection would fold a leftover log into the file;
        # a read-only one would leave an empty log where there was none.
        mode = "ro" if os.path.exists(f"{self._path}-wal") else "rw"
        with self._engine(mode, NullPool).connect() as connection:
            yield connection

    def prepare(self) -> None:
        """Make the lock files. Turn on WAL mode, which a new file or a restored backup lacks."""
        for ending in (WRITE_LOCK, SCRUB_LOCK):
            with suppress(OSError):  # the first write will say what is wrong
                self._create_lock_file(ending)
        with self.translated_errors(), self.readers.connect() as connection:
            mode = connection.exec_driver_sql("PRAGMA journal_mode").scalar()
        if mode != "wal":
            self.with_writer(lambda writer: writer.exec_driver_sql("PRAGMA journal_mode = WAL").all())

    def _create_lock_file(self, ending: str) -> None:
        """With the database's owner and mode, so that a command run by root cannot lock the server out."""
        path, like = Path(f"{self._path}{ending}"), self._path.stat()
        if not path.exists():
            _create_private(path)
            path.chmod(like.st_mode & 0o777)
            if sys.platform != "win32":
                os.chown(path, like.st_uid, like.st_gid)

    def lock_for_migration(self, connection: Connection) -> None:
        """Every transaction already keeps other writers out."""

    def update_statistics(self, connection: Connection) -> None:
        """SQLite picks the right indexes without statistics."""

    def announce(self, connection: Connection, changes: Changes) -> None:
        """Other processes find changes by polling."""

    def watch(self) -> Iterator[Changes]:
        [(written, rekeyed)] = self.rows(LATEST, {})
        yield []
        while True:
            time.sleep(POLL)
            [(now_written, now_rekeyed)] = self.rows(LATEST, {})
            changes: list[tuple[str | None, int | None]] = []
            if now_rekeyed > rekeyed:
                changes += [(stream, None) for (stream,) in self.rows(REKEYED, {"after": rekeyed})]
            if now_written > written + FLOOD:
                changes.append((None, None))
            elif now_written > written:
                changes += self.rows(WRITTEN, {"after": written})
            written, rekeyed = now_written, now_rekeyed
            yield changes

    def scrub(self) -> None:
        # The deletion is already committed, so a full disk or a lock here is no failure.
        # The next deletion's scrub does the whole job again.
        with suppress(Unavailable), self._locked(locked(Path(f"{self._path}{SCRUB_LOCK}"), math.inf)):
            scrub(self, self._path)

    def backup(self, path: Path) -> None:
        def copy(connection: Connection) -> None:
            connection.exec_driver_sql("VACUUM INTO ?", (str(path.absolute()),))
            with path.open("rb+") as file:
                os.fsync(file)

        with _new_file(path), self.translated_errors(), self.readers.connect() as connection:
            blocking(lambda: copy(connection))


def _create_private(path: Path) -> None:
    # Only a new file may be opened here: closing one drops all this process's locks on it.
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)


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
        message = "{path} already exists. Choose another name for the backup."
        raise StoreError(message, code="backup-exists", path=path) from None
    except OSError as error:
        message = "The backup {path} cannot be written: {reason}."
        raise Unavailable(message, code="backup-failed", path=path, reason=error.strerror) from error
