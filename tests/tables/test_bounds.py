"""Whatever a table accepted opens after a restart, exports, and imports again."""

import json
import uuid
from contextlib import suppress
from random import Random

import pytest

from referee.core import limits
from referee.core.checks import number_for
from referee.core.entries import Rename, Resume, Said, Strike, Undo
from referee.core.errors import Nonsense
from referee.core.limits import HIGHEST_PLAYER
from referee.core.moves import Join, NewTarget, Reseat
from referee.games.eights.moves import Collect, Draw, GoOut, Penalty, Play, Show
from referee.tables.book import summaries as book
from referee.tables.stored import Author
from referee.tables.transfer import exports
from referee.tables.writing.matches import rematch
from tests.tables.support import opened, say

NAMES = ["x" * 40, "Zoë", "שרה", "=1+1", "Table", "Round 2", 'a,"b', "7H", "#", "a: b", "x" * 41]


def a_history(logged_round=1, player=2):
    start = {"kind": "start", "names": {1: "Ann", player: "Ben"}, "seats": [1, player], "variant": "classic"}
    said = {"kind": "said", "move": {"kind": "collect", "player": 1, "cards": ["K"]}, "chapter": logged_round}
    entries = [start | {"options": {}, "target": 100_000}, said]
    lines = [
        {"match": 1, "at": "2025-01-31T19:30:00Z", "phone": "", "player": None, "entry": e} for e in entries
    ]
    return "\n".join(
        map(json.dumps, [{"format": "referee-history", "version": 1, "entries": 2}, *lines])
    ).encode()


def write(table, entry, number=None):
    table.write(uuid.uuid4().hex, Author(), number or table.number, entry)


def assert_survives(started, secret, table):
    later, backup = started(), exports.history(table)
    for link in (secret, later.create_from(backup)):
        with opened(later, link) as again:
            assert not [summary for summary in book.summaries(again) if summary.damaged]
            assert (again.number, book.summaries(again)) == (table.number, book.summaries(table))
            assert exports.history(again).splitlines()[1:] == backup.splitlines()[1:]
    for number in range(1, table.count + 1):
        with opened(later, later.create_from(exports.export(table, number, "txt"))) as again:
            assert exports.export(again, 1, "csv") == exports.export(table, number, "csv")


def at_the_edge(rng, table):
    match = table.current.match
    player, name = rng.choice(list(match.names)), rng.choice(NAMES)
    cards = tuple(rng.choices(["10H", "8S", "KD"], k=rng.choice([1, 251, limits.CARDS, limits.CARDS + 1])))
    count = rng.choice([0, 1, limits.CARDS, limits.CARDS + 1])
    points = rng.choice([-1, 0, 5, limits.TARGET, limits.TARGET + 1])
    moves = [
        *(kind(player, cards) for kind in (Show, Collect, Play)),
        *(kind(player, points=points) for kind in (Show, Collect)),
        *(kind(player, count) for kind in (Draw, Penalty)),
        GoOut(player),
        NewTarget(points),
        Reseat(tuple(rng.sample(list(match.names), rng.randrange(3)))),
        Join(number_for(name, book.everyone(table)), name),
    ]
    id = rng.randrange(match.size + 1)
    return rng.choice([*map(match.said, moves), Rename(player, name), Undo(id), Strike(id)])


@pytest.mark.parametrize("seed", range(12))
def test_whatever_was_accepted_opens_exports_and_imports(started, seed):
    rng, tables = Random(seed), started()
    secret = tables.create_from(a_history(rng.choice([1, limits.ENTRIES]), rng.choice([2, HIGHEST_PLAYER])))
    with opened(tables, secret) as table:
        for _ in range(40):
            with suppress(Nonsense):
                if (roll := rng.random()) < 0.05:
                    write(table, rematch(table), table.count + 1)
                elif roll < 0.1:
                    write(table, Resume(), rng.randint(1, table.count))
                else:
                    write(table, at_the_edge(rng, table))
        assert table.seq > 10
        assert_survives(started, secret, table)


def test_a_hand_of_260_cards_is_backed_up(started):
    tables = started()
    with opened(tables, secret := tables.create_from(b"Players: Ann, Ben\nHouse rules: packs=8")) as table:
        say(table, "Ann: goes out")
        write(table, Said(Show(2, ("10H", "QS") * 130), 1))
        assert_survives(started, secret, table)


def test_there_is_always_room_for_another_round_and_another_player(started):
    tables = started()
    with opened(tables, secret := tables.create_from(a_history(limits.ENTRIES, HIGHEST_PLAYER))) as table:
        say(table, "Ann: collects K", "Cat: joins")
        assert table.current.entry(3).logged_round == limits.ENTRIES + 1
        assert_survives(started, secret, table)
