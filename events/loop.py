"""Good manners on gevent's event loop. With plain threads there is nothing to do."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def _on_loop() -> bool:
    monkey = sys.modules.get("gevent.monkey")
    return monkey is not None and monkey.is_module_patched("threading")


def after_late_patch(work: Callable[[], object]) -> None:
    """Do the work if gevent patches a forked child, as it does in each worker of `gunicorn --preload`."""

    def subscribe() -> None:
        if "gevent" in sys.modules and not _on_loop():
            from gevent.events import GeventDidPatchAllEvent, subscribers

            subscribers.append(lambda event: isinstance(event, GeventDidPatchAllEvent) and work())

    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=subscribe)


def give_way() -> None:
    """Let the greenlets that are ready run first."""
    if _on_loop():
        time.sleep(0)


def breathe() -> None:
    """Pause long work until the loop has looked at its sockets, which giving way does not ensure."""
    if _on_loop():
        time.sleep(1e-6)


def paced(items: Iterable[T], every: int) -> Iterator[T]:
    for count, item in enumerate(items, 1):
        yield item
        if count % every == 0:
            breathe()


def off_loop(work: Callable[[], T]) -> T:
    """Do blocking work on a real thread while the loop goes on."""
    if not _on_loop():
        return work()
    from gevent import get_hub

    def attempt() -> T | Exception:
        try:
            return work()
        except Exception as error:  # gevent would print it as a crash
            return error

    result: T | Exception = get_hub().threadpool.apply(attempt)
    if isinstance(result, Exception):
        raise result
    return result
