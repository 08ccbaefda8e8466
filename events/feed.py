"""The live feed: wakes a stream's listeners after a commit, whichever process made it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from events.database import PATIENCE, Database
from events.errors import Unavailable

RECONNECT = 0.25  # seconds between attempts


class Listener:
    """Keeps only the latest news, so one that nobody attends to does not grow."""

    def __init__(self, guard: threading.Lock) -> None:
        self._guard = guard
        self._head = 0
        self._look_again = False
        self._bell = threading.Lock()  # released to ring; far cheaper than an Event
        self._bell.acquire()

    def wait(self, timeout: float) -> int | None:
        """The newest head known, once something has changed since the last wait.

        None means "look at the database": the time ran out, the keys changed, the stream
        was deleted, or news may have been missed.
        """
        if not self._bell.acquire(timeout=max(timeout, 0)):
            return None
        with self._guard:
            look_again, self._look_again = self._look_again, False
            return None if look_again else self._head

    def _tell(self, head: int | None) -> None:
        if head is None:
            self._look_again = True
        elif head > self._head:
            self._head = head
        else:
            return  # our own write, heard again from the database
        if self._bell.locked():
            self._bell.release()


class Feed:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._guard = threading.Lock()
        self._listeners: dict[str, set[Listener]] = {}
        self._watcher: threading.Thread | None = None
        self._started = threading.Event()
        self._closed = False

    @contextmanager
    def listen(self, stream: str) -> Iterator[Listener]:
        listener = Listener(self._guard)
        try:
            with self._guard:
                self._listeners.setdefault(stream, set()).add(listener)
                if self._watcher is None:
                    self._started.clear()
                    self._watcher = threading.Thread(target=self._watch, name="events-feed", daemon=True)
                    self._watcher.start()
            if not self._started.wait(PATIENCE):
                self.tell(stream, None)
            yield listener
        finally:
            with self._guard:
                self._listeners[stream].discard(listener)
                if not self._listeners[stream]:
                    del self._listeners[stream]

    def tell(self, stream: str | None, head: int | None) -> None:
        """Wake the listeners of one stream, or with None of all."""
        with self._guard:
            for name in self._listeners if stream is None else [stream]:
                for listener in self._listeners.get(name, ()):
                    listener._tell(head)

    def close(self) -> None:
        self._closed = True
        self.tell(None, None)
        if watcher := self._watcher:
            watcher.join(PATIENCE)

    def _watch(self) -> None:
        """Pass on what other processes write, for as long as anyone listens."""
        missed = False
        while True:
            with suppress(Unavailable, self._database.error):
                for news in self._database.watch():
                    self._started.set()
                    for stream, head in [(None, None)] if missed else news:
                        self.tell(stream, head)
                    missed = False
                    if self._retire():
                        return
            missed = True
            self._started.set()
            if self._retire():
                return
            time.sleep(RECONNECT)

    def _retire(self) -> bool:
        with self._guard:
            if self._closed or not self._listeners:
                self._watcher = None
                return True
            return False
