"""The home page, and the ways to a table that need no set-up."""

from collections.abc import Iterator
from contextlib import suppress
from importlib.resources import files
from itertools import islice
from typing import NamedTuple

from flask import Blueprint, Response, jsonify, redirect, request
from flask.typing import ResponseReturnValue

from referee.game.errors import Nonsense
from referee.tables import book
from referee.tables.errors import NotFound
from referee.web import guards as limits
from referee.web.guards import guards
from referee.web.match_form import MatchForm
from referee.web.rendering import htmx
from referee.web.visit import known_phone, page, phone, submitted, tables

pages = Blueprint("home", __name__)

LISTED = 12


class Known(NamedTuple):
    link: str
    summary: book.Summary


@pages.get("/")
def home(form: MatchForm | None = None, problem: str = "") -> str:
    known = list(islice(_known(), None if "all" in request.args else LISTED + 1))
    known_phone()
    more = len(known) > LISTED and "all" not in request.args
    return page(
        "home.html", form=form or MatchForm(), known=known[:-1] if more else known, more=more, problem=problem
    )


def _known() -> Iterator[Known]:
    for found in tables().all(phone()) if phone() else ():
        with suppress(NotFound):
            with tables().open(found) as table:
                latest = book.latest(table)
            yield Known(f"/t/{tables().links(found).join}", latest)


@pages.post("/")
def create() -> ResponseReturnValue:
    form = MatchForm(request.form)
    if htmx:
        return form.redrawn()

    def start() -> str:
        start = form.start()
        guards().spend(limits.NEW_TABLES, "new tables")
        return f"/t/{tables().create(start, known_phone())}"

    return submitted(start, lambda problem: home(form, problem))


@pages.route("/join", methods=["GET", "POST"])
def join() -> ResponseReturnValue:
    def by_code() -> str:
        guards().check(limits.WRONG_CODES, "wrong codes")
        if secret := tables().secret_for(request.form.get("code", "")):
            return f"/t/{secret}"
        guards().count(limits.WRONG_CODES)
        raise Nonsense(
            "No table has that code just now. Open Invite on a phone at the table to see its code."
        )

    if request.method == "GET":
        return page("join.html")
    return submitted(by_code, lambda problem: page("join.html", problem=problem))


@pages.post("/example")
def example() -> ResponseReturnValue:
    guards().spend(limits.NEW_TABLES, "new tables")
    log = files(__package__).joinpath("example.txt").read_bytes()
    return redirect(f"/t/{tables().create_from(log, known_phone())}", 303)


@pages.route("/import", methods=["GET", "POST"])
def import_() -> ResponseReturnValue:
    request.max_content_length = request.max_form_memory_size = limits.IMPORT_BYTES

    def store() -> str:
        guards().spend(limits.IMPORTS, "imports")
        file = request.files.get("file")
        data = file.read() if file else request.form.get("text", "").encode()
        if not data.strip():
            raise Nonsense("There was nothing to read. Choose a file, or type a log into the box.")
        return f"/t/{tables().create_from(data, known_phone())}"

    if request.method == "GET":
        return page("import.html")
    return submitted(store, lambda problem: page("import.html", problem=problem))


@pages.get("/health")
def health() -> Response:
    tables().store.ping()
    return jsonify(ok=True)
