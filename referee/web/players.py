"""Who is at the table, where they sit, and how far the match goes."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from referee.game.entries import Rename
from referee.game.errors import Nonsense
from referee.game.limits import checked_name
from referee.game.match import Match
from referee.game.moves import EndMatch, Join, Leave, Move, Reseat
from referee.game.setup import number_for
from referee.tables import book, desk, practice
from referee.tables.table import Table
from referee.web.visit import asked, here, needed, number, page, submitted

writing = Blueprint("players", __name__)


@writing.route("/players", methods=["GET", "POST"])
def players() -> ResponseReturnValue:
    visit = here()
    with visit.open() as table:
        practice.refuse_changes(table)
        what = request.form.get("do", "")

        def shown(problem: str = "") -> str:
            return page("players.html", table=table, match=table.current.match, problem=problem)

        def change() -> str:
            if what == "target":
                desk.play_to(table, asked(), request.form.get("target", ""))
            else:
                desk.tell(table, asked(), lambda match: _change(table, match, what))
            return visit.base if what in ("target", "end") else f"{visit.base}/players"

        return shown() if request.method == "GET" else submitted(change, shown)


def _change(table: Table, match: Match, what: str) -> Move | Rename:
    form, seats = request.form, match.standing.seats
    match what:
        case "join":
            name = checked_name(form.get("name", ""), [match.names[player] for player in seats])
            player = number_for(name, book.everyone(table))
            return Join(player, match.names.get(player, name), number(form.get("after")))
        case "leave":
            return Leave(needed("player"))
        case "rename":
            return Rename(needed("player"), checked_name(form.get("name", "")))
        case "up" if needed("player") in seats:
            order, seat = list(seats), seats.index(needed("player"))
            order[seat - 1], order[seat] = order[seat], order[seat - 1]
            return Reseat(tuple(order))
        case "end":
            return EndMatch()
    raise Nonsense("The table has changed since this page was shown. Have another look.")
