import multiprocessing
import os
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from events.entries import Event
from events.errors import Conflict

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork()")


def entry(seq, **changes):
    return replace(
        Event(seq, 1, f"request-{seq}", "said", 1, f'{{"n": {seq}}}', "phone", 1000 + seq), **changes
    )


def entries(count):
    return [entry(seq) for seq in range(1, count + 1)]


def append_next(store, stream, request_id):
    """Append as a caller should: on a conflict, look again and retry."""
    while True:
        seq = store.head(stream) + 1
        try:
            store.append(stream, entry(seq, request_id=request_id))
            return seq
        except Conflict:
            pass


def is_sqlite(url):
    return url.startswith("sqlite")


def outsider(url):
    """Another program's connection to the database."""
    if is_sqlite(url):
        path = url.removeprefix("sqlite:///")
        return closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False))
    import psycopg

    return psycopg.connect(url, autocommit=True)


def lock_out_writers(url, connection):
    connection.execute("BEGIN IMMEDIATE" if is_sqlite(url) else "BEGIN; LOCK entries IN EXCLUSIVE MODE")


def fork(work, *arguments):
    process = multiprocessing.get_context("fork").Process(target=work, args=arguments, daemon=True)
    process.start()
    return process


def at_once(count, work):
    """Run work(0), work(1)... in as many processes, released together. All must succeed."""
    barrier = multiprocessing.get_context("fork").Barrier(count)

    def run(number):
        barrier.wait()
        work(number)

    processes = [fork(run, number) for number in range(count)]
    for process in processes:
        process.join(60)
    assert [process.exitcode for process in processes] == [0] * count
