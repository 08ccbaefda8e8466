"""Serving the app from one process, on any system. Import this only after gevent's monkey patch."""

import gc
import socket
import sys
from contextlib import suppress

from flask import Flask
from gevent import config
from gevent.pywsgi import WSGIHandler, WSGIServer

PATIENCE = 75  # seconds for which a phone may leave us waiting to read or write
READ_BUFFER = 1024  # holds a request; the usual 8 KB would be a third of what an open stream costs


class _Handler(WSGIHandler):
    def handle(self) -> None:
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.settimeout(PATIENCE)
        self.rfile.close()
        self.rfile = self.socket.makefile("rb", READ_BUFFER)  # type: ignore[assignment]
        with suppress(TimeoutError):
            super().handle()

    def process_result(self) -> None:
        """A stream stays open for hours, so it keeps nothing of the request that began it."""
        if self.environ and self.environ["PATH_INFO"].endswith("/stream"):
            self.write(b"")
            self.environ.clear()
            self.response_headers = []
            del self.headers
        super().process_result()

    def log_request(self) -> None:
        """Every path holds a secret."""


def listening(app: Flask, host: str, port: int) -> WSGIServer:
    """Raises OSError if the port cannot be had."""
    _allow_many_sockets()
    config.track_greenlet_tree = False  # a stack trace kept for every connection
    gc.collect()
    gc.freeze()  # the libraries are here to stay: no collection need pause to look them over
    server = WSGIServer(
        (host, port),
        app,
        backlog=1024,
        handler_class=_Handler,
        error_log=None,
        environ={"wsgi.multithread": True},
    )
    server.start()
    return server


def _allow_many_sockets() -> None:
    """Each open page is one, and macOS starts a program with only 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(10_240, hard % 2**63)), hard))
