"""The table that a request's link opens, and what the pages need to answer it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import wraps
from typing import Any, TypeVar, cast

from flask import Flask, current_app, g, render_template, request

from referee.tables.table import Table
from referee.tables.tables import Found, Role, Tables, public_id
from referee.web.request.cookies import phone

View = TypeVar("View", bound=Callable[..., Any])

# The URL prefixes of a table's pages: /t/ is a join link, and /w/ a watch link.
EITHER_LINK = "/<any(t,w):link_kind>/<secret>"
JOIN_LINK = "/<any(t):link_kind>/<secret>"


def link_path(role: Role, secret: str) -> str:
    return f"/t/{secret}" if role == "join" else f"/w/{secret}"


class Visit:
    def __init__(self, tables: Tables, role: Role, secret: str) -> None:
        self.tables, self.role, self.secret = tables, role, secret
        self.writes = role == "join"
        self.base = link_path(role, secret)
        self.found = tables.find(secret, role)
        self.held: Table | None = None  # open for the whole of a view

    @property
    def table_id(self) -> str:
        """The table's lasting id, which outlives its links. It is public, and gives no access."""
        return public_id(self.found)

    @property
    def watch_path(self) -> str:
        return link_path("watch", self.tables.links(self.found).watch)

    @property
    def has_joined(self) -> bool:
        """Whether this phone has opened the table's join link."""
        return self.tables.has_joined(self.found, phone())

    def open(self) -> AbstractContextManager[Table]:
        return nullcontext(self.held) if self.held else self.tables.open(self.found)


def long_work(view: View) -> View:
    """For a view whose cost grows with the match or the book. It then holds up no other table."""
    return _holding_table(view, lambda _table, work: tables().long_work(work))


def usually_quick(view: View) -> View:
    """The same, for a view that is slow only in a very long match."""
    return _holding_table(view, Table.usually_quick)


def _holding_table(view: View, run: Callable[[Table, Callable[[], Any]], Any]) -> View:
    @wraps(view)
    def holding_table(**values: Any) -> Any:
        visit = current_visit()
        try:
            with visit.open() as visit.held:
                return run(visit.held, lambda: view(**values))
        finally:
            visit.held = None

    return cast(View, holding_table)


def install(app: Flask) -> None:
    @app.url_value_preprocessor
    def find_table(endpoint: str | None, values: dict[str, Any] | None) -> None:
        if values and "link_kind" in values:
            if request.method == "POST":
                request.get_data()  # before the table is locked, so that a slow upload holds up nobody
            role: Role = "join" if values.pop("link_kind") == "t" else "watch"
            g.visit = Visit(app.extensions["tables"], role, values.pop("secret"))


def current_visit() -> Visit:
    visit: Visit = g.visit
    return visit


def tables() -> Tables:
    found: Tables = current_app.extensions["tables"]
    return found


def join_path(found: Found) -> str:
    return link_path("join", tables().links(found).join)


def page(template: str, **values: Any) -> str:
    return render_template(template, **{"visit": g.get("visit"), "problem": "", **values})
