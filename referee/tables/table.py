"""One table as far as this process has read it. All of it can be thrown away and read again."""

import threading
import time
from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import TypeVar, TypeVarTuple

from events.entries import Event
from events.errors import Conflict, Duplicate
from events.loop import off_loop
from events.store import Store
from referee.core.checks import check_entry
from referee.core.entries import Entry, Resume, Start
from referee.core.errors import Nonsense
from referee.tables.errors import Damaged, NotFound
from referee.tables.stored import Author, Stamp, StoredMatch, row_for

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

LONG_MATCH = 4_000  # entries; judging them all again takes some tens of milliseconds
MAKES_CURRENT = ("start", "resume")  # the kinds of entry that say which match is being played
JOINED = "joined"  # the note of when a phone last joined
GONE = "table-gone"


class Overtaken(Exception):
    """Another process wrote first, so what was decided must be decided again."""


def now() -> int:
    return time.time_ns() // 1_000_000


class Table:
    """Hold `lock` while using one: `Tables.open` does."""

    def __init__(self, store: Store, stream: str) -> None:
        self.store = store
        self.stream = stream
        self.lock = threading.RLock()
        self.seq = 0
        self.number = 0  # of the current match
        self.current_since = 0  # the entry that started or resumed it
        self.count = 0  # of all matches
        self.others_changed = 0  # the last entry that changed a match other than the current one
        self._is_shared = False  # once it is, it stays so
        self._matches: dict[int, StoredMatch] = {}  # the current match, and the last other one looked at

    @property
    def current(self) -> StoredMatch:
        return self._matches.get(self.number) or self.stored_match(self.number)

    @property
    def weight(self) -> int:
        """Roughly the memory held, in entries."""
        return 100 + self.count + sum(len(held.stamps) for held in self._matches.values())

    def stored_match(self, number: int) -> StoredMatch:
        if number not in self._matches:
            self._keep(self.read(number))
        return self._matches[number]

    def read(self, number: int) -> StoredMatch:
        def read() -> StoredMatch:
            return StoredMatch.of(number, self.rows(number))

        return off_loop(read) if self.seq > LONG_MATCH else read()

    def usually_quick(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Work such as a move or a view, which is long only where the match is."""
        if self.seq > LONG_MATCH:
            held = self._matches.get(self.number)
            if held is None or len(held.stamps) > LONG_MATCH:
                return off_loop(partial(work, *arguments))
        return work(*arguments)

    def rows(self, number: int | None) -> list[Event]:
        """One match's entries as stored, or with None every match's."""
        if number is not None and not 1 <= number <= self.count:
            raise NotFound("no-such-match")
        return [row for row in self.store.read(self.stream, part=number) if row.seq <= self.seq]

    def part_of(self, seq: int) -> int:
        """The number of the match that an entry belongs to."""
        return self.store.read(self.stream, after=seq - 1)[0].part

    def is_shared(self) -> bool:
        """Whether a phone has joined, beside the one that made the table."""
        self._is_shared = self._is_shared or self.store.note(self.stream, JOINED) is not None
        return self._is_shared

    def catch_up(self, head: int) -> None:
        if head <= self.seq:
            return
        while not self.seq:
            count, current = self.store.last_part(self.stream), self.store.latest(self.stream, MAKES_CURRENT)
            if head == (head := self.store.head(self.stream)):  # else a new match may have begun meanwhile
                if not head:
                    raise NotFound(GONE)
                self.seq, self.count = head, count
                self.number, self.current_since = (current.part, current.seq) if current else (count, 1)
                return
        self.usually_quick(self._read_on)

    def _read_on(self) -> None:
        for number, group in groupby(self.store.read(self.stream, after=self.seq), lambda row: row.part):
            rows = list(group)
            chosen_at = max((row.seq for row in rows if row.kind in MAKES_CURRENT), default=0)
            self._changed(number, rows[-1].seq, chosen_at)
            if number in self._matches:
                try:
                    self._matches[number].restore(rows)
                except Damaged:  # it will say so to whoever opens that match
                    del self._matches[number]

    def write(self, request_id: str, author: Author, number: int, entry: Start | Entry, at: int = 0) -> int:
        """Append an entry to the match with that number. Gives its seq. Raises Overtaken."""
        game = None
        if not isinstance(entry, Start):
            try:
                check_entry(match := self.stored_match(number).match, entry)
            except Nonsense:
                # A request sent again is judged against a table that has moved on, perhaps by that request.
                if not (earlier := self.store.find(self.stream, request_id)):
                    raise
                self.catch_up(earlier.seq)
                return earlier.seq
            game = match.game
        stamp = Stamp(self.seq + 1, at or now(), author.origin)
        try:
            self.store.append(self.stream, row_for(entry, game, number, stamp, request_id))
        except Duplicate as duplicate:
            self.catch_up(duplicate.seq)
            return duplicate.seq
        except Conflict:
            head = self.store.head(self.stream)
            if head < stamp.seq:
                raise NotFound(GONE) from None
            self.catch_up(head)
            raise Overtaken from None
        self._apply(number, entry, stamp)
        return stamp.seq

    def _apply(self, number: int, entry: Start | Entry, stamp: Stamp) -> None:
        self._changed(number, stamp.seq, stamp.seq if isinstance(entry, Start | Resume) else 0)
        if isinstance(entry, Start):
            self._keep(StoredMatch(number, entry, stamp))
        elif number in self._matches:
            self._matches[number].add(entry, stamp)

    def _changed(self, number: int, seq: int, chosen_at: int) -> None:
        """`chosen_at` is the entry that made this match the current one, if any did."""
        if number != self.number:
            self.others_changed = seq
        if chosen_at or number > self.count:
            self.number, self.current_since = number, chosen_at or seq
        self.seq, self.count = seq, max(number, self.count)

    def _keep(self, stored: StoredMatch) -> None:
        current = self._matches.get(self.number)
        self._matches = {held.number: held for held in (current, stored) if held}
