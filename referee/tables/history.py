"""The full history as JSON Lines: a header, then every entry ever recorded, corrections included."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Annotated, Literal

import msgspec

from events.entries import Entry as Row
from referee.game import limits
from referee.game.entries import Entry, Insert, Replace, Said, Start
from referee.game.errors import Nonsense
from referee.game.moves import Player, Reseat, cards_in, players_in
from referee.game.setup import check_entry, checked_start
from referee.notation.read import Problem, Unreadable, decoded
from referee.tables.stored import FORMAT, Sitting, Stamp, Teller, stamp_of

MOST_PROBLEMS = 100
HIGHEST_PLAYER = 999_999_999  # a form's fields hold nine digits


class _Header(msgspec.Struct):
    format: Literal["referee-history"]
    version: int
    entries: int = 0  # so that a file cut short is noticed


class _Line(msgspec.Struct, forbid_unknown_fields=True):
    match: int
    at: Annotated[datetime, msgspec.Meta(tz=True)]
    phone: Annotated[str, msgspec.Meta(pattern=r"^[a-z0-9]{0,64}\Z")]
    player: Annotated[Player, msgspec.Meta(ge=1, le=HIGHEST_PLAYER)] | None
    entry: msgspec.Raw  # as stored, so that even a match which cannot be read is backed up


Placed = tuple[int, Start | Entry, Stamp]  # an entry with its match's number


def is_history(data: bytes) -> bool:
    return bool(re.match(rb"(?:\xef\xbb\xbf)?\s*\{", data))


def write_history(rows: Sequence[Row]) -> bytes:
    encoder = msgspec.json.Encoder()
    version = max((row.version for row in rows), default=FORMAT)
    lines = (
        _Line(
            row.part, datetime.fromtimestamp(row.at / 1000, UTC), *stamp_of(row).teller, msgspec.Raw(row.data)
        )
        for row in rows
    )
    return encoder.encode_lines([_Header("referee-history", version, len(rows))]) + encoder.encode_lines(
        lines
    )


def read_history(data: bytes) -> tuple[list[Placed], list[Sitting]]:
    """The entries in order, with matches numbered from 1. A bad file is refused whole."""
    lines = _lines(decoded(data))
    first = next(lines)
    entries = _read_header(*first).entries
    told: list[Placed] = []
    sittings: dict[int, Sitting] = {}
    if problems := list(_read_lines(lines, told, sittings)):
        raise Unreadable(problems)
    if len(told) != entries or not told:
        expected = f"The file should hold {entries:,} entries but has {len(told):,}. Was it cut short?"
        raise Unreadable([Problem(*first, expected)])
    return told, list(sittings.values())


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
        raise Unreadable([Problem(number, text, "Expected the first line of a Referee history.")]) from error
    if header.version > FORMAT:
        raise Nonsense("This history was saved by a newer version of Referee. Upgrade to import it.")
    return header


def _read_lines(
    lines: Iterable[tuple[int, str]], told: list[Placed], sittings: dict[int, Sitting]
) -> Iterator[Problem]:
    line_decoder = msgspec.json.Decoder(_Line)
    entry_decoder: msgspec.json.Decoder[Start | Entry] = msgspec.json.Decoder(Start | Entry)
    problems = 0
    for number, text in lines:
        try:
            line = line_decoder.decode(text)
            entry = entry_decoder.decode(line.entry)
            if line.at.timestamp() < 0 or line.at.year == 9999:
                raise Nonsense("The date is out of range.")
            _check_sizes(entry)
            if not problems:  # entries refer to each other by position, so later checks would only mislead
                stamp = Stamp(
                    len(told) + 1, round(line.at.timestamp() * 1000), Teller(line.phone, line.player).origin
                )
                told.append((_add(sittings, line.match, entry, stamp), entry, stamp))
        except (msgspec.DecodeError, RecursionError, Nonsense) as error:
            yield Problem(number, text, str(error))
            if (problems := problems + 1) == MOST_PROBLEMS:
                return


def _check_sizes(entry: Start | Entry) -> None:
    """Words and forms cannot go past these, so what does could not be shown or written down again."""
    players: Iterable[Player] = ()
    if isinstance(entry, Start):
        players = entry.names
        if not re.fullmatch(r"[\w-]{1,40}", entry.variant):
            raise Nonsense("Expected a variant's name, such as classic.")
    elif isinstance(entry, Said | Insert | Replace):
        players = players_in(entry.move)
        if max(len(players), len(cards_in(entry.move))) > limits.ANNOUNCEMENT_LENGTH // 2:
            raise Nonsense("That is more than one announcement can hold.")
        if entry.move == Reseat(()):
            raise Nonsense("A new order of seats needs its players.")
    if not all(1 <= player <= HIGHEST_PLAYER for player in players):
        raise Nonsense(f"Players are numbered from 1 to {HIGHEST_PLAYER:,}.")


def _add(sittings: dict[int, Sitting], match: int, entry: Start | Entry, stamp: Stamp) -> int:
    if isinstance(entry, Start) == (match in sittings):
        raise Nonsense(f"Match {match} must begin with its start, and have only one.")
    if isinstance(entry, Start):
        sittings[match] = Sitting(len(sittings) + 1, checked_start(entry), stamp)
    else:
        check_entry(sittings[match].match, entry)
        sittings[match].add(entry, stamp)
    return sittings[match].number
