import threading

import pytest

from events.sqlite import FLOOD
from tests.events.support import entries, entry, fork, needs_fork

LONG = 20  # only a failing test waits this long


@pytest.fixture(params=["same store", "another store"])
def writer(request, store, database_url, open_store):
    return store if request.param == "same store" else open_store(database_url)


def test_every_listener_of_a_stream_hears_an_append_once_and_no_other_does(store, writer):
    with store.listen("a") as first, store.listen("a") as second, store.listen("b") as other:
        threading.Timer(0.02, writer.append, ["a", entry(2)]).start()
        assert (first.wait(LONG), second.wait(LONG)) == (2, 2)
        assert (first.wait(0.1), other.wait(0)) == (None, None)


def test_new_keys_and_deletion_tell_listeners_to_look_again(store, writer):
    for change in (lambda: writer.set_keys("a", {"play": "new"}), lambda: writer.delete("a")):
        with store.listen("a") as listener:
            assert_woken_to_look_again(listener, change)


def assert_woken_to_look_again(listener, change):
    heard = []
    waiter = threading.Thread(target=lambda: heard.append(listener.wait(10 * LONG)), daemon=True)
    waiter.start()
    change()
    waiter.join(LONG)
    assert heard == [None]


def test_a_slow_listener_hears_only_the_newest_head(store):
    with store.listen("a") as listener:
        for each in entries(20)[1:]:
            store.append("a", each)
        assert (listener.wait(0), listener.wait(0)) == (20, None)


def test_an_append_does_not_hide_a_change_of_keys(store):
    with store.listen("a") as listener:
        store.set_keys("a", {"play": "new"})
        store.append("a", entry(2))
        assert listener.wait(0) is None


def test_a_paused_listener_is_woken_only_for_entries_beyond_those_it_knows(store):
    with store.listen("a") as listener:
        heard = []
        for seq, known in (2, 2), (3, 2):
            listener.pause()
            store.append("a", entry(seq))
            heard.append(listener.wait(0))
            listener.resume(known)
            heard.append(listener.wait(0))
    assert heard == [None, None, None, 3]


def test_a_paused_listener_still_hears_of_new_keys(store):
    with store.listen("a") as listener:
        listener.pause()
        assert_woken_to_look_again(listener, lambda: store.set_keys("a", {"play": "new"}))


@needs_fork
def test_a_store_carried_across_a_fork_works_on_both_sides(store):
    def child():
        with store.listen("a") as listener:
            store.append("a", entry(2))
            assert listener.wait(LONG) == 2
        store.close()

    with store.listen("a") as listener:
        process = fork(child)
        assert listener.wait(LONG) == 2
    process.join(LONG)
    store.append("a", entry(3))
    assert (process.exitcode, store.read("a")) == (0, entries(3))


def test_nothing_watches_the_database_once_nobody_listens(store):
    before = set(threading.enumerate())
    with store.listen("a"), store.listen("b"):
        [watcher] = set(threading.enumerate()) - before
    watcher.join(LONG)
    assert not watcher.is_alive()


def test_a_flood_of_entries_on_sqlite_has_everyone_look_again(sqlite_url, seeded, open_store, monkeypatch):
    monkeypatch.setattr("events.store.LOAD", FLOOD + 1)
    with seeded(sqlite_url).listen("a") as listener:
        importer = open_store(sqlite_url)
        assert_woken_to_look_again(listener, lambda: importer.create("b", entries(FLOOD + 1), {}, {}))


def test_listeners_carry_on_after_postgres_restarts(postgres, postgres_url, seeded, open_store):
    with seeded(postgres_url).listen("a") as listener:
        assert_woken_to_look_again(listener, postgres.restart)
        open_store(postgres_url).append("a", entry(2))
        assert listener.wait(LONG) == 2
