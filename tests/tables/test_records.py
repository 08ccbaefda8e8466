"""Who the book counts as a winner, as ahead, and as one person."""

import uuid

import pytest

from referee.core.entries import Resume
from referee.core.errors import Nonsense
from referee.tables.book import people
from referee.tables.book import summaries as book
from referee.tables.book.leaderboard import leaderboard, lookalikes
from referee.tables.stored import Author
from referee.tables.transfer import exports
from tests.tables.support import next_match, opened, say


@pytest.fixture
def secret(tables):
    return tables.create_from("Players: Zoë, Ben\nTarget: 50\nRound 1\nZoë: collects 8 K\n".encode())


@pytest.fixture
def table(tables, secret):
    with opened(tables, secret) as table:
        yield table


def records(table):
    return {record.name: record for record in leaderboard(book.listed(table))}


def wins(table):
    return sorted((record.name, record.wins, record.played) for record in leaderboard(book.listed(table)))


def won_by(table, winner, *others):
    next_match(table, winner, *others)
    say(table, f"{winner}: collects 8 K")


def resume(table, number):
    table.write(uuid.uuid4().hex, Author(), number, Resume())


def test_a_match_ended_before_any_round_is_no_win_and_breaks_no_run(table):
    next_match(table, "Zoë", "Ben")
    say(table, "Table: ends the match")
    assert (wins(table), records(table)["Zoë"].streak) == ([("Ben", 0, 1), ("Zoë", 1, 1)], 1)
    assert book.latest(table).ended and not book.latest(table).winners


def test_leaving_early_does_not_beat_those_who_stayed(table):
    next_match(table, "Ann", "Cat", "Dev", variant="mau-mau")
    say(table, "Dev: leaves", "Ann: goes out", "Cat: shows 60 points")
    ann, cat, dev = (records(table)[name] for name in ("Ann", "Cat", "Dev"))
    assert (ann.ahead_of, cat.ahead_of, dev.ahead_of) == ({cat.player: 1, dev.player: 1}, {dev.player: 1}, {})


def test_eights_in_a_heap_count_for_the_collector_and_for_a_holder_only_if_there_was_just_one(table):
    next_match(table, "Zoë", "Ben", "Cat")
    say(table, "Cat: collects 8 8 K")
    counts = {
        name: (it.figures["wilds_collected"], it.figures["wilds_caught"])
        for name, it in records(table).items()
    }
    assert counts == {"Zoë": (1, 0), "Ben": (0, 1), "Cat": (2, 0)}


def test_wins_in_a_row_follow_the_order_in_which_matches_ended(started, secret, table):
    next_match(table, "Zoë", "Ben")
    won_by(table, "Ben", "Zoë")
    assert records(table)["Ben"].streak == 1
    resume(table, 2)
    say(table, "Zoë: collects 8 K")
    elsewhere = started()
    for link in (secret, elsewhere.create_from(exports.history(table))):
        with opened(elsewhere, link) as again:
            assert (again.number, book.summaries(again)) == (2, book.summaries(table))
            runs = {name: (it.streak, it.best_streak) for name, it in records(again).items()}
            assert runs == {"Zoë": (1, 1), "Ben": (0, 1)}


def test_an_undone_rematch_is_not_listed(table):
    next_match(table, "Zoë", "Newcomer")
    assert [it.number for it in book.listed(table)] == [1, 2]
    resume(table, 1)
    assert ([it.number for it in book.listed(table)], set(records(table))) == ([1], {"Zoë", "Ben"})


def test_correcting_a_name_to_a_known_one_makes_one_record_that_outlasts_later_renames(table):
    won_by(table, "Zoe", "Ben")
    assert [{a.name, b.name} for a, b in lookalikes(list(records(table).values()))] == [{"Zoe", "Zoë"}]
    say(table, "Zoe: is now called Zoë")
    assert wins(table) == [("Ben", 0, 2), ("Zoë", 2, 2)]
    won_by(table, "Zoë", "Ben")
    say(table, "Zoë: is now called Zoë K")
    assert wins(table) == [("Ben", 0, 3), ("Zoë K", 3, 3)]


@pytest.mark.parametrize(("name", "into"), [("Mum", "Zoë"), ("Zoë", "Mum")])
def test_a_merge_survives_a_backup_and_can_be_undone(tables, table, name, into):
    won_by(table, "Mum", "Ben")
    won_by(table, "Mum", "Cat")
    apart, player, other = wins(table), records(table)[name].player, records(table)[into].player
    for _ in range(2):
        people.merge(table, Author(), player, other)
    assert (wins(table), table.seq) == ([("Ben", 0, 2), ("Cat", 0, 1), (into, 3, 3)], 7)
    with opened(tables, tables.create_from(exports.history(table))) as copy:
        assert (wins(copy), records(copy)[into].person.old_names) == (wins(table), {player: name})
        people.separate(copy, Author(), player, name)
        assert wins(copy) == apart


def test_two_who_played_in_one_match_are_never_merged(table):
    won_by(table, "Zoe", "Zoë")
    assert not list(lookalikes(list(records(table).values())))
    with pytest.raises(Nonsense, match="played in the same match"):
        people.merge(table, Author(), records(table)["Zoe"].player, records(table)["Zoë"].player)
