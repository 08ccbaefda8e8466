"""What keeps every request safe: strict headers, no writes from other sites, and no secrets in logs."""

import logging
import re
from urllib.parse import urlsplit

from flask import Flask, Response, request

from referee.tables.errors import Forbidden
from referee.web.assets import is_asset

_HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'",
    ),
    ("Referrer-Policy", "same-origin"),  # no-referrer would make forms send “Origin: null”
    ("X-Content-Type-Options", "nosniff"),
    ("X-Robots-Tag", "noindex"),
]


def _blank_links(record: logging.LogRecord) -> bool:
    record.msg, record.args = re.sub(r"(/(?:t|w|host)/)[0-9a-f]{16,}", r"\1-", record.getMessage()), ()
    return True


def install(app: Flask) -> None:
    for name in ("gunicorn.error", "gunicorn.access"):  # it names the path of a request that fails
        logging.getLogger(name).addFilter(_blank_links)
    public_host = urlsplit(app.config["PUBLIC_URL"]).netloc

    @app.before_request
    def refuse_other_sites() -> None:
        """Browsers name the origin of each write and socket. Scripts name none, and carry no cookies."""
        environ = request.environ
        origin = environ.get("HTTP_ORIGIN")
        if origin is None or (environ["REQUEST_METHOD"] in ("GET", "HEAD") and "HTTP_UPGRADE" not in environ):
            return
        host = origin.partition("://")[2]
        if not host or host not in (environ.get("HTTP_HOST"), public_host):
            raise Forbidden("web-other-site")

    @app.after_request
    def add_headers(response: Response) -> Response:
        if response.status_code == 101:  # a socket is never cached, and its page's policy covers it
            return response
        if not is_asset():  # a page's policy covers its files too
            response.headers.extend(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response
