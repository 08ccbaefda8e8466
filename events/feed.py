"""The live feed: wakes a stream's listeners after a commit, whichever process made it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from events.database import PATIENCE, Changes, Database
from events.errors import Unavailable

RECONNECT = 0.25  # seconds between attempts


class Listener:
    """Keeps only the newest change, so a listener that falls behind uses no more memory."""

    __slots__ = ("_head", "_heard_at", "_look_again", "_paused", "_signal")

    def __init__(self) -> None:
        self._head, self._heard_at = 0, time.monotonic()
        self._look_again = self._paused = False
        self._signal = threading.Lock()  # released to wake the listener; far smaller than an Event
        self._signal.acquire()

    def wait(self, timeout: float) -> int | None:
        """The newest head known, once something has changed since the last wait.

        None means "look at the database": nothing was heard for `timeout` seconds, the keys changed,
        the stream was deleted, or a change may have been missed.
        """
        left = timeout
        while not self._signal.acquire(timeout=max(left, 0)):
            if (left := self._heard_at + timeout - time.monotonic()) <= 0:
                return None
        if self._look_again:
            self._look_again = False
            return None
        return self._head

    def pause(self) -> None:
        """Do not wake for new entries, while the listener's owner is adding them itself."""
        self._paused = True

    def resume(self, known: int) -> None:
        """Wake now if there are entries beyond the `known` one."""
        self._paused = False
        if self._head > known:
            self._wake()

    def _notify(self, head: int | None) -> None:
        if head is None:
            self._look_again = True
            self._wake()
        elif head > self._head:  # else it is our own write, heard again from the database
            self._head, self._heard_at = head, time.monotonic()
            if not self._paused:
                self._wake()

    def _wake(self) -> None:
        with suppress(RuntimeError):  # it has been woken already
            self._signal.release()


class Feed:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._listeners: dict[str, set[Listener]] = {}
        self._watcher: threading.Thread | None = None
        self._started = threading.Event()
        self._closed = False

    @contextmanager
    def listen(self, stream: str, listener: Listener) -> Iterator[Listener]:
        try:
            with self._lock:
                self._listeners.setdefault(stream, set()).add(listener)
                if self._watcher is None:
                    self._started.clear()
                    self._watcher = threading.Thread(target=self._watch, name="events-feed", daemon=True)
                    self._watcher.start()
            if not self._started.wait(PATIENCE):
                self.notify(stream, None)
            yield listener
        finally:
            with self._lock:
                self._listeners[stream].discard(listener)
                if not self._listeners[stream]:
                    del self._listeners[stream]

    def notify(self, stream: str | None, head: int | None) -> None:
        """Wake the listeners of one stream, or with None of all."""
        self._notify_of([(stream, head)])

    def _notify_of(self, changes: Changes) -> None:
        with self._lock:
            for stream, head in changes:
                for name in self._listeners if stream is None else (stream,):
                    for listener in self._listeners.get(name, ()):
                        listener._notify(head)

    def close(self) -> None:
        self._closed = True
        self.notify(None, None)
        if watcher := self._watcher:
            watcher.join(PATIENCE)

    def _watch(self) -> None:
        """Pass on what other processes write, for as long as anyone listens."""
        missed = False
        while True:
            with suppress(Unavailable):
                for changes in self._database.watch():
                    self._started.set()
                    self._notify_of([(None, None)] if missed else changes)
                    missed = False
                    if self._stop_if_unneeded():
                        return
            missed = True
            self._started.set()
            if self._stop_if_unneeded():
                return
            time.sleep(RECONNECT)

    def _stop_if_unneeded(self) -> bool:
        with self._lock:
            if self._closed or not self._listeners:
                self._watcher = None
                return True
            return False
