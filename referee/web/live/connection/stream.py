"""Server-sent events: the table as it stands on connecting, and again after every change."""

import logging
from collections.abc import Callable, Iterator
from itertools import islice

import gevent
from flask import Response, request
from gevent.socket import socket, wait_read
from werkzeug.wsgi import ClosingIterator

from referee.tables.errors import Damaged, NotFound, StoreError
from referee.tables.table import Table
from referee.tables.tables import Role, Tables
from referee.web import guards
from referee.web.errors import GONE_EVENT
from referee.web.live.connection.following import follow
from referee.web.live.connection.websocket import client_connection
from referee.web.request.visit import current_visit

BEAT = b"event: beat\ndata:\n\n"
COMMENT_BEAT = b": beat\n\n"  # for scripts, whose clients skip a comment

Render = Callable[[Table, int], bytes]  # makes the events to send, given the last seq that was sent, or 0


def event(seq: int, data: bytes) -> bytes:
    return b"id: %d\ndata: %b\n\n" % (seq, data)


def response(render: Render, beat: bytes, sent: int = 0) -> Response:
    """The stream for this request's table. `sent` is the last entry that the reader has already."""
    visit = current_visit()
    closers = [guards.current().open_stream(visit.found.stream)]
    body = events(visit.tables, visit.secret, visit.role, render, beat, sent)
    if not request.environ.get("wsgi.multithread"):
        body = islice(body, 1)  # a worker that serves one request at a time cannot wait: pages poll it
    elif connection := client_connection():
        closers.append(gevent.spawn(_on_hanging_up, connection, closers[0]).kill)
    return Response(
        ClosingIterator(body, closers),
        mimetype="text/event-stream",
        headers={"X-Accel-Buffering": "no"},
        direct_passthrough=True,  # so that the response need not be kept for as long as the stream
    )


def events(
    tables: Tables, secret: str, role: Role, render: Render, beat: bytes, sent: int
) -> Iterator[bytes]:
    """A phone that falls behind holds up only itself, and then gets the latest."""

    def news(table: Table) -> bytes:
        nonlocal sent
        update, sent = render(table, sent) if table.seq != sent else b"", table.seq
        return update

    try:
        for update, beat_is_due in follow(tables, secret, role, news):
            if update or beat_is_due:
                yield update or beat
    except (NotFound, Damaged):
        yield GONE_EVENT
    except StoreError:
        return  # the page connects again
    except Exception:  # log it here: the server's own log line would show the path, with its secret
        logging.getLogger("referee").exception("Error in a stream")


def _on_hanging_up(connection: socket, free_its_place: Callable[[], None]) -> None:
    """The server would only notice at a later heartbeat. A reader sends nothing, so any news is its end."""
    wait_read(connection.fileno())
    free_its_place()
