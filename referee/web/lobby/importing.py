"""Making a table from a written log, a history, a backup or the example."""

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from referee.core.errors import Nonsense
from referee.tables.transfer.report import import_report
from referee.web import guards
from referee.web.lobby.example import example_log, is_example
from referee.web.request.cookies import known_phone
from referee.web.request.submitting import request_key, submitted
from referee.web.request.visit import current_visit, long_work, page, tables

pages = Blueprint("importing", __name__)
pages.add_app_template_global(is_example)
writing = Blueprint("importing_writing", __name__)


@pages.post("/example")
def example() -> ResponseReturnValue:
    guards.current().spend(guards.NEW_TABLES, "new tables")
    return redirect(f"/t/{tables().create_from(example_log(), known_phone(), request_key())}", 303)


@pages.route("/import", methods=["GET", "POST"])
def import_() -> ResponseReturnValue:
    request.max_content_length = request.max_form_memory_size = guards.IMPORT_BYTES

    def store() -> str:
        guards.current().spend(guards.IMPORTS, "imports")
        _receive_upload()
        data, key = tables().long_work(_to_import)
        secret = tables().create_from(data, known_phone(), key)
        with tables().open(tables().find(secret, "join")) as table:
            # A script posts no form id, and expects the join link whatever the log held.
            has_notes = "form-id" in request.form and tables().long_work(lambda: import_report(table))
        return f"/t/{secret}/imported" if has_notes else f"/t/{secret}"

    if request.method == "GET":
        return page("lobby/import.html")
    return submitted(store, lambda problem: page("lobby/import.html", problem=problem))


def _receive_upload() -> None:
    """Only the loop can read from the connection. Werkzeug cuts short a body that gave no length."""
    if len(request.get_data()) >= guards.IMPORT_BYTES and request.content_length is None:
        raise RequestEntityTooLarge


def _to_import() -> tuple[bytes, str]:
    """The file or the typed text, with the request's key."""
    file, typed = request.files.get("file"), request.form.get("text", "")
    if file and typed.strip():
        raise Nonsense("web-file-and-text")
    data = file.read() if file else typed.encode()
    if not data or data.isspace():
        raise Nonsense("web-nothing-to-import")
    return data, request_key(data)


@writing.get("/imported")
@long_work
def imported() -> str:
    with current_visit().open() as table:
        return page("lobby/imported.html", notes=import_report(table))
