"""Following a table: looking at it now, and again whenever it changes."""

from collections.abc import Callable, Iterator
from random import uniform
from typing import TypeVar

from referee.tables.policy import policy_of
from referee.tables.table import Table
from referee.tables.tables import Found, Listener, Role, Tables

T = TypeVar("T")

# Seconds. It lets both ends notice a connection that died in silence, and varies so that a thousand
# phones which connected together do not all beat together.
HEARTBEAT = (5.0, 15.0)


def follow(
    tables: Tables, secret: str, role: Role, look: Callable[[Table], T], listener: Listener | None = None
) -> Iterator[tuple[T, bool]]:
    """What each look gave, and whether a heartbeat is due. Raises NotFound once the link is replaced.

    Nothing is queued, so a follower that falls behind next sees the table as it then stands.
    """
    found, head = tables.find(secret, role), None
    with tables.listen(found, listener) as changes:
        while True:
            found = tables.find(secret, role) if head is None else Found(found.stream, head)
            seen, pause = _look_once(tables, found, role, look)
            yield seen, head is None
            head = changes.wait(uniform(*HEARTBEAT) if pause is None else pause)


def _look_once(
    tables: Tables, found: Found, role: Role, look: Callable[[Table], T]
) -> tuple[T, float | None]:
    """With the seconds until the app next moves, if it will."""
    with tables.open(found) as table:
        pause = policy_of(table).play_on() if role == "join" else None  # watching never writes
        return look(table), pause
