"""The tables that this process holds in memory. The one that has waited longest goes first."""

import threading
from collections import OrderedDict

from events.store import Store
from referee.tables.table import Table

MEMORY = 200_000  # entries held ready, about 90 MB; other tables are read again when next opened


class ReadyTables:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._tables: OrderedDict[str, Table] = OrderedDict()
        self._weights: dict[str, int] = {}  # when each was last used
        self._total = 0
        self._lock = threading.Lock()

    def get(self, stream: str) -> Table:
        if table := self._tables.get(stream):
            return table
        with self._lock:
            return self._tables.setdefault(stream, Table(self._store, stream))

    def note_use(self, table: Table) -> None:
        stream, weight = table.stream, table.weight
        with self._lock:
            self._total += weight - self._weights.get(stream, 0)
            self._tables[stream], self._weights[stream] = table, weight
            self._tables.move_to_end(stream)
            while self._total > MEMORY and len(self._tables) > 1:
                self._total -= self._weights.pop(self._tables.popitem(last=False)[0], 0)

    def forget(self, stream: str) -> None:
        with self._lock:
            self._tables.pop(stream, None)
            self._total -= self._weights.pop(stream, 0)


class Held:
    """Locks a table, and reads it up to `head`. Every move does so, and `contextmanager` is slow."""

    __slots__ = ("_head", "_ready", "_table")

    def __init__(self, ready: ReadyTables, stream: str, head: int) -> None:
        self._ready, self._table, self._head = ready, ready.get(stream), head

    def __enter__(self) -> Table:
        self._table.lock.acquire()
        try:
            self._table.catch_up(self._head)
        except BaseException:
            self.__exit__()
            raise
        return self._table

    def __exit__(self, *_: object) -> None:
        try:
            self._ready.note_use(self._table)
        finally:
            self._table.lock.release()
