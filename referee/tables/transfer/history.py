"""The full history as JSON Lines: a header, then every entry ever recorded, corrections included."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from math import inf
from typing import Annotated, Literal

import msgspec

from events.entries import Event, storable
from referee.core import limits
from referee.core.checks import check_entry, checked_start
from referee.core.entries import Entry, Said, Start
from referee.core.errors import Nonsense
from referee.core.moves import Player
from referee.notation.game_notation import Problem
from referee.notation.read import Unreadable, decoded
from referee.tables.book import summaries as book
from referee.tables.stored import (
    FORMAT,
    Author,
    Stamp,
    StoredMatch,
    Unread,
    read_entry,
    stamp_of,
)
from referee.tables.table import Table
from referee.wording import imports

MOST_PROBLEMS = 100
MOST_NOTES = 10
_BAD_JSON = (msgspec.DecodeError, RecursionError)


class _Header(msgspec.Struct):
    format: Literal["referee-history"]
    version: int
    entries: int = 0  # so that a file cut short is noticed


class _Line(msgspec.Struct, gc=False, forbid_unknown_fields=True, omit_defaults=True):
    match: int
    at: Annotated[datetime, msgspec.Meta(tz=True)]
    phone: Annotated[str, msgspec.Meta(pattern=r"^[a-z0-9]{0,64}\Z")]
    player: Annotated[Player, msgspec.Meta(ge=1, le=limits.HIGHEST_PLAYER)] | None
    entry: msgspec.Raw  # as stored, so that even a match which cannot be read is backed up
    version: Annotated[int, msgspec.Meta(ge=0, le=9999)] = 0  # given only if it is newer than the file's


class _Found(msgspec.Struct, gc=False):
    """A line, and where it is in the file."""

    number: int
    text: str
    seq: int
    line: _Line

    @property
    def stamp(self) -> Stamp:
        line = self.line
        return Stamp(self.seq, round(line.at.timestamp() * 1000), Author(line.phone, line.player).origin)


Placed = tuple[int, Start | Entry | Unread, Stamp]  # an entry with its match's number

_line_decoder = msgspec.json.Decoder(_Line)


def is_history(data: bytes) -> bool:
    return bool(re.match(rb"(?:\xef\xbb\xbf)?\s*\{", data))


def write_history(rows: Sequence[Event]) -> bytes:
    encoder = msgspec.json.Encoder()
    version = max((row.version for row in rows if row.version <= FORMAT), default=FORMAT)
    header = _Header("referee-history", version, len(rows))
    return encoder.encode_lines([header]) + encoder.encode_lines(map(_line_for, rows))


def read_history(data: bytes) -> tuple[list[Placed], list[book.Summary]]:
    """The entries in order, with matches numbered from 1, and a summary of each match that can be read.

    One that cannot is kept as it is. A file that is broken, or has no readable match, is refused whole.
    """
    lines = _lines(decoded(data))
    first = next(lines)
    header, reader = _read_header(*first), _Reader()
    for number, match in enumerate(reader.by_match(lines), start=1):
        reader.read_match(number, match)
    if reader.broken or (reader.problems and not reader.summaries):
        raise Unreadable(sorted(reader.problems)[:MOST_PROBLEMS])
    if (count := len(reader.placed)) != header.entries or not count:
        expected = str(Nonsense("history-cut-short", expected=header.entries, found=count))
        raise Unreadable([Problem(*first, expected)])
    return sorted(reader.placed, key=lambda it: it[2].seq), reader.summaries


def import_notes(table: Table) -> list[str]:
    """What to tell whoever has just imported this table, as sentences."""
    summaries = book.summaries(table)
    notes = [imports.match_unreadable(summary.number) for summary in summaries if summary.damaged]
    notes += [imports.moves_refused(it.number, it.refused) for it in summaries if it.refused]
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES - 1 :] = [imports.more_matches(len(notes) - (MOST_NOTES - 1))]
    return notes


class _Reader:
    """Judges one match at a time. With all of them in memory, collecting garbage would stall the server."""

    def __init__(self) -> None:
        self.placed: list[Placed] = []
        self.summaries: list[book.Summary] = []  # of the readable matches
        self.problems: list[Problem] = []
        self.broken = False  # the file itself is at fault, and not just one match

    def by_match(self, lines: Iterator[tuple[int, str]]) -> Iterable[list[_Found]]:
        matches: dict[int, list[_Found]] = {}
        for seq, (number, text) in enumerate(lines, start=1):
            try:
                line = _read_line(text)
                matches.setdefault(line.match, []).append(_Found(number, text, seq, line))
            except (*_BAD_JSON, Nonsense) as error:
                self.problems.append(Problem(number, text, str(error)))
                self.broken = True
                if len(self.problems) == MOST_PROBLEMS:
                    break
        # Entries refer to each other by position, so after a bad line further checks would only mislead.
        end = self.problems[0].line if self.problems else inf
        return filter(None, ([it for it in match if it.number < end] for match in matches.values()))

    def read_match(self, number: int, lines: list[_Found]) -> None:
        """A match with an entry that cannot be accepted is kept unread."""
        stored: StoredMatch | None = None
        placed: list[Placed] = []
        try:
            for found in lines:
                entry, stamp = self._entry(found.line, stored), found.stamp
                stored = _with(stored, number, entry, stamp)
                placed.append((number, entry, stamp))
        except (*_BAD_JSON, Nonsense) as error:
            self.problems.append(Problem(found.number, found.text, str(error)))
            stored, placed = None, [(number, _unread(it.line), it.stamp) for it in lines]
        self.placed += placed
        if stored:
            self.summaries.append(book.summary_of(stored))

    def _entry(self, line: _Line, stored: StoredMatch | None) -> Start | Entry:
        if line.version > FORMAT:
            raise Nonsense("history-match-too-new")
        entry = read_entry(line.entry, stored.match.game if stored else None)
        if isinstance(entry, Start) == bool(stored):
            self.broken |= not stored
            raise Nonsense("history-needs-one-start", number=line.match)
        return entry


def _with(stored: StoredMatch | None, number: int, entry: Start | Entry, stamp: Stamp) -> StoredMatch:
    """The match with one more entry, which is checked first."""
    if isinstance(entry, Start):
        return StoredMatch(number, checked_start(entry), stamp)
    assert stored
    # The bound rises with each entry, so a match that is within it always has room for another round.
    if isinstance(entry, Said) and entry.logged_round > limits.ENTRIES + stored.match.size:
        raise Nonsense("history-too-many-rounds")
    check_entry(stored.match, entry)
    stored.add(entry, stamp)
    return stored


def _line_for(row: Event) -> _Line:
    at = datetime.fromtimestamp(row.at / 1000, UTC)
    return _Line(
        row.part, at, *stamp_of(row).author, _as_json(row.data), row.version * (row.version > FORMAT)
    )


def _as_json(data: str) -> msgspec.Raw:
    """An entry that is not a JSON object on one line is written as a string, to keep the file sound."""
    with suppress(*_BAD_JSON):
        if data.startswith("{") and "\n" not in data:
            return msgspec.json.decode(data, type=msgspec.Raw)
    return msgspec.Raw(msgspec.json.encode(data))


def _unread(line: _Line) -> Unread:
    data = bytes(line.entry).decode()
    with suppress(*_BAD_JSON):
        if storable(text := msgspec.json.decode(data, type=str)):
            data = text
    return Unread(data, line.version or FORMAT)


def _read_line(text: str) -> _Line:
    line = _line_decoder.decode(text)
    if line.at.timestamp() < 0 or line.at.year == 9999:
        raise Nonsense("history-bad-date")
    return line


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Those that are not blank, one at a time: a list of millions of short ones would fill the memory."""
    number, end = 1, 0
    for line in re.finditer(r"\S.*", text):
        number += text.count("\n", end, line.start())
        end = line.end()
        yield number, line[0]


def _read_header(number: int, text: str) -> _Header:
    try:
        header = msgspec.json.decode(text, type=_Header)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Unreadable([Problem(number, text, str(Nonsense("history-bad-header")))]) from error
    if header.version > FORMAT:
        raise Nonsense("history-too-new")
    return header
