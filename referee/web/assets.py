"""Addresses for static files. They change with the files' contents, so a browser may keep them for good."""

import zlib
from functools import cache, lru_cache
from mimetypes import guess_type
from pathlib import Path

from flask import Flask, Response, abort, request
from markupsafe import Markup
from rcssmin import cssmin
from rjsmin import jsmin

from referee.web.compression import FOR_A_FILE, accepted_encoding, compressed, encoded_response


def install(app: Flask) -> None:
    folder = Path(app.root_path, "static")
    joinable = {
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.suffix in (".css", ".js")
    }

    def contents(names: tuple[str, ...]) -> bytes:
        return b"".join((folder / name).read_bytes() for name in names)

    @cache
    def minified(name: str) -> bytes:
        """Without comments and spaces. In a script, a template literal must not hold another."""
        source = (folder / name).read_bytes()
        minify = cssmin if name.endswith(".css") else jsmin
        return (source if name.endswith(".min.js") else bytes(minify(source))) + b"\n"

    @lru_cache(maxsize=64)
    def together(names: tuple[str, ...], encoding: str | None) -> bytes:
        return compressed(b"".join(map(minified, names)), encoding, FOR_A_FILE)

    @cache
    def asset(*names: str, minify: bool = False) -> str:
        """Several scripts or style sheets are sent as one minified file, which compresses better."""
        path = f"joined/{','.join(names)}" if names[1:] or minify else names[0]
        return f"/static/{path}?v={zlib.crc32(contents(names)):x}"

    @app.get("/static/joined/<path:listed>")
    def joined(listed: str) -> Response:
        names = tuple(dict.fromkeys(listed.split(",")))
        if not joinable.issuperset(names):
            abort(404)
        encoding = accepted_encoding()
        response = encoded_response(together(names, encoding), encoding, guess_type(names[0])[0])
        response.cache_control.max_age = app.get_send_file_max_age(None)
        return response

    @app.get("/apple-touch-icon.png")
    def home_screen_icon() -> Response:
        """An iPhone looks here when a page is put on its home screen, so no page has to link to it."""
        return app.send_static_file("icon-180.png")

    # The tab's icon is smaller than the headers that would come with it as a file.
    drawing = (folder / "icon.svg").read_text("utf-8").strip().replace('"', "'").replace("#", "%23")
    app.jinja_env.globals.update(asset=asset, icon=Markup(f"data:image/svg+xml,{drawing}"))


def is_asset() -> bool:
    return request.endpoint in ("static", "joined", "home_screen_icon")
