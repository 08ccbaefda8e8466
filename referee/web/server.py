"""Serving the app from one process, on any system. Import this only after gevent's monkey patch.

One port answers both HTTP and HTTPS, so there is no second port to be taken or to let through a firewall.
"""

import socket
import ssl
import sys
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from io import BufferedReader
from typing import TYPE_CHECKING, Any

import gevent
from flask import Flask
from gevent.pywsgi import WSGIHandler, WSGIServer

from referee.tables.folders import data_folder
from referee.web.live.connection.websocket import OWN_SOCKET
from referee.web.request.cookies import OWN_HTTPS

if TYPE_CHECKING:
    from referee.web.certificate import Certificate

TLS_HANDSHAKE = b"\x16"  # the first byte of an HTTPS connection
SOCKET_TIMEOUT = 75  # seconds for which a phone may leave us waiting to read or write
READ_BUFFER = 1024  # bytes, enough for a request's headers. Each open page keeps one.


class _Handler(WSGIHandler):
    # A phone that hangs up is no fault, over HTTPS either.
    ignored_socket_errors = (*WSGIHandler.ignored_socket_errors, ssl.SSL_ERROR_EOF, ssl.SSL_ERROR_ZERO_RETURN)

    def handle(self) -> None:
        self.rfile = BufferedReader(self.rfile.detach(), READ_BUFFER)
        with suppress(TimeoutError):
            super().handle()

    def get_environ(self) -> dict[str, Any]:
        environ = super().get_environ()
        environ[OWN_SOCKET] = self.socket
        if isinstance(self.socket, ssl.SSLSocket):
            environ["wsgi.url_scheme"] = "https"
        return environ

    def process_result(self) -> None:
        """A socket outlasts its handshake by hours, and the request would be a quarter of its memory."""
        super().process_result()
        if self.code == HTTPStatus.SWITCHING_PROTOCOLS and self.environ:
            self.environ.clear()
            del self.headers, self.response_headers
            self.rfile.close()

    def log_request(self) -> None:
        """Log nothing, because every path holds a secret."""


class _Server(WSGIServer):
    def handle(self, sock: Any, address: Any) -> None:
        with suppress(OSError):  # a browser that has yet to accept the certificate hangs up
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            sock.settimeout(SOCKET_TIMEOUT)
            if sock.recv(1, socket.MSG_PEEK) == TLS_HANDSHAKE:
                sock = _certificate().context_for(sock.getsockname()[0]).wrap_socket(sock, server_side=True)
            with sock:
                super().handle(sock, address)


@cache
def _certificate() -> "Certificate":
    """Made when HTTPS is first asked for."""
    from referee.web.certificate import Certificate

    return Certificate(data_folder())


def listening(app: Flask, host: str, port: int) -> WSGIServer:
    """Raises OSError if the port cannot be had."""
    _allow_many_sockets()
    gevent.config.track_greenlet_tree = False  # a debugging aid that keeps a stack trace for each connection
    server = _Server(
        (host, port),
        app,
        backlog=1024,
        handler_class=_Handler,
        error_log=None,
        environ={"wsgi.multithread": True, OWN_HTTPS: True},
    )
    server.start()
    return server


def _allow_many_sockets() -> None:
    """Each open page holds a socket, and macOS lets a program open only 256 at first."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(10_240, hard % 2**63)), hard))
