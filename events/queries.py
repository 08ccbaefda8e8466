"""The statements that run for every move or over many entries.

They are built once and run without a Session, which would cost several times as much as they do.
"""

from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Table, bindparam, func, or_, select
from sqlmodel import SQLModel

from events.entries import Event
from events.models import EntryRow, KeyRow, NoteRow, StreamRow


def _table(model: type[SQLModel]) -> Table:
    return SQLModel.metadata.tables[str(model.__tablename__)]


streams, entries, keys, notes = _table(StreamRow), _table(EntryRow), _table(KeyRow), _table(NoteRow)


def newest(column: str, stream: Any) -> ColumnElement[int]:
    """A column of the stream's newest entry, or 0."""
    newest_first = select(entries.c[column]).where(entries.c.stream == stream).order_by(entries.c.seq.desc())
    return func.coalesce(newest_first.limit(1).scalar_subquery(), 0)


def unexpired(now: Any) -> ColumnElement[bool]:
    return or_(keys.c.expires.is_(None), keys.c.expires > now)


_in_stream = entries.c.stream == bindparam("stream")
_is_later = entries.c.seq > bindparam("after")
_entries = select(*(entries.c[name] for name in Event.__struct_fields__)).where(_in_stream)

FIND = _entries.where(entries.c.request_id == bindparam("request_id"))
HEAD = select(newest("seq", bindparam("stream")))
ENTRIES_AFTER = _entries.where(_is_later).order_by(entries.c.seq).limit(bindparam("limit", type_=BigInteger))
ENTRIES_OF_PART = ENTRIES_AFTER.where(entries.c.part == bindparam("part"))
PARTS_AFTER = ENTRIES_AFTER.with_only_columns(entries.c.part)
NOTE = select(notes.c.value).where(notes.c.stream == bindparam("stream"), notes.c.name == bindparam("name"))
UNLOCK = select(keys.c.stream, keys.c.role, newest("seq", keys.c.stream)).where(
    keys.c.token == bindparam("token"), unexpired(bindparam("now"))
)
