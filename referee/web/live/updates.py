"""The HTML that brings an open live page or big screen up to date."""

from functools import lru_cache
from itertools import compress, count
from operator import ne
from types import SimpleNamespace

import msgspec
from flask import current_app
from jinja2 import Environment, Template
from jinja2.runtime import Context
from markupsafe import Markup

from referee.core.moves import Player
from referee.tables.memo import Memo
from referee.tables.policy import policy_of
from referee.tables.table import Table
from referee.web.catalogue import pages_of
from referee.web.live.scores import statuses
from referee.web.live.view import LiveView
from referee.web.request.cookies import phone
from referee.web.request.visit import current_visit
from referee.wording.language import language, speaking

_encode = msgspec.json.Encoder(enc_hook=str).encode  # the hook is for Markup


class Update:
    """A view in the pieces that its template gave: fixed text, and each value by itself."""

    __slots__ = ("pieces", "seq")

    def __init__(self, seq: int, pieces: list[str]) -> None:
        self.seq, self.pieces = seq, pieces

    @property
    def html(self) -> str:
        """On one line, since a server-sent event's data ends at a line break."""
        return "".join(self.pieces).replace("\n", " ")


@lru_cache(maxsize=1)  # a table's pages ask for the same, one after another
def changes(earlier: Update | None, update: Update) -> msgspec.Raw:
    """As JSON: the seq, the number of pieces, and by their places those that differ from `earlier`."""
    old, new = earlier.pieces if earlier else [], update.pieces
    changed = {place: new[place] for place in compress(count(), map(ne, new, old))}
    changed.update(enumerate(new[len(old) :], len(old)))
    return msgspec.Raw(_encode((update.seq, len(new), changed)))


def live_view(table: Table, seat: Player | None = None) -> LiveView:
    pages = pages_of(table.current.match.game)
    return pages.live_view(pages, table, seat)


def page_parts(live: LiveView, base: str) -> dict[str, Markup]:
    """Each block of update.html, for a whole page."""
    template = current_app.jinja_env.get_template("live/update.html")
    context = _context(template, live, base)
    return {name: Markup("".join(block(context))) for name, block in template.blocks.items()}


class UpdateRenderer:
    """Renders the update for this request's visitor, once for all who see the same.

    A stream or socket calls it after the request has ended, so it keeps the link, the phone and the language.
    """

    __slots__ = ("_base", "_language", "_phone", "_template", "_writes")

    def __init__(self) -> None:
        visit = current_visit()
        self._base, self._writes, self._phone, self._language = visit.base, visit.writes, phone(), language()
        name = "live/update.html" if visit.writes else "live/screen_update.html"
        self._template = current_app.jinja_env.get_template(name)

    def __call__(self, table: Table) -> Update:
        seat = policy_of(table).seat_of(self._phone) if self._writes else None
        return _updates.get(
            table, lambda: table.usually_quick(self._render, table, seat), (self._base, seat, self._language)
        )

    def _render(self, table: Table, seat: Player | None) -> Update:
        with speaking(self._language):
            live = live_view(table, seat)
            if not self._writes:
                return Update(table.seq, [self._template.render(live=live, base=self._base)])
            context = _context(self._template, live, self._base)
            pieces: list[str] = []
            for block in self._template.blocks.values():
                pieces += block(context)
            return Update(table.seq, pieces)


def _context(template: Template, live: LiveView, base: str) -> Context:
    if (scene := live.scene.html.get(base)) is None:
        scene = live.scene.html[base] = _scene_html(template.environment, live, base)
    tiles = zip(scene.tiles, statuses(live.pages, live.standing, live.round), strict=True)
    return template.new_context(
        {
            "live": live,
            "base": base,
            "scene": scene,
            "tiles": tiles,
            "templates": live.pages.templates,
            "round": live.round,
            "headline": live.headline,
        }
    )


def _scene_html(env: Environment, live: LiveView, base: str) -> SimpleNamespace:
    """The markup that scene.html sets, as `str`: a template would copy Markup each time that it showed it."""
    found = vars(env.get_template("live/scene.html").make_module({"live": live, "base": base}))
    markup = {name: str(it) for name, it in found.items() if isinstance(it, Markup)}
    return SimpleNamespace(**markup, tiles=[tuple(map(str, tile)) for tile in found["tiles"]])


_updates: Memo[Update] = Memo()
