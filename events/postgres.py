"""PostgreSQL: any number of processes on any number of hosts, woken by LISTEN and NOTIFY."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from pathlib import Path
from typing import Any

import psycopg
from msgspec.structs import asdict
from sqlalchemy import URL, Connection, Engine, func, select, text
from sqlmodel import create_engine

from events import database
from events.database import READERS, WRITER, Changes, Database
from events.entries import Row
from events.errors import Busy, DiskFull, NotPermitted, ReadOnly, StoreError, Unavailable, Unreachable
from events.loop import blocking
from events.queries import entries

CHANNEL = "events"  # carries "HEAD STREAM", with no head for "look at the database"
NOTIFY = text(f"SELECT pg_notify('{CHANNEL}', payload) FROM unnest(CAST(:payloads AS text[])) AS payload")
ADD_ENTRY = entries.insert().inline()
MIGRATION_LOCK = int.from_bytes(b"events")

# Without these, a server that vanishes is waited for for many minutes. The URL may override them.
DEFAULTS = {
    "connect_timeout": 4,
    "keepalives_idle": 10,
    "keepalives_interval": 3,
    "keepalives_count": 3,
    "tcp_user_timeout": 20_000,
    "client_encoding": "utf8",
}
# A commit must reach the disk before it is acknowledged, whatever the server's own setting.
SETTINGS = """
    SELECT set_config('lock_timeout', %s, false),
        CASE current_setting('synchronous_commit') WHEN 'off'
            THEN set_config('synchronous_commit', 'on', false) END
"""
ERRORS: dict[type[Exception], type[Unavailable]] = {  # the first that fits
    psycopg.errors.LockNotAvailable: Busy,
    psycopg.errors.DeadlockDetected: Busy,
    psycopg.errors.DiskFull: DiskFull,
    psycopg.errors.InsufficientPrivilege: NotPermitted,
    psycopg.errors.ReadOnlySqlTransaction: ReadOnly,
    psycopg.OperationalError: Unreachable,
}


class PostgreSQL(Database):
    is_local = False

    def __init__(self, url: URL) -> None:
        self._url = url.set(drivername="postgresql+psycopg")
        super().__init__(self._engine(**READERS), self._engine(**WRITER, isolation_level="READ COMMITTED"))

    def _engine(self, **options: Any) -> Engine:
        return create_engine(
            self._url, creator=lambda: blocking(self._connect), hide_parameters=True, **options
        )

    def _connect(self) -> psycopg.Connection[Any]:
        options: dict[str, Any] = DEFAULTS | self.readers.dialect.create_connect_args(self._url)[1]  # type: ignore[operator]
        connection = psycopg.connect(**options)
        try:
            connection.execute(SETTINGS, [f"{database.PATIENCE}s"])
            connection.commit()
        except BaseException:
            connection.close()
            raise
        return connection

    def translate(self, error: BaseException | None) -> Unavailable:
        return next((ours for theirs, ours in ERRORS.items() if isinstance(error, theirs)), Unavailable)()

    def limit_lock_wait(self, connection: Connection, seconds: float) -> None:
        if seconds != database.PATIENCE:  # which every connection starts with
            connection.execute(select(func.set_config("lock_timeout", f"{seconds}s", True)))

    def writing(self, patience: float) -> AbstractContextManager[object]:
        return nullcontext()  # the server does all the locking

    def begin(self, connection: Connection) -> None:
        if not connection.in_transaction():
            connection.begin()

    def add_entries(self, connection: Connection, rows: Sequence[Row]) -> None:
        connection.execute(ADD_ENTRY, list(map(asdict, rows)))

    def inspection(self) -> AbstractContextManager[Connection]:
        return self.readers.connect()

    def prepare(self) -> None:
        """Nothing is needed beyond the migrations."""

    def lock_for_migration(self, connection: Connection) -> None:
        self.limit_lock_wait(connection, 300)
        connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))

    def update_statistics(self, connection: Connection) -> None:
        connection.execute(text("ANALYZE (SKIP_LOCKED) entries"))

    def announce(self, connection: Connection, changes: Changes) -> None:
        connection.execute(NOTIFY, {"payloads": [f"{head or ''} {stream}" for stream, head in changes]})

    def watch(self) -> Iterator[Changes]:
        """SQLAlchemy has no interface for LISTEN, so this uses a connection of the driver's own."""
        try:
            with closing(blocking(self._connect)) as connection:
                connection.autocommit = True
                blocking(lambda: connection.execute(f"LISTEN {CHANNEL}"))
                yield []
                while True:
                    heard = blocking(lambda: list(connection.notifies(timeout=0.2, stop_after=1)))
                    payloads = (notice.payload.partition(" ") for notice in heard)
                    yield [(stream, int(head) if head.isdecimal() else None) for head, _, stream in payloads]
        except psycopg.Error as error:
            raise self.translate(error) from error

    def scrub(self) -> None:
        """The server's own autovacuum reclaims deleted rows."""

    def backup(self, path: Path) -> None:
        raise StoreError(
            "Back up a PostgreSQL database with pg_dump, which is safe while it is in use.",
            code="use-pg-dump",
        )
