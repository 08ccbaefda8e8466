"""Which player numbers are one person, and merging and separating them.

Nothing is stored for a merge but a rename. As at the start of a match, a name that the table already knows
means that person, unless the two have played in one match. So a merge survives a backup, and another rename
undoes it.
"""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from referee.core.entries import Rename
from referee.core.errors import Nonsense
from referee.core.limits import checked_name, name_key
from referee.core.moves import Player
from referee.tables.book import summaries as book
from referee.tables.book.summaries import Summary
from referee.tables.stored import Author
from referee.tables.table import Overtaken, Table


@dataclass(eq=False)
class Person:
    name: str = ""  # the latest
    players: list[Player] = field(default_factory=list)  # their numbers
    matches: set[int] = field(default_factory=set)
    old_names: dict[Player, str] = field(default_factory=dict)  # what each number was last renamed from

    def could_be(self, other: "Person") -> bool:
        return self.matches.isdisjoint(other.matches)


def people(summaries: Iterable[Summary]) -> dict[Player, Person]:
    """The person behind each number, from matches given oldest first. Practice counts nowhere."""
    real = [summary for summary in summaries if not summary.practice]
    found: dict[Player, Person] = {}
    for summary in real:
        for player in summary.names:
            found.setdefault(player, Person(players=[player])).matches.add(summary.number)
    called: dict[str, list[Person]] = {}  # who has each name, as of the match being looked at
    for summary in real:
        for player, name in summary.names.items():
            person = found[player]
            if player in summary.old_names:
                person.old_names[player] = summary.old_names[player]
            if name == person.name:
                continue
            if person.name:
                called[name_key(person.name)].remove(person)
            namesakes = called.setdefault(name_key(name), [])
            if known := next((other for other in reversed(namesakes) if other.could_be(person)), None):
                known.players += person.players
                known.matches |= person.matches
                known.old_names |= person.old_names
                found |= dict.fromkeys(person.players, known)
            else:
                namesakes.append(person)
            found[player].name = name
    return found


def merge(table: Table, author: Author, player: Player, into: Player) -> None:
    """Make two records one, by giving `player` the other's name in the last match that they played."""
    summaries = book.listed(table)
    found = people(summaries)
    if player not in found or into not in found:
        raise Nonsense("book-changed")
    person, other = found[player], found[into]
    if person is other:
        return
    if not person.could_be(other):
        raise Nonsense("two-people", one=person.name, other=other.name)
    last = next(summary for summary in summaries if summary.number == max(person.matches))
    _rename(table, author, next(it for it in person.players if it in last.names), other.name, [last])


def separate(table: Table, author: Author, player: Player, name: str) -> None:
    """Undo a merge: `player` takes this name wherever they had one of the others'."""
    summaries = book.listed(table)
    found = people(summaries)
    if player not in found:
        raise Nonsense("book-changed")
    others = set(found[player].players) - {player}
    if not others:
        return
    shared = {name_key(it.names[other]) for it in summaries for other in others & it.names.keys()}
    name = checked_name(name)
    if name_key(name) in shared:
        raise Nonsense("name-would-clash", name=name)
    matches = [it for it in summaries if player in it.names and name_key(it.names[player]) in shared]
    _rename(table, author, player, name, matches)


def _rename(table: Table, author: Author, player: Player, name: str, matches: list[Summary]) -> None:
    for summary in matches:  # first, so that a clash in one match leaves them all as they were
        checked_name(name, [taken for other, taken in summary.names.items() if other != player])
    for summary in matches:
        while True:
            with suppress(Overtaken):
                table.write(secrets.token_hex(12), author, summary.number, Rename(player, name))
                break
