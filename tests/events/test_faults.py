"""Whatever goes wrong, nothing acknowledged is lost and nothing is doubled."""

import itertools
import os
import random
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from events import database
from events.errors import Busy, Conflict, Duplicate, Unavailable
from events.lockfile import locked
from events.store import Store
from tests.events.support import (
    append_next,
    at_once,
    entries,
    entry,
    fork,
    is_sqlite,
    lock_out_writers,
    needs_fork,
    outsider,
)


@needs_fork
def test_a_writer_killed_in_mid_write_100_times_loses_and_doubles_nothing(store, database_url):
    def write(first, acknowledgements):
        writer = Store(database_url)
        for seq in itertools.count(first):
            with suppress(Duplicate):  # like a phone, it starts by resending what was never acknowledged
                writer.append("a", entry(seq))
            os.write(acknowledgements, b".")

    chance, acknowledged = random.Random(1), 1
    for _ in range(100):
        heard, told = os.pipe()
        process = fork(write, acknowledged + 1, told)
        os.close(told)
        with open(heard, "rb") as acknowledgements:
            acknowledged += len(acknowledgements.read(2))
            time.sleep(chance.uniform(0, 0.004))
            process.kill()
            process.join()
            acknowledged += len(acknowledgements.read())
        assert process.exitcode == -signal.SIGKILL
        assert store.head("a") - acknowledged in (0, 1)
    assert store.read("a")[:acknowledged] == entries(acknowledged)
    if is_sqlite(database_url):
        with outsider(database_url) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@needs_fork
def test_a_creation_killed_half_way_opens_nothing_and_is_cleared_away(store, monkeypatch):
    class Fatal(list):
        def __getitem__(self, wanted):
            if wanted.start >= 1000:
                os.kill(os.getpid(), signal.SIGKILL)
            return super().__getitem__(wanted)

    process = fork(store.create, "b", Fatal(entries(2000)), {"play": "key-b"}, {"owner": "Ann"})
    process.join()
    assert process.exitcode == -signal.SIGKILL
    assert (store.streams(), store.streams("owner"), store.unlock("key-b")) == (["a"], ["a"], None)
    store.drop_abandoned()  # another process might still be at work on it
    assert (store.is_loading("b"), store.head("b")) == (True, 1000)
    monkeypatch.setattr("events.store.ABANDONED_AFTER", 0)
    store.drop_abandoned()
    assert (store.is_loading("b"), store.head("b"), store.head("a")) == (False, 0, 1)


def test_a_long_creation_that_is_refused_half_way_leaves_no_entry(store):
    with pytest.raises(Conflict):
        store.create("b", [*entries(1200), *entries(1)], {"play": "key-b"}, {})
    assert (store.streams(), store.head("b"), store.unlock("key-b")) == (["a"], 0, None)


@needs_fork
def test_a_full_disk_refuses_writes_serves_reads_and_recovers(sqlite_url, seeded, tmp_path):
    import resource

    store = seeded(sqlite_url)

    def fill(_):
        roomy = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, roomy[1]))
        with pytest.raises(Unavailable, match="disk may be full"):
            for refused in entries(100)[1:]:
                store.append("a", refused)
        with pytest.raises(Unavailable, match="disk may be full"):
            store.create("b", entries(5000), {}, {})
        assert (store.read("a"), store.streams()) == (entries(refused.seq - 1), ["a"])

        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, roomy[1]))
        with pytest.raises(Unavailable):
            store.backup(tmp_path / "copy")
        resource.setrlimit(resource.RLIMIT_FSIZE, roomy)
        for each in entries(100)[refused.seq - 1 :]:
            store.append("a", each)

    at_once(1, fill)
    assert store.read("a") == entries(100)
    assert not (tmp_path / "copy").exists()


def test_a_locked_database_refuses_writes_in_the_end_and_serves_reads(impatient, store, database_url):
    with outsider(database_url) as connection:
        lock_out_writers(database_url, connection)
        with pytest.raises(Unavailable, match="locked"):
            store.append("a", entry(2))
        assert store.read("a") == entries(1)
        connection.rollback()
    store.append("a", entry(2))
    assert store.read("a") == entries(2)


def test_writers_do_not_each_wait_out_the_same_lock(impatient, store, database_url, monkeypatch):
    waits, writing = [], store._database.writing
    monkeypatch.setattr(store._database, "writing", lambda seconds: waits.append(seconds) or writing(seconds))
    monkeypatch.setattr(database, "SEEMS_LOCKED_FOR", 60)
    with outsider(database_url) as connection, ThreadPoolExecutor(5) as threads:
        lock_out_writers(database_url, connection)
        writes = [threads.submit(store.create, name, [entry(1)], {}, {}) for name in "bcdef"]
        assert [write.exception().code for write in writes] == ["busy"] * 5
        connection.rollback()
    assert waits == [database.PATIENCE] + [database.SHORT_PATIENCE] * 4
    for each in entries(3)[1:]:
        store.append("a", each)
    assert waits[-1] == database.PATIENCE


def test_sqlite_never_writes_while_another_process_may_be_checkpointing(
    impatient, sqlite_url, seeded, tmp_path
):
    store, lock_file = seeded(sqlite_url), tmp_path / "log.db-lock"
    with locked(lock_file, patience=0):
        for write in (lambda: store.append("a", entry(2)), lambda: store.set_note("a", "owner", "Bo")):
            with pytest.raises(Busy):
                write()
        assert (store.read("a"), store.note("a", "owner")) == (entries(1), "Ann")

    was_held = {}

    def note_lock(statement):
        try:
            with locked(lock_file, patience=0):
                was_held[statement] = False
        except Busy:
            was_held.setdefault(statement, True)

    store._database.with_writer(lambda it: it.connection.driver_connection.set_trace_callback(note_lock))
    store.append("a", entry(2))
    store.delete("a")
    assert (was_held["COMMIT"], was_held["PRAGMA wal_checkpoint(TRUNCATE)"]) == (True, True)
    assert {
        held for statement, held in was_held.items() if statement.startswith("INSERT INTO entries (")
    } == {True}


def test_a_short_lock_is_waited_for(store, database_url):
    with outsider(database_url) as connection:
        lock_out_writers(database_url, connection)
        release = threading.Timer(0.2, connection.rollback)
        release.start()
        store.append("a", entry(2))
        release.join()
    assert store.read("a") == entries(2)


@needs_fork
def test_processes_racing_on_one_stream_each_store_once(store, database_url):
    def race(number):
        racer = Store(database_url)
        for n in range(100):
            seq = append_next(racer, "a", f"{number}-{n}")
            assert racer.find("a", f"{number}-{n}").seq == seq

    at_once(2, race)
    log = store.read("a", after=1)
    assert [it.seq for it in log] == list(range(2, 202))
    assert {it.request_id for it in log} == {f"{number}-{n}" for number in (0, 1) for n in range(100)}


def test_postgres_restarted_under_load_loses_and_doubles_nothing(postgres, postgres_url, open_store):
    store, done, refusals = open_store(postgres_url), threading.Event(), []
    acknowledged = dict.fromkeys("abcdef", 0)

    def write(stream):
        while not done.is_set():
            try:
                with suppress(Duplicate):
                    store.append(stream, entry(acknowledged[stream] + 1))
                acknowledged[stream] += 1
            except Unavailable as refusal:
                refusals.append(refusal)
                time.sleep(0.01)

    def let_all_write():
        before, deadline = dict(acknowledged), time.monotonic() + 20
        while any(acknowledged[stream] < before[stream] + 20 for stream in before):
            assert time.monotonic() < deadline
            time.sleep(0.01)

    for stream in acknowledged:
        store.create(stream, [], {}, {})
    with ThreadPoolExecutor(6) as threads:
        writers = threads.map(write, list(acknowledged))
        try:
            for _ in range(2):
                let_all_write()
                postgres.restart()
            let_all_write()
        finally:
            done.set()
        list(writers)
    assert refusals
    for stream, count in acknowledged.items():
        assert store.read(stream) == entries(count)


def test_postgres_being_down_is_reported_and_a_restart_goes_unnoticed(postgres, postgres_url, seeded):
    busy, idle = seeded(postgres_url), Store(postgres_url)
    idle.append("a", entry(2))
    idle.ping()
    postgres.stop()
    try:
        for attempt in (busy.ping, lambda: busy.unlock("key-a"), lambda: busy.append("a", entry(3))):
            with pytest.raises(Unavailable, match="cannot be reached"):
                attempt()
    finally:
        postgres.start()
    idle.append("a", entry(3))
    assert idle.read("a") == busy.read("a") == entries(3)
    idle.close()
