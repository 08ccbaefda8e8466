"""Group commit: the appends that arrive during one commit share the next, and so one sync."""

import threading
from collections.abc import Sequence
from copy import copy

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from events.database import Database
from events.entries import Row
from events.errors import Unavailable


class _Group:
    """The rows of one commit."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.outcome: dict[int, bool] | Unavailable | None = None  # whether each place was stored, or why not
        self.over = threading.Event()


class Appender:
    """The first of a group waits for the commit before it, and then commits for all who have joined."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._gathering = _Group()
        self._lock = threading.Lock()  # guards `_gathering`
        self._turn_to_commit = threading.Lock()

    def append(self, row: Row) -> bool:
        """Whether the entry was stored, known only once its whole group is on disk."""
        with self._lock:
            group = self._gathering
            place = len(group.rows)
            group.rows.append(row)
        if place == 0:
            self._commit(group)
        group.over.wait()
        if group.outcome is None:
            raise Unavailable("Saving was interrupted. Try again.", code="interrupted")
        if isinstance(group.outcome, Unavailable):
            raise copy(group.outcome) from group.outcome  # each caller needs its own traceback
        return group.outcome[place]

    def _commit(self, group: _Group) -> None:
        try:
            with self._turn_to_commit:
                self._close(group)
                # Processes that lock streams in the same order cannot deadlock.
                places = sorted(range(len(group.rows)), key=lambda place: group.rows[place].stream)
                stored = self._store([group.rows[place] for place in places])
                group.outcome = dict(zip(places, stored, strict=True))
        except Unavailable as error:
            group.outcome = error
        finally:
            self._close(group)  # in case the wait for its turn was cut off
            group.over.set()

    def _close(self, group: _Group) -> None:
        with self._lock:
            if self._gathering is group:
                self._gathering = _Group()

    def _store(self, rows: Sequence[Row]) -> list[bool]:
        """Which rows were stored. One that the database refuses does not fail the others."""
        try:
            self._database.append(rows)
        except IntegrityError:
            return self._database.transaction(lambda it: [self._try_insert(row, it) for row in rows])
        return [True] * len(rows)

    def _try_insert(self, row: Row, connection: Connection) -> bool:
        try:
            with connection.begin_nested():
                self._database.add_and_announce(connection, [row])
        except IntegrityError:
            return False
        return True
