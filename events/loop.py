"""The one place where long or blocking work leaves gevent's event loop for a real thread.

Without gevent, each function here just does the work.
"""

import sys
from collections.abc import Callable
from contextvars import ContextVar, copy_context
from functools import cache, partial, wraps
from typing import Any, ParamSpec, TypeVar, cast

T = TypeVar("T")
P = ParamSpec("P")

LONG_JOBS = 32  # at once; more wait their turn
# Seconds. With Python's 5 ms, the loop would wait that long after every system call.
SWITCH_INTERVAL = 0.0005

_hub_left_behind: ContextVar[Any] = ContextVar("hub", default=None)


def off_loop(work: Callable[[], T]) -> T:
    """Do long work on a thread while the loop serves others. It may use a Store, but no other lock."""
    if not _uses_gevent() or _hub_left_behind.get():
        return work()
    from gevent import get_hub

    context = copy_context()
    context.run(_hub_left_behind.set, get_hub())
    return _in_pool(_long_jobs(get_hub()), lambda: context.run(work))


def blocking(work: Callable[[], T]) -> T:
    """Wait for a disk or a server on a thread. Long work has its own threads, so it cannot take these."""
    if not _uses_gevent():
        return work()
    from gevent import get_hub

    return _in_pool(get_hub().threadpool, work)


def on_loop(function: Callable[P, T]) -> Callable[P, T]:
    """For a function whose locks belong to the loop. Called from long work, it is sent back there."""

    @wraps(function)
    def call(*arguments: P.args, **named: P.kwargs) -> T:
        if hub := _hub_left_behind.get():
            return _sent_back(hub, partial(function, *arguments, **named))
        return function(*arguments, **named)

    return call


def _sent_back(hub: Any, work: Callable[[], T]) -> T:
    from gevent import monkey, spawn

    answers = monkey.get_original("queue", "SimpleQueue")()
    hub.loop.run_callback_threadsafe(spawn, lambda: answers.put(_outcome(work)))
    return cast(T, _result(answers.get()))


@cache
def _long_jobs(hub: Any) -> Any:
    from gevent.threadpool import ThreadPool

    sys.setswitchinterval(SWITCH_INTERVAL)
    return ThreadPool(LONG_JOBS, hub)


def _in_pool(pool: Any, work: Callable[[], T]) -> T:
    job = pool.spawn(_outcome, work)
    try:
        return cast(T, _result(job.get()))
    finally:
        job.wait()  # a killed caller must keep its locks and connection until the thread is done with them


def _outcome(work: Callable[[], T]) -> T | Exception:
    try:
        return work()
    except Exception as error:  # gevent would print it as a crash
        return error


def _result(outcome: T | Exception) -> T:
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _uses_gevent() -> bool:
    monkey = sys.modules.get("gevent.monkey")
    return monkey is not None and monkey.is_module_patched("threading")
