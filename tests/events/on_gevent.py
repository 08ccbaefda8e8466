"""Run by test_gevent.py in its own process, since monkey-patching cannot be undone. Prints what it saw."""

from gevent import monkey

monkey.patch_all()

import json  # noqa: E402
import sys  # noqa: E402
from unittest.mock import Mock  # noqa: E402

import gevent  # noqa: E402
from sqlalchemy import event  # noqa: E402

from events.errors import StoreError  # noqa: E402
from events.store import Store  # noqa: E402
from tests.events.support import entries, entry, is_sqlite, lock_out_writers, outsider  # noqa: E402

url = sys.argv[1]
store = Store(url)
seen = {}


def outcome(stream, new):
    try:
        store.append(stream, new)
    except StoreError as error:
        return type(error).__name__
    return "stored"


def turns_during(work, *arguments):
    """How often the loop came round while the work was going on."""
    job, turns = gevent.spawn(work, *arguments), 0
    while not job.ready():
        gevent.sleep(0.001)
        turns += 1
    job.get()
    return turns


def append_together():
    commits = store._database.append = Mock(wraps=store._database.append)
    appends = [("0", entry(1)), ("0", entry(1)), ("0", entry(1, request_id="late")), ("1", entry(5))]
    appends += [("0", entry(2)), *((str(n), entry(1)) for n in range(1, 46))]
    jobs = [gevent.spawn(outcome, *each) for each in appends]
    seen["outcomes"] = [job.get() for job in jobs]
    seen["commits"] = commits.call_count
    seen["heads"] = [store.head(str(n)) for n in range(46)]


def read_while_locked():
    with outsider(url) as connection, store.listen("0") as listener:
        lock_out_writers(url, connection)
        writer = gevent.spawn(outcome, "0", entry(3))
        gevent.sleep(0.1)
        seen["while locked"] = [writer.ready(), store.head("0"), listener.wait(0.01)]
        connection.rollback()
        seen["after the lock"] = [listener.wait(20), writer.get()]


def append_after_a_kill():
    first, second = gevent.spawn(outcome, "1", entry(2)), gevent.spawn(outcome, "2", entry(2))
    gevent.spawn(first.kill)
    seen["after a kill"] = second.get(timeout=20)


def commit_on_a_slow_disk():
    """The commit blocks its thread until the loop has served a read."""
    committing, was_read = (monkey.get_original("_thread", "allocate_lock")() for _ in range(2))
    was_read.acquire()
    waits = []

    def block(*_):
        committing.acquire()
        waits.append(was_read.acquire(timeout=10))

    # On SQLite, the insert is its own commit.
    event.listen(
        store._database.writer, "before_cursor_execute" if is_sqlite(url) else "commit", block, once=True
    )
    writer = gevent.spawn(outcome, "3", entry(2))
    while not committing.locked():
        gevent.sleep(0.001)
    head = store.head("3")
    was_read.release()
    seen["on a slow disk"] = [head, writer.get(), waits]


for n in range(46):
    store.create(str(n), [], {}, {})
append_together()
read_while_locked()
append_after_a_kill()
seen["turns"] = [
    turns_during(store.create, "long", entries(10_000), {}, {}),
    turns_during(store.read, "long"),
    turns_during(store.delete, "long"),
]
commit_on_a_slow_disk()
store.close()
print(json.dumps(seen))
