"""One suite for both databases."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from events.entries import Opened
from events.errors import Conflict, Duplicate, StoreError
from events.store import PAGE
from tests.events.support import append_next, entries, entry, is_sqlite, outsider

UNSTORABLE = ["nul\0", "\ud800"]


def test_entries_come_back_as_written_after_reopening(store, database_url, open_store):
    odd = entry(2, data='{ "q":"♣ 🂡 \'; --\\u0000 %s :x\t\n\\N"}', request_id="é" * 200, origin="", at=2**62)
    store.append("a", odd)
    store.create("b", [replace(odd, seq=1)], {}, {})
    store.close()
    reopened = open_store(database_url)
    assert reopened.read("a") == [entry(1), odd]
    assert reopened.read("b") == [replace(odd, seq=1)]


@pytest.mark.parametrize("text", ["007", "1e5", "null", "[1]", '"q"', "\x01\x1f\x7f\u2028", "\\ud83c", " "])
def test_text_that_looks_like_something_else_stays_that_text(store, text):
    first = entry(1, request_id=text, kind=text, data=text, origin=text, part=-(2**63) + 1, at=2**63 - 1)
    store.create(text, [first], {}, {})
    store.append(text, second := replace(first, seq=2, request_id=text * 2))
    assert store.read(text) == [first, second]


def test_reads_narrow_by_seq_part_and_kind(store):
    log = [entry(1), entry(2, part=2), entry(3, part=3, kind="struck"), entry(4, kind="struck")]
    store.create("b", log, {}, {})
    assert store.read("b", after=2) == log[2:]
    assert store.read("b", part=1) == [log[0], log[3]]
    assert store.read("b", after=1, part=1) == [it for it in log[1:] if it.part == 1]
    assert (store.head("b"), store.last_part("b")) == (4, 3)
    assert [store.parts_since("b", after) for after in (0, 2, 4)] == [[1, 2, 3], [1, 3], []]
    assert (store.find("b", "request-2"), store.find("a", "request-2")) == (log[1], None)
    assert (store.read("b", after=10**30), store.read("b", after=-(10**30))) == ([], log)


def test_the_latest_entry_is_found_among_any_number_of_kinds(store):
    log = [entry(seq, kind=kind) for seq, kind in enumerate("xyzx", 1)]
    store.create("b", log, {}, {})
    asked = [(), ("w",), ("y",), ("y", "z"), ("w", "y", "z", "x")]
    assert [store.latest("b", kinds) for kinds in asked] == [None, None, log[1], log[2], log[3]]


def test_an_unknown_stream_is_empty_and_takes_no_entries_or_keys(store):
    assert (store.read("x"), store.head("x"), store.last_part("x"), store.keys("x")) == ([], 0, 0, {})
    with pytest.raises(Conflict):
        store.append("x", entry(1))
    with pytest.raises(Conflict):
        store.set_keys("x", {"play": "key-x"})


def test_a_long_stream_is_created_read_and_deleted_whole(store):
    log = entries(3 * PAGE + 1)
    store.create("b", log, {}, {})
    assert store.read("b") == log
    assert store.read("b", after=1) == store.read("b", after=1, part=1) == log[1:]
    store.delete("b")
    assert store.head("b") == 0


def test_only_the_next_seq_is_appended(store):
    for seq in (-1, 0, 1, 3):
        with pytest.raises(Conflict):
            store.append("a", entry(seq, request_id="new"))
    assert store.read("a") == [entry(1)]


def test_a_repeated_request_is_a_duplicate_whatever_its_seq(store):
    for seq in (1, 2, 9):
        with pytest.raises(Duplicate) as caught:
            store.append("a", entry(seq, request_id="request-1"))
        assert caught.value.seq == 1
    assert store.head("a") == 1


def test_what_cannot_be_stored_is_refused_and_never_found(store):
    for bad in [*({"data": text} for text in UNSTORABLE), {"request_id": "x" * 201}, {"at": 2**63}]:
        with pytest.raises(StoreError, match=r"cannot be stored|at most 200"):
            store.append("a", entry(2, **bad))
    for text in UNSTORABLE:
        with pytest.raises(StoreError, match="cannot be stored"):
            store.set_note("a", "owner", text)
        with pytest.raises(StoreError, match="cannot be stored"):
            store.create("b", [entry(1), entry(2, data=text)], {}, {})
        assert [store.unlock(text), store.find("a", text), store.note(text, text)] == [None] * 3
    assert (store.streams(), store.head("a"), store.note("a", "owner")) == (["a"], 1, "Ann")


def test_creating_is_all_or_nothing(store):
    for log, token in [
        ([entry(1), entry(3)], "key-b"),
        ([entry(1), entry(2, request_id="request-1")], "key-b"),
        ([entry(1)], "key-a"),
    ]:
        with pytest.raises(Conflict):
            store.create("b", log, {"play": token}, {"owner": "Bo"})
        assert (store.streams(), store.read("b"), store.keys("b")) == (["a"], [], {})
        assert store.note("b", "owner") is None
    with pytest.raises(Conflict):
        store.create("a", [], {}, {})


def test_a_key_opens_its_stream_until_it_is_replaced_or_dropped(store):
    store.append("a", entry(2))
    store.set_keys("a", {"watch": "look", "code": "1234"})
    assert store.unlock("key-a") == Opened("a", "play", 2)
    assert [store.unlock(token) for token in ("", "KEY-A", "%", "x" * 100_000)] == [None] * 4
    store.set_keys("a", {"play": "new", "code": None})
    assert store.keys("a") == {"play": "new", "watch": "look"}
    assert (store.unlock("key-a"), store.unlock("1234")) == (None, None)


def test_a_token_belongs_to_one_stream_until_it_expires(store):
    now = int(time.time() * 1000)
    store.create("b", [], {"play": "key-b"}, {})
    store.set_keys("a", {"code": "1234"}, expires=now + 600_000)
    with pytest.raises(Conflict):
        store.set_keys("b", {"play": "other", "code": "1234"})
    assert (store.keys("b"), store.unlock("1234")) == ({"play": "key-b"}, Opened("a", "code", 1))

    store.set_keys("a", {"code": "1234"}, expires=now - 1)
    assert (store.keys("a"), store.unlock("1234")) == ({"play": "key-a"}, None)
    store.set_keys("b", {"code": "1234"})
    assert store.unlock("1234") == Opened("b", "code", 0)


def test_notes_are_replaced_and_dropped_by_their_exact_prefix(store):
    store.create("b", [], {}, {"c_1": "kept"})
    for name in ("c_1", "c_2", "cx3", "C_4", "owner"):
        store.set_note("a", name, name * 100_000)
    store.drop_notes("a", "c_")
    assert [name for name in ("c_1", "c_2", "cx3", "C_4") if store.note("a", name)] == ["cx3", "C_4"]
    assert (store.note("a", "owner"), store.note("b", "c_1")) == ("owner" * 100_000, "kept")


def test_streams_are_listed_most_recently_written_first(store):
    store.create("b", [entry(1)], {}, {})
    store.create("c", [entry(1, at=0)], {}, {"owner": "Cy"})
    assert store.streams() == ["c", "b", "a"]
    store.append("a", entry(2))
    assert (store.streams(), store.streams("owner"), store.streams("x")) == (["a", "c", "b"], ["a", "c"], [])


def test_a_deleted_stream_is_gone_for_good_and_others_stay(store):
    store.create("b", [entry(1)], {"play": "key-b"}, {"owner": "Bo"})
    store.delete("a")
    store.delete("a")
    for write in (
        lambda: store.append("a", entry(1)),
        lambda: store.append("a", entry(2)),
        lambda: store.set_keys("a", {"play": "key-a"}),
        lambda: store.set_note("a", "owner", "Ann"),
        lambda: store.create("a", [], {}, {}),
    ):
        with pytest.raises(Conflict):
            write()
    assert (store.read("a"), store.unlock("key-a"), store.note("a", "owner")) == ([], None, None)
    assert (store.streams(), store.unlock("key-b"), store.note("b", "owner")) == (
        ["b"],
        ("b", "play", 1),
        "Bo",
    )


def test_the_database_itself_keeps_entries_append_only(store, database_url):
    def insert(verb, row, seq, request_id, stream="a"):
        return (
            f"{verb} INTO entries VALUES ({row}, '{stream}', {seq}, 1, '{request_id}', 'k', 1, '{{}}', '', 0)"
        )

    forbidden = [
        "UPDATE entries SET data = 'changed'",
        "DELETE FROM entries",
        insert("INSERT", 9, 3, "gap"),
        insert("INSERT", 9, 0, "early"),
        insert("INSERT", 9, 1, "no stream", stream="x"),
    ]
    if is_sqlite(database_url):
        clashes = [(9, 1, "same seq"), (9, 2, "request-1"), (1, 2, "same id")]
        forbidden += [insert("INSERT OR REPLACE", *clash) for clash in clashes]
    else:
        upsert = insert("INSERT", 9, 1, "x") + " ON CONFLICT (stream, seq) DO UPDATE SET data = ''"
        forbidden += ["TRUNCATE entries", upsert]
    with outsider(database_url) as connection:
        for statement in forbidden:
            with pytest.raises(Exception, match="append-only"):
                connection.execute(statement)
    assert store.read("a") == [entry(1)]


def test_threads_racing_on_one_stream_each_store_once(store):
    with ThreadPoolExecutor(8) as threads:
        seqs = list(threads.map(lambda n: append_next(store, "a", f"thread-{n}"), range(80)))
    assert {it.seq: it.request_id for it in store.read("a", after=1)} == {
        seq: f"thread-{n}" for n, seq in enumerate(seqs)
    }
    assert store.head("a") == 81
