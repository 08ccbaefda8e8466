"""What the log holds."""

from typing import NamedTuple

from msgspec import Struct, structs

from events.errors import StoreError

LONGEST_REQUEST_ID = 200


class Event(Struct, frozen=True, gc=False):
    """One fact in a stream. The garbage collector skips it, since an import holds hundreds of thousands."""

    seq: int  # counts from 1 through the whole stream, with no gaps
    part: int  # groups entries; an entry may join an earlier part
    request_id: str  # unique in its stream, so that a retry is never stored twice
    kind: str
    version: int  # of the format of `data`
    data: str
    origin: str
    at: int  # Unix milliseconds


class Row(Event, frozen=True, array_like=True):
    """An entry on its way into the database."""

    stream: str


class Opened(NamedTuple):
    """What a key opens."""

    stream: str
    role: str
    head: int


def storable(*values: object) -> bool:
    """Whether both databases can hold these: 64-bit numbers, and Unicode text without NUL."""
    for value in values:
        if isinstance(value, str):
            if "\0" in value:
                return False
            if not value.isascii():
                try:
                    value.encode()
                except UnicodeEncodeError:
                    return False
        elif isinstance(value, int) and value.bit_length() > 63:
            return False
    return True


def check(*values: object) -> None:
    """Raise StoreError unless the values can be stored."""
    if not storable(*values):
        raise StoreError("That holds a character or a number that cannot be stored.", code="unstorable")


def row_of(stream: str, entry: Event) -> Row:
    """It is checked first, so that it cannot fail the entries committed with it."""
    texts = stream + entry.request_id + entry.kind + entry.data + entry.origin
    check(texts, max(map(abs, (entry.seq, entry.part, entry.version, entry.at))))
    if len(entry.request_id) > LONGEST_REQUEST_ID:
        message = "A request id is at most {limit} characters long."
        raise StoreError(message, code="long-request-id", limit=LONGEST_REQUEST_ID)
    return Row(*structs.astuple(entry), stream=stream)  # type: ignore[misc]
