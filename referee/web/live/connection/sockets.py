"""The live page's socket: its taps come in, and replies and changes go out.

A message from the page is what it would post to `/tap`. One to the page is an object with any of `view`,
`reply` and `gone`. With none of them, it is a heartbeat. `view` holds the seq, the number of pieces in the
layout, and by their places the pieces that the page lacks.
"""

import logging
from dataclasses import dataclass
from functools import lru_cache

import gevent
import msgspec
from flask import Blueprint, Response, request

from referee.core.errors import Nonsense
from referee.tables.errors import Damaged, NotFound, StoreError, in_words
from referee.tables.policy import policy_of
from referee.tables.stored import Author
from referee.tables.table import Table
from referee.tables.tables import Found, Listener, Tables
from referee.web import guards
from referee.web.live.connection.following import follow
from referee.web.live.connection.taps import for_the_page, take_taps
from referee.web.live.connection.websocket import WebSocket, accept, framed
from referee.web.live.layout import Layout
from referee.web.live.updates import UpdateRenderer
from referee.web.request.fields import number
from referee.web.request.submitting import author
from referee.web.request.visit import current_visit
from referee.wording.language import language, speaking

writing = Blueprint("sockets", __name__)

BEAT = framed(b"{}")
GONE = framed(b'{"gone":true}')

_log = logging.getLogger("referee")
_encode = msgspec.json.Encoder().encode


@dataclass(eq=False, slots=True)
class OpenPage:
    socket: WebSocket
    found: Found
    author: Author
    renderer: UpdateRenderer
    seq: int  # the last entry that it shows
    layout: Layout | None = None  # the last one over this socket, which the next may build on

    def show(self, table: Table, reply: object = None) -> None:
        """Send whatever has changed since the last time, together with any reply."""
        if table.seq <= self.seq:
            self.socket.send(framed(_encode({"reply": reply})) if reply else BEAT)
            return
        layout = self.renderer.layout(table)
        view, frame = _view(layout, table.seq, layout is self.layout and layout.previous == self.seq)
        self.layout, self.seq = layout, table.seq
        self.socket.send(framed(_encode({"view": view, "reply": reply})) if reply else frame)


@lru_cache(maxsize=1)  # a table's pages ask for the same, one after another
def _view(layout: Layout, seq: int, has_previous: bool) -> tuple[msgspec.Raw, bytes]:
    """As JSON, and as a whole message."""
    lacking = layout.changed if has_previous else dict(enumerate(layout.pieces))
    view = msgspec.Raw(_encode((seq, len(layout.pieces), lacking)))
    return view, framed(_encode({"view": view}))


class Room:
    """The pages that have one link open in this process. One greenlet follows the table for them all."""

    def __init__(self, tables: Tables, secret: str) -> None:
        self._tables, self._secret = tables, secret
        self._listener = Listener()
        self._pages: list[OpenPage] = []
        gevent.spawn(self._follow)

    def serve(self, page: OpenPage) -> None:
        """Until the page's socket closes."""
        self._pages.append(page)
        try:
            with self._tables.open(page.found) as table:
                page.show(table)
            for message in page.socket.messages():
                self._answer(page, message)
        except (NotFound, Damaged):
            page.socket.send(GONE)
        except StoreError:
            pass  # the page connects again
        except Exception:  # log it here: the server's own log line would show the path, with its secret
            _log.exception("Error in a socket")
        finally:
            self._pages.remove(page)

    def _answer(self, page: OpenPage, message: bytes) -> None:
        try:
            with self._tables.open(page.found) as table:
                self._take_taps(table, page, message)
        except (Nonsense, StoreError) as error:
            page.socket.send(framed(_encode({"reply": {"failed": in_words(error)}})))

    def _take_taps(self, table: Table, page: OpenPage, message: bytes) -> None:
        """Every page is shown the outcome here, so the follower is woken only if the app may have a move."""
        shown = 0
        self._listener.pause()
        try:
            reply = table.usually_quick(take_taps, table, page.author, message)
            page.show(table, for_the_page(table, reply))
            self._show(table)
            shown = 0 if policy_of(table).app_deals else table.seq
        finally:
            self._listener.resume(shown)

    def _show(self, table: Table) -> None:
        for page in self._pages.copy():  # one may leave while a render waits for the database
            if page.seq < table.seq:
                page.show(table)

    def _follow(self) -> None:
        last_word = BEAT
        try:
            for _, beat_is_due in follow(self._tables, self._secret, "join", self._show, self._listener):
                if not self._pages:
                    break
                for page in self._pages if beat_is_due else ():
                    page.socket.send(BEAT)
        except (NotFound, Damaged):
            last_word = GONE
        except StoreError:
            pass  # the pages connect again
        except Exception:
            _log.exception("Error in following a table")
        del _rooms[self._secret]
        for page in self._pages:
            page.socket.send(last_word)
            page.socket.close()


_rooms: dict[str, Room] = {}  # by the link's secret


@writing.route("/socket", websocket=True)
def socket() -> Response:
    """`view` is the last entry that the page shows."""
    visit, sender, renderer, spoken = current_visit(), author(), UpdateRenderer(), language()
    shown = number(request.args.get("view")) or 0

    def serve(socket: WebSocket) -> None:
        if visit.secret not in _rooms:
            _rooms[visit.secret] = Room(visit.tables, visit.secret)
        with speaking(spoken):
            _rooms[visit.secret].serve(OpenPage(socket, visit.found, sender, renderer, shown))

    response = accept(serve)
    response.call_on_close(guards.current().open_stream(visit.found.stream))
    return response
