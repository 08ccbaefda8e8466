"""The live page and the big screen, and what they fetch."""

from flask import Blueprint, Response, request

from referee.tables.policy import policy_of
from referee.tables.table import Table
from referee.web.catalogue import pages_of
from referee.web.compression import light_page
from referee.web.live.connection import stream
from referee.web.live.updates import UpdateRenderer, live_view, page_parts
from referee.web.lobby.picker import picker_for
from referee.web.request.cookies import known_phone
from referee.web.request.fields import number
from referee.web.request.visit import current_visit, page, usually_quick
from referee.web.scripts.events import script_events

reading = Blueprint("live", __name__)
writing = Blueprint("live_writing", __name__)


@reading.get("")
@usually_quick
def table_page() -> str | Response:
    visit = current_visit()
    with visit.open() as table:
        if not visit.writes:
            return page("live/screen.html", live=live_view(table), base=visit.base)
        policy_of(table).play_on()
        phone = known_phone()
        visit.tables.remember(visit.found, phone)
        picker = picker_for(table, phone)
        live = live_view(table, policy_of(table).seat_of(phone))
        html = page(
            "live/page.html",
            live=live,
            base=visit.base,
            parts=page_parts(live, visit.base),
            match=live.match,
            watch=visit.tables.links(visit.found).watch,
            pads=live.pages.pads(live.match),
            me=picker.me,
            picker=picker,
        )
    return light_page(html)


@writing.get("/pads")
def pads() -> str:
    with current_visit().open() as table:
        match = table.current.match
        pages = pages_of(match.game)
        return page(pages.templates.pads, pads=pages.pads(match)) if pages.templates.pads else ""


@reading.get("/stream")
def changes() -> Response:
    """A page asks with `view`, the last entry that it shows, and is sent HTML. A script is sent JSON."""
    if "view" not in request.args:
        return stream.response(script_events, stream.COMMENT_BEAT)
    update = UpdateRenderer()

    def page_event(table: Table, sent: int) -> bytes:
        return stream.event(table.seq, update.html(table).encode())

    return stream.response(page_event, stream.BEAT, number(request.args["view"]) or 0)
