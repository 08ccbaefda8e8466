"""PostgreSQL: any number of processes on any number of hosts, woken by LISTEN and NOTIFY."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from importlib import reload
from pathlib import Path

import psycopg
from sqlalchemy import URL, Text, bindparam, cast, func, select
from sqlalchemy.dialects import postgresql
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg

from events import database, statements
from events.database import BUSY, FULL, Connection, Database, News, Row, T
from events.errors import StoreError, Unavailable
from events.loop import after_late_patch
from events.statements import ENTRY_COLUMNS, entries, streams

CHANNEL = "events"  # carries "HEAD STREAM", with no head for "look again"
BIG_LOAD = 5000  # entries; plans made before so many arrived may no longer pick the best index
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
# Every query here has an index, so each is planned once, and uses it even if the tables were then empty.
SETTINGS = """
    SELECT set_config('lock_timeout', %s, false),
        set_config('enable_seqscan', 'off', false),
        set_config('plan_cache_mode', 'force_generic_plan', false),
        set_config('enable_sort', 'off', false),
        set_config('jit', 'off', false),
        set_config('default_transaction_isolation', 'read committed', false),
        CASE current_setting('synchronous_commit') WHEN 'off'
            THEN set_config('synchronous_commit', 'on', false) END
"""

# An error would abort the whole group, so this inserts nothing where the guards would refuse.
_new = {name: bindparam(name, type_=entries.c[name].type) for name in ENTRY_COLUMNS}
APPEND = (
    postgresql.insert(entries)
    .from_select(
        ENTRY_COLUMNS,
        select(*_new.values())
        .where(streams.c.name == _new["stream"], ~streams.c.deleted)
        .where(statements.newest("seq", _new["stream"]) + 1 == _new["seq"])
        .with_for_update(read=True),
    )
    .on_conflict_do_nothing()
    .returning(func.pg_notify(CHANNEL, cast(entries.c.seq, Text) + " " + entries.c.stream))
)


# The driver chooses on import how to wait, and without gevent's patch it chooses a way that blocks the loop.
after_late_patch(lambda: reload(psycopg.waiting))


class PostgreSQL(Database):
    dialect = PGDialect_psycopg()  # type: ignore[no-untyped-call]
    error = psycopg.Error
    refusal = psycopg.IntegrityError
    set_note = statements.set_note(postgresql.insert)
    reader_count = 3

    def __init__(self, url: URL) -> None:
        super().__init__()
        self._options = DEFAULTS | self.dialect.create_connect_args(url)[1]  # type: ignore[no-untyped-call]

    def connect(self) -> Connection:
        connection = psycopg.connect(**self._options, autocommit=True)
        try:
            connection.execute(SETTINGS, [f"{database.PATIENCE}s"])
        except BaseException:
            connection.close()
            raise
        return connection

    def patiently(self, step: Callable[[Connection], T], connection: Connection, since: float) -> T:
        return step(connection)  # the server does the waiting, up to lock_timeout

    def is_lost(self, connection: Connection) -> bool:
        return bool(connection.broken)

    def explain(self, error: Exception) -> Unavailable:
        reasons = {
            psycopg.errors.LockNotAvailable: BUSY,
            psycopg.errors.DeadlockDetected: BUSY,
            psycopg.errors.DiskFull: FULL,
            psycopg.errors.InsufficientPrivilege: "The database user lacks the rights to do that.",
            psycopg.errors.ReadOnlySqlTransaction: "The database is read-only.",
            psycopg.OperationalError: "The database server cannot be reached, or refused the connection.",
        }
        known = (reason for kind, reason in reasons.items() if isinstance(error, kind))
        return Unavailable(next(known, "The database could not do what was asked. Check its URL."))

    def revision(self, table: str) -> str | None:
        with closing(self.connect()) as connection:
            if connection.execute("SELECT to_regclass(%s)", [table]).fetchone() == (None,):
                return None
            return connection.execute(f"SELECT max(version_num) FROM {table}").fetchone()[0]  # type: ignore[no-any-return]

    def begin_migration(self, connection: Connection) -> None:
        self.begin(connection)
        connection.execute("SET LOCAL lock_timeout = '5min'")
        connection.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])

    def begin(self, connection: Connection) -> None:
        connection.execute("BEGIN")

    def commit(self, connection: Connection) -> None:
        connection.commit()

    def append(self, rows: Sequence[Row], since: float) -> list[bool]:
        sql, fixed = self.compiled(APPEND)
        if len(rows) == 1:
            # One statement is its own transaction. If its answer is lost and it is sent again,
            # the second is refused and the caller learns that the entry is stored.
            return [bool(self.ask(APPEND, rows[0], self.writer))]
        with self.transaction(since) as connection:
            cursor = connection.cursor()
            cursor.executemany(sql, [{**fixed, **row} for row in rows], returning=True)
            stored = [cursor.rowcount == 1]
            while cursor.nextset():
                stored.append(cursor.rowcount == 1)
        return stored

    def load(self, connection: Connection, rows: Iterable[Row]) -> None:
        cursor = connection.cursor()
        with cursor.copy(f"COPY entries ({', '.join(ENTRY_COLUMNS)}) FROM STDIN") as copy:
            for row in rows:
                copy.write_row([row[name] for name in ENTRY_COLUMNS])
        if cursor.rowcount > BIG_LOAD:
            connection.execute("ANALYZE (SKIP_LOCKED) entries")

    def announce(self, connection: Connection, stream: str) -> None:
        connection.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f" {stream}"])

    def watch(self) -> Iterator[News]:
        with closing(self.connect()) as connection:
            connection.execute(f"LISTEN {CHANNEL}")
            news: News = []
            while True:
                yield news
                heard = (it.payload.partition(" ") for it in connection.notifies(timeout=0.2, stop_after=1))
                news = [(stream, int(head) if head.isdecimal() else None) for head, _, stream in heard]

    def scrub(self) -> None:
        """The server's own autovacuum reclaims deleted rows."""

    def backup(self, path: Path) -> None:
        raise StoreError("Back up a PostgreSQL database with pg_dump, which is safe while it is in use.")
