"""The taps made on the live page: JSON requests in, and a JSON reply with the table as it now stands."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response, request

from referee.core.errors import Nonsense
from referee.tables.commands import NewMatch, Refusal, Reply, Request, typed
from referee.tables.errors import in_words
from referee.tables.stored import Author
from referee.tables.table import Table
from referee.tables.writing.submit import submit
from referee.web.errors import status_of
from referee.web.live.updates import UpdateRenderer
from referee.web.request.submitting import author
from referee.web.request.visit import current_visit, usually_quick

writing = Blueprint("taps", __name__)

MOST_AT_ONCE = 200


class _Id(msgspec.Struct):
    id: str


_taps = msgspec.json.Decoder(Annotated[list[msgspec.Raw], msgspec.Meta(max_length=MOST_AT_ONCE)])
_request = msgspec.json.Decoder(Request)


@writing.post("/tap")
@usually_quick
def tap() -> Response:
    with current_visit().open() as table:
        reply = take_taps(table, author(), request.get_data())
        body = for_the_page(table, reply) | {"view": UpdateRenderer().html(table)}
    status = status_of(reply.refusal.error) if reply.refusal else 409 if reply.question else 200
    return Response(msgspec.json.encode(body), status, mimetype="application/json")


def take_taps(table: Table, author: Author, data: bytes) -> Reply:
    requests, unreadable = _read(table, data)
    reply = submit(table, author, requests)
    if not (reply.refusal or reply.question):
        reply.refusal = unreadable
    return reply


def for_the_page(table: Table, reply: Reply) -> dict[str, object]:
    refused = reply.refusal and {"id": reply.refusal.id, "why": in_words(reply.refusal.error)}
    return {"seq": table.seq, "done": reply.done, "question": reply.question, "refused": refused}


def _read(table: Table, data: bytes) -> tuple[list[Request], Refusal | None]:
    """The requests up to the first that cannot be read, so that it does not hold up those before it."""
    requests: list[Request] = []
    try:
        for tap in _taps.decode(data):
            try:
                asked = _request.decode(tap)
                if isinstance(asked.command, NewMatch):  # only the form can make a match's start
                    return requests, Refusal(asked.id, Nonsense("web-new-match-by-tap"))
                table.catch_up(asked.seen or 0)  # the page may have heard of it through another worker
                requests.append(typed(asked, table.stored_match(asked.match or table.number).match.game))
            except msgspec.ValidationError as error:
                why = Nonsense("web-bad-tap", detail=str(error))
                return requests, Refusal(msgspec.json.decode(tap, type=_Id).id, why)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Nonsense("web-page-out-of-date") from error
    return requests, None
