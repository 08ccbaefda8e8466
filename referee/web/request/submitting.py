"""A form that has been submitted: what it asks for, and the answer to it."""

import secrets
from collections.abc import Callable
from hashlib import blake2b, sha256

from flask import redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import TooManyRequests

from referee.core.errors import Nonsense
from referee.tables.commands import Command, NewMatch, Request
from referee.tables.errors import Collision, StoreError, in_words
from referee.tables.stored import Author
from referee.tables.table import Table
from referee.tables.writing.submit import submit
from referee.web.errors import status_of
from referee.web.request.cookies import known_phone, me, phone
from referee.web.request.fields import needed, number


def new_form_id() -> str:
    """For a form that makes a table, so that it makes only one if it is sent twice."""
    known_phone()  # both taps must carry the same cookie, so it is set now
    return secrets.token_hex(12)


def request_key(upload: bytes = b"") -> str:
    """For `Tables.create`: the same for a form sent twice, and different once anything in it is changed."""
    if not request.form.get("form-id"):
        return ""
    sent = ascii((request.path, sorted(request.form.lists())))
    return blake2b(sent.encode() + sha256(upload).digest()).hexdigest()  # SHA-256 is quicker on 32 MB


def author() -> Author:
    return Author(phone(), me() or None)


def send(table: Table, command: Command, match: int | None = None) -> None:
    """Submit a form's command. A refusal is raised. So is a question: sending the form again says yes.

    Back can bring an old form back with new contents, so a form has no id of its own. One that is sent twice
    is known by what it asks for, and by the last entry that its page had seen.
    """
    seen = number(request.form.get("seen"))
    reply = submit(table, author(), [Request(secrets.token_hex(12), command, match or needed("match"), seen)])
    if reply.refusal:
        raise reply.refusal.error
    if reply.question:
        code = "web-start-again" if isinstance(command, NewMatch) else "web-send-again"
        raise Collision(code, question=reply.question.text)


def submitted(write: Callable[[], str], again: Callable[[str], str]) -> ResponseReturnValue:
    """Go where `write` says, or show the form `again` with the reason and everything typed."""
    try:
        return redirect(write(), 303)
    except (Nonsense, Collision, StoreError) as refusal:
        return again(in_words(refusal)), status_of(refusal)
    except TooManyRequests as refusal:
        return again(refusal.description or ""), 429, refusal.get_headers()
