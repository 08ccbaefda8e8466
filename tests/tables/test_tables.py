"""Tables held in memory, shared between processes, and read from a history."""

import gc
import json
import weakref

import pytest

from referee.core.errors import Nonsense
from referee.notation.read import Unreadable
from referee.tables.commands import Say
from referee.tables.errors import Collision, NotFound
from referee.tables.transfer import exports
from tests.tables.support import opened, say, send

DEALT = b"Players: Ann, Ben\nRound 1\nBen: deals 7H\n"


def test_only_so_many_tables_are_held_and_one_that_was_let_go_comes_back_whole(tables, monkeypatch):
    monkeypatch.setattr("referee.tables.ready.MEMORY", 1_000)
    secrets, held = [tables.create_from(DEALT) for _ in range(40)], weakref.WeakSet()
    for secret in secrets:
        with opened(tables, secret) as table:
            say(table, "7S")
            held.add(table)
    gc.collect()
    assert 1 < len(held) <= 10
    with opened(tables, secrets[0]) as table:
        assert table.current.match.round.top == "7S"


def test_a_write_that_loses_a_race_is_judged_again_on_what_won(started, tables):
    secret = tables.create_from(DEALT)
    with opened(tables, secret) as here, opened(started(), secret) as there:
        say(there, "7S")
        say(here, "7C")
        with pytest.raises(Collision):
            send(there, Say("7D"), only_after=3)
        assert exports.transcript(there.current.match).endswith(b"Ann: 7S\nBen: 7C\n")


def test_one_request_that_reaches_two_processes_is_one_entry(started, tables):
    secret = tables.create_from(DEALT)
    with opened(tables, secret) as here, opened(started(), secret) as there:
        assert send(here, Say("draws"), "a").seq == send(there, Say("draws"), "a").seq == 3
        assert there.current.match.round.hands[1] == 7 + 1


def test_a_write_to_a_table_that_was_deleted_elsewhere_brings_nothing_back(started, tables):
    secret = tables.create_from(DEALT)
    with opened(tables, secret) as table:
        assert table.current.match.round.top == "7H"
        started().delete(tables.find(secret, "join"), None)
        with pytest.raises(NotFound):
            say(table, "7S")
    assert list(tables.all()) == []


@pytest.fixture
def lines(tables):
    with opened(tables, tables.create_from(DEALT + b"Ann: 7S")) as table:
        return [json.loads(line) for line in exports.history(table).splitlines()]


def written(lines, end="\n"):
    return end.join(json.dumps(line) for line in lines).encode()


def test_a_history_reads_the_same_as_windows_saves_it(tables, lines):
    with opened(
        tables, tables.create_from(b"\xef\xbb\xbf" + b"\r\n" * 50 + written(lines, "\r\n\r\n"))
    ) as table:
        assert table.current.match.round.top == "7S"


def test_a_history_from_a_computer_whose_clock_was_never_set_imports(tables, monkeypatch):
    monkeypatch.setattr("referee.tables.tables.now", lambda: 90_000)
    with opened(tables, tables.create_from(DEALT)) as table:
        history = exports.history(table)
    with opened(tables, tables.create_from(history)) as table:
        assert exports.history(table) == history


def test_a_history_that_was_cut_short_or_is_from_a_newer_version_says_so(tables, lines):
    with pytest.raises(Nonsense, match="should hold 3 entries but has 2"):
        tables.create_from(written(lines[:-1]))
    with pytest.raises(Nonsense, match="newer version"):
        tables.create_from(written([{"format": "referee-history", "version": 99}, {"new": "shape"}]))


@pytest.mark.parametrize(
    ("number", "field", "value"),
    [
        (2, "variant", "x" * 1000),
        (2, "names", {"1": "Ann", "2": "Ben", "0": "Zed"}),
        (2, "names", {"1": "Ann", "2": "Ben", str(10**12): "Zed"}),
        (4, "move", {"kind": "join", "player": -1, "name": "Zed"}),
        (4, "move", {"kind": "play", "player": 1, "cards": ["7S"] * 5000}),
        (4, "move", {"kind": "reseat", "players": []}),
        (4, "move", {"kind": "reseat", "players": [1] * 5000}),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_history_with_what_no_table_could_have_said_is_refused_at_that_line(
    tables, lines, number, field, value
):
    lines[number - 1]["entry"][field] = value
    with pytest.raises(Unreadable) as refusal:
        tables.create_from(written(lines))
    assert [problem.line for problem in refusal.value.problems] == [number]
    assert len(list(tables.all())) == 1
