"""Group commit: appends that are waiting share one transaction, and so one sync."""

import threading
import time
from dataclasses import dataclass, field

from events.database import Database, Row
from events.errors import Unavailable
from events.loop import give_way


@dataclass(slots=True)
class _Append:
    row: Row
    since: float = field(default_factory=time.monotonic)
    outcome: bool | Unavailable | None = None


class Appender:
    """Whoever finds no commit under way commits for everyone who is waiting."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Append] = []
        self._committing = False
        self._lock = threading.Lock()
        self._committed = threading.Condition(self._lock)

    def append(self, row: Row) -> bool:
        """Whether the entry was stored, known only once its whole group is on disk."""
        mine = _Append(row)
        with self._lock:
            self._waiting.append(mine)
            while self._committing and mine.outcome is None:
                self._committed.wait()
            if leading := mine.outcome is None:
                self._committing = True
        if leading:
            self._commit_waiting()
        if isinstance(mine.outcome, Unavailable):
            raise Unavailable(str(mine.outcome)) from mine.outcome
        return bool(mine.outcome)

    def _commit_waiting(self) -> None:
        group: list[_Append] = []
        failure = None
        try:
            give_way()  # requests that have already arrived can join this group
            with self._lock:
                group, self._waiting = self._waiting, []
            since = group[0].since
            # Processes that lock streams in the same order cannot deadlock.
            group.sort(key=lambda each: str(each.row["stream"]))
            stored = self._database.append([each.row for each in group], since)
            for each, outcome in zip(group, stored, strict=True):
                each.outcome = outcome
        except Unavailable as error:
            failure = error
        finally:
            with self._lock:
                for each in group:
                    if each.outcome is None:
                        each.outcome = failure or Unavailable("Saving was interrupted. Try again.")
                self._committing = False
                self._committed.notify_all()
