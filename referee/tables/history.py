"""The full history as JSON Lines: a header, then every entry ever recorded, corrections included."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Annotated, Literal

import msgspec

from events.entries import Entry as Row
from referee.game.entries import Entry, Start
from referee.game.errors import Nonsense
from referee.game.moves import Player
from referee.game.setup import check_entry, checked_start
from referee.notation.read import Problem, Unreadable, decoded
from referee.tables.stored import FORMAT, Sitting, Stamp, Teller, stamp_of

MOST_PROBLEMS = 100


class _Header(msgspec.Struct):
    format: Literal["referee-history"]
    version: int
    entries: int  # so that a file cut short is noticed


class _Line(msgspec.Struct, forbid_unknown_fields=True):
    match: int
    at: Annotated[datetime, msgspec.Meta(tz=True)]
    phone: Annotated[str, msgspec.Meta(pattern=r"^[a-z0-9]{0,64}\Z")]
    player: Annotated[Player, msgspec.Meta(ge=1, le=2**31)] | None
    entry: msgspec.Raw  # as stored, so that even a match which cannot be read is backed up


Told = tuple[int, Start | Entry, Stamp]  # an entry with its match's number


def is_history(data: bytes) -> bool:
    return data[:64].removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{")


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


def read_history(data: bytes) -> tuple[list[Told], list[Sitting]]:
    """The entries in order, with matches numbered from 1. A bad file is refused whole."""
    lines = [(n, text) for n, text in enumerate(decoded(data).split("\n"), 1) if text.strip()]
    _check_header(*lines[0], entries=len(lines) - 1)
    told: list[Told] = []
    sittings: dict[int, Sitting] = {}
    if problems := list(_read_lines(lines[1:], told, sittings)):
        raise Unreadable(problems)
    return told, list(sittings.values())


def _check_header(number: int, text: str, entries: int) -> None:
    try:
        header = msgspec.json.decode(text, type=_Header)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Unreadable([Problem(number, text, "Expected the first line of a Referee history.")]) from error
    if header.version > FORMAT:
        raise Nonsense("This history was saved by a newer version of Referee. Upgrade to import it.")
    if header.entries != entries or not entries:
        expected = f"The file should hold {header.entries:,} entries but has {entries:,}. Was it cut short?"
        raise Unreadable([Problem(number, text, expected)])


def _read_lines(
    lines: list[tuple[int, str]], told: list[Told], sittings: dict[int, Sitting]
) -> Iterator[Problem]:
    line_decoder = msgspec.json.Decoder(_Line)
    entry_decoder: msgspec.json.Decoder[Start | Entry] = msgspec.json.Decoder(Start | Entry)
    problems = 0
    for number, text in lines:
        try:
            line = line_decoder.decode(text)
            entry = entry_decoder.decode(line.entry)
            if not 1970 < line.at.year < 9999:
                raise Nonsense("The date is out of range.")
            if not problems:  # entries refer to each other by position, so later checks would only mislead
                stamp = Stamp(
                    len(told) + 1, round(line.at.timestamp() * 1000), Teller(line.phone, line.player).origin
                )
                told.append((_add(sittings, line.match, entry, stamp), entry, stamp))
        except (msgspec.DecodeError, RecursionError, Nonsense) as error:
            yield Problem(number, text, str(error))
            if (problems := problems + 1) == MOST_PROBLEMS:
                return


def _add(sittings: dict[int, Sitting], match: int, entry: Start | Entry, stamp: Stamp) -> int:
    if isinstance(entry, Start) == (match in sittings):
        raise Nonsense(f"Match {match} must begin with its start, and have only one.")
    if isinstance(entry, Start):
        sittings[match] = Sitting(len(sittings) + 1, checked_start(entry), stamp)
    else:
        check_entry(sittings[match].match, entry)
        sittings[match].add(entry, stamp)
    return sittings[match].number
