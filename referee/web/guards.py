"""What keeps a server safe by default: its headers, no cross-site writes, and its limits."""

import logging
import re
import threading
from collections import Counter
from collections.abc import Callable
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

from flask import Flask, Response, current_app, request
from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

from referee.tables.errors import Forbidden

REQUEST_BYTES = 64 * 1024
IMPORT_BYTES = 32 * 1024 * 1024
# Each is counted by one process, and is well above what a busy club on one address brings.
NEW_TABLES = RateLimitItemPerHour(600)
IMPORTS = RateLimitItemPerHour(120)
WRONG_CODES = RateLimitItemPerMinute(60, 10)
STREAMS = {"table": 100, "address": 2_500, "server": 10_000}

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


class Guards:
    def __init__(self) -> None:
        self._rates = FixedWindowRateLimiter(MemoryStorage())
        self._streams: Counter[tuple[str, str]] = Counter()
        self._lock = threading.Lock()

    def check(self, limit: RateLimitItem, what: str) -> None:
        if not self._rates.test(limit, address()):
            minutes = limit.get_expiry() // 60
            raise TooManyRequests(
                f"One address may have {limit.amount} {what} in {minutes} minutes. Try again later.",
                retry_after=limit.get_expiry(),
            )

    def count(self, limit: RateLimitItem) -> None:
        self._rates.hit(limit, address())

    def spend(self, limit: RateLimitItem, what: str) -> None:
        self.check(limit, what)
        self.count(limit)

    def open_stream(self, table: str) -> Callable[[], None]:
        """Count a stream, until the function that this gives is called."""
        keys = [("table", table), ("address", address()), ("server", "")]
        with self._lock:
            for kind, key in keys:
                if self._streams[kind, key] >= STREAMS[kind]:
                    refusal = f"One {kind} may have {STREAMS[kind]:,} live pages open at once."
                    raise TooManyRequests(refusal, retry_after=30)
            self._streams.update(keys)

        def close() -> None:
            with self._lock:
                for key in keys:
                    self._streams[key] -= 1
                    if not self._streams[key]:
                        del self._streams[key]

        return close


def guards() -> Guards:
    found: Guards = current_app.extensions["guards"]
    return found


def address() -> str:
    """One IPv6 customer has a whole /64 to choose from."""
    text = request.remote_addr or ""
    try:
        found = ip_address(text)
    except ValueError:  # a Unix socket
        return text
    if found.version == 4 or getattr(found, "ipv4_mapped", None):
        return text
    return str(ip_network((int(found), 64), strict=False))


def _blank_links(record: logging.LogRecord) -> bool:
    record.msg, record.args = re.sub(r"(/[tw]/)[0-9a-f]{16,}", r"\1-", record.getMessage()), ()
    return True


def install(app: Flask) -> None:
    app.extensions["guards"] = Guards()
    for name in ("gunicorn.error", "gunicorn.access"):  # it names the path of a request that fails
        logging.getLogger(name).addFilter(_blank_links)
    public_host = urlsplit(app.config["PUBLIC_URL"]).netloc

    @app.before_request
    def refuse_other_sites() -> None:
        """Browsers name the origin of every write. Scripts name none, and carry nobody's cookies."""
        environ = request.environ
        origin = environ.get("HTTP_ORIGIN")
        if origin is None or environ["REQUEST_METHOD"] in ("GET", "HEAD"):
            return
        host = origin.partition("://")[2]
        if not host or host not in (environ.get("HTTP_HOST"), public_host):
            raise Forbidden("That request came from another site, so nothing was changed.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        if request.endpoint != "static":  # a page's policy covers what it loads
            response.headers.extend(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response
