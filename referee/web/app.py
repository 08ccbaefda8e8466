"""The Flask app: its settings and its parts."""

import os
from pathlib import Path
from typing import Any

from flask import Flask, Response, request
from flask_compress import Compress
from werkzeug.middleware.proxy_fix import ProxyFix

from referee.core.limits import whole_number
from referee.tables.tables import Tables
from referee.web import assets, errors, guards, rendering, security
from referee.web.addresses import public_url
from referee.web.catalogue import PAGES
from referee.web.listening import routes as listening
from referee.web.live import installing
from referee.web.live import routes as live
from referee.web.live.connection import sockets, taps
from referee.web.lobby import game_choice, home, host, importing, invite, manage, new_match, picker, players
from referee.web.records import book, corrections, downloads, history, replay, rules, sheet
from referee.web.request import languages, visit
from referee.web.scripts import health, reports, say

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the templates and static files inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


class Referee(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """Log the route and not the path, which holds a table's secret."""
        self.logger.error("Error in %s %s", request.method, request.url_rule, exc_info=exc_info)


def create_app(database_url: str | None = None) -> Flask:
    app = Referee("referee", root_path=str(_ROOT))
    app.config.update(
        MAX_CONTENT_LENGTH=guards.REQUEST_BYTES,
        PUBLIC_URL=public_url(os.environ.get("REFEREE_PUBLIC_URL", "")),
        LISTENS_ON="",  # the address given to `referee serve --host`
        SEND_FILE_MAX_AGE_DEFAULT=365 * 24 * 3600,  # their addresses change with their contents
        COMPRESS_REGISTER=False,
        COMPRESS_ALGORITHM_STREAMING=["gzip"],
    )
    app.url_map.strict_slashes = False  # a link may be typed with a slash at its end
    app.extensions["tables"] = Tables(database_url)
    if proxies := whole_number(
        os.environ.get("REFEREE_PROXIES") or "0", "bad-number", 0, 9, name="REFEREE_PROXIES"
    ):
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies)  # type: ignore[method-assign]
    for part in (
        languages,
        rendering,
        assets,
        security,
        guards,
        errors,
        visit,
        game_choice,
        listening,
        installing,
    ):
        part.install(app)
    for game_pages in PAGES.values():
        game_pages.install(app)
    for outside in (home, importing, host, picker, health):
        app.register_blueprint(outside.pages)
    for reading in (live, reports, book, sheet, history, replay, downloads, rules):
        app.register_blueprint(reading.reading, url_prefix=visit.EITHER_LINK)
    for writing in (
        live,
        sockets,
        taps,
        say,
        picker,
        invite,
        importing,
        new_match,
        players,
        manage,
        corrections,
    ):
        app.register_blueprint(writing.writing, url_prefix=visit.JOIN_LINK)

    compress = Compress(app)

    @app.after_request
    def compressed(response: Response) -> Response:
        """The answer to a move is small, and quicker sent as it is. A handshake has no content."""
        if request.method != "GET" or response.status_code == 101:
            return response
        squeezed: Response = compress.after_request(response)
        return squeezed

    return app
