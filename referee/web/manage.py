"""A table's links: inviting phones, replacing the links, and deleting the table."""

from urllib.parse import urlsplit

from flask import Blueprint, Response, current_app, redirect, request
from flask.typing import ResponseReturnValue
from flask_htmx import make_response

from referee.game.errors import Nonsense
from referee.tables.table import now
from referee.web.addresses import is_only_here, origins, qr_code
from referee.web.visit import here, number, page, phone, submitted

writing = Blueprint("manage", __name__)

WORRY_AFTER = 20_000  # ms with no phone joining


def _origins() -> list[str]:
    return origins(request.host_url, current_app.config["PUBLIC_URL"])


def _chosen(choices: list[str]) -> int:
    return min(number(request.args.get("address")) or 0, len(choices) - 1)


@writing.get("/invite")
def invite() -> str:
    visit, choices = here(), _origins()
    return page(
        "invite.html",
        origins=choices,
        chosen=_chosen(choices),
        code=visit.tables.code(visit.found),
        watch=visit.tables.links(visit.found).watch,
        since=now(),
        shut=current_app.config["ONLY_HERE"] and is_only_here(urlsplit(request.host_url).hostname or ""),
    )


@writing.get("/qr.svg")
def qr() -> Response:
    choices = _origins()
    image = qr_code(choices[_chosen(choices)] + here().base).make_image()
    return Response(image.to_string(), mimetype="image/svg+xml")


@writing.get("/joined")
def joined() -> ResponseReturnValue:
    """The invitation asks until a phone has joined, so as to offer help if none does."""
    visit, since = here(), request.args.get("since", 0, type=int)
    if visit.tables.last_joined(visit.found) >= since:
        return page("parts/joined.html")
    response: Response = make_response("", 204, trigger="worry" if now() - since > WORRY_AFTER else None)
    return response


@writing.get("/manage")
def manage(problem: str = "") -> str:
    visit = here()
    return page("manage.html", owner=visit.tables.is_owner(visit.found, phone()), problem=problem)


@writing.post("/links")
def replace_links() -> ResponseReturnValue:
    visit = here()
    return redirect(f"/t/{visit.tables.replace_links(visit.found, phone())}/invite", 303)


@writing.post("/delete")
def delete() -> ResponseReturnValue:
    visit = here()

    def confirmed() -> str:
        if request.form.get("confirm", "").strip().casefold() != "delete":
            raise Nonsense("Nothing was deleted. Type the word “delete” to confirm.")
        visit.tables.delete(visit.found, phone())
        return "/"

    return submitted(confirmed, manage)
