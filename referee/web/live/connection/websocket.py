"""A WebSocket inside a WSGI request, on gevent. The `websockets` library speaks the protocol."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from socket import SHUT_RDWR

import gevent
from flask import Response, request
from gevent.socket import socket
from gevent.ssl import SSLSocket
from websockets import Frame, Headers, Opcode, Request, ServerProtocol, State
from werkzeug.exceptions import BadRequest

OWN_SOCKET = "referee.socket"  # in the environ, as gunicorn has "gunicorn.socket"
READ_SIZE = 4096
MOST_UNSENT = 256 * 1024  # bytes; a reader that falls further behind is hung up on
_PARTS_OF_A_MESSAGE = (Opcode.TEXT, Opcode.BINARY, Opcode.CONT)


class WebSocket:
    """One greenlet reads the messages. Any greenlet may send, and none waits for a slow reader."""

    __slots__ = ("_connection", "_is_behind", "_message", "_protocol", "_unsent")

    def __init__(self, connection: socket, longest_message: int) -> None:
        self._connection = connection
        self._protocol = ServerProtocol(state=State.OPEN, max_size=longest_message)
        self._message = b""  # what has arrived of one that comes in several frames
        self._unsent = b""
        self._is_behind = False  # whether a greenlet is waiting to send the rest
        connection.settimeout(None)

    def messages(self) -> Iterator[bytes]:
        """Until either end closes, or a message is too long. A sender that never pauses must take turns."""
        while self._protocol.state is State.OPEN and (data := self._received()):
            for message in self._messages_in(data):
                if self._unsent:  # it has not waited for the last answer
                    gevent.sleep(0)
                yield message
            if len(data) == READ_SIZE:
                gevent.sleep(0)

    def send(self, frame: bytes) -> None:
        """Takes what `framed` gave, so that one frame can go to many."""
        if self._protocol.state is State.OPEN:
            self._unsent += frame
            if not _with_unsent:
                gevent.get_hub().loop.run_callback(_flush_all)
            _with_unsent.append(self)

    def close(self) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_close()
        self._unsent += b"".join(self._protocol.data_to_send())
        self.flush()
        self._hang_up()

    def flush(self) -> None:
        """Send what the system takes at once, and leave the rest to a greenlet."""
        if self._is_behind:
            if len(self._unsent) > MOST_UNSENT:
                self._hang_up()
        elif self._unsent:
            self._unsent = self._unsent[self._send_at_once(self._unsent) :]
            if self._unsent:
                self._is_behind = True
                gevent.spawn(self._send_the_rest)

    def _messages_in(self, data: bytes) -> list[bytes]:
        self._protocol.receive_data(data)
        if answers := self._protocol.data_to_send():  # to a ping, or to a close
            self._unsent += b"".join(answers)
            self.flush()
        messages = []
        for frame in self._protocol.events_received():
            if isinstance(frame, Frame) and frame.opcode in _PARTS_OF_A_MESSAGE:
                self._message += frame.data
                if frame.fin:
                    messages.append(self._message)
                    self._message = b""
        return messages

    def _received(self) -> bytes:
        try:
            return self._connection.recv(READ_SIZE)
        except OSError:
            return b""

    def _send_at_once(self, data: bytes) -> int:
        """Gives the number of bytes that the system took without waiting."""
        try:
            if type(self._connection) is socket:
                return self._connection.send(data, timeout=0)  # type: ignore[call-arg]
            self._connection.settimeout(0)  # gevent's TLS sockets ignore a timeout given to `send`
            try:
                return self._connection.send(data)
            finally:
                self._connection.settimeout(None)
        except OSError:  # it is full, or closed; sending the rest will tell which
            return 0

    def _send_the_rest(self) -> None:
        try:
            while self._unsent:
                sent = self._connection.send(self._unsent)
                self._unsent = self._unsent[sent:]
            self._is_behind = False
        except OSError:
            self._hang_up()

    def _hang_up(self) -> None:
        self._protocol.receive_eof()
        with suppress(OSError):
            self._connection.shutdown(SHUT_RDWR)


_framer = ServerProtocol(state=State.OPEN)
_with_unsent: list[WebSocket] = []


def framed(text: bytes) -> bytes:
    _framer.send_text(text)
    return b"".join(_framer.data_to_send())


def _flush_all() -> None:
    """Once every greenlet that is ready has run, since sends cost less in a row than between renders."""
    due = _with_unsent.copy()
    _with_unsent.clear()
    for websocket in due:
        websocket.flush()


def client_connection() -> socket | None:
    """This request's connection, if gevent is serving it."""
    found = request.environ.get(OWN_SOCKET) or request.environ.get("gunicorn.socket")
    return found if isinstance(found, socket | SSLSocket) else None


def accept(serve: Callable[[WebSocket], None]) -> Response:
    """The answer to a handshake. `serve` runs once that is sent, when the request is over."""
    connection, longest_message = client_connection(), request.max_content_length or 0
    answer = ServerProtocol().accept(Request(request.path, Headers(request.headers.items())))
    if connection is None or answer.status_code != 101:
        raise BadRequest
    response = Response(status=101, headers=list(answer.headers.raw_items()))
    del response.headers["Content-Type"]  # it has no content

    @response.call_on_close
    def run() -> None:
        websocket = WebSocket(connection, longest_message)
        try:
            serve(websocket)
        finally:
            websocket.close()

    return response
