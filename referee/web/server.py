"""Serving the app from one process, on any system. Import this only after gevent's monkey patch."""

import gc
import socket
import sys
from contextlib import suppress
from typing import cast

from flask import Flask
from gevent import config
from gevent.pywsgi import WSGIHandler, WSGIServer

from referee.web.audience import Audiences, Events
from referee.web.stream import SHARED_VIEW

PATIENCE = 75  # seconds for which a phone may leave us waiting to read or write

_audiences = Audiences()


class _Handler(WSGIHandler):
    def handle(self) -> None:
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.settimeout(PATIENCE)
        with suppress(TimeoutError):
            super().handle()

    def process_result(self) -> None:
        view = self.environ and self.environ.get(SHARED_VIEW)
        if view:
            self.write(b"")
        if view and self.response_use_chunked and self.command == "GET":
            events, self.result, self.close_connection = self.result, None, True
            _audiences.add(view, self.socket.dup(), cast(Events, events))
        else:
            super().process_result()

    def log_request(self) -> None:
        """Every path holds a secret."""


def listening(app: Flask, host: str, port: int) -> WSGIServer:
    """Raises OSError if the port cannot be had."""
    _allow_many_sockets()
    config.track_greenlet_tree = False  # a stack trace kept for every connection
    gc.collect()
    gc.freeze()  # the libraries are here to stay: no collection need pause to look them over
    gc.set_threshold(10_000)  # at the usual 700, one move in a hundred waits for a collection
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
