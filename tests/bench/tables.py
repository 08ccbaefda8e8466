"""Matches for the benchmarks to store and play."""

from referee.notation.write import write_move
from referee.tables import desk
from tests.matches import played

NAMES = ["Ann", "Ben", "Cleo", "Grandma"]


def classic(seed, length, target="100000"):
    return played(seed, "classic", players=4, rules={}, target=target, names=NAMES, length=length)


def store_match(table, match):
    """Say a match's moves at a table, seat for seat."""
    names = table.current.match.names
    for step in match.steps():
        desk.say(table, desk.Request(f"move {table.seq}"), write_move(step.move, names, match.rules.options))
