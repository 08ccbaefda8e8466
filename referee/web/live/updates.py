"""The HTML that brings an open live page or big screen up to date."""

from flask import current_app
from jinja2 import Environment
from markupsafe import Markup

from referee.core.moves import Player
from referee.tables.memo import Memo
from referee.tables.policy import policy_of
from referee.tables.table import Table
from referee.web.catalogue import pages_of
from referee.web.live.changing import changing_values
from referee.web.live.layout import Layout, now_from
from referee.web.live.view import LiveView
from referee.web.request.cookies import phone
from referee.web.request.visit import current_visit
from referee.wording.language import language, speaking

UPDATE = "live/update.html"


def live_view(table: Table, seat: Player | None = None) -> LiveView:
    pages = pages_of(table.current.match.game)
    return pages.live_view(pages, table, seat)


def page_parts(live: LiveView, base: str) -> dict[str, Markup]:
    """Each block of update.html, for a whole page."""
    template = current_app.jinja_env.get_template(UPDATE)
    now = now_from(changing_values(template.environment, live, base))
    context = template.new_context({"live": live, "base": base, "now": now})
    return {name: Markup("".join(block(context))) for name, block in template.blocks.items()}


class UpdateRenderer:
    """Renders the update for this request's visitor, once for all who see the same.

    A stream or socket calls it after the request has ended, so it keeps the link, the phone and the language.
    """

    __slots__ = ("_base", "_env", "_language", "_last", "_phone", "_writes")

    def __init__(self) -> None:
        visit = current_visit()
        self._base, self._writes, self._phone, self._language = visit.base, visit.writes, phone(), language()
        self._env: Environment = current_app.jinja_env
        self._last: Layout | None = None

    def html(self, table: Table) -> str:
        """On one line, since a server-sent event's data ends at a line break."""
        html = "".join(self.layout(table).pieces) if self._writes else self._screen(table)
        return html.replace("\n", " ")

    def layout(self, table: Table) -> Layout:
        """The live page's. It is filled again at the next move, so read it while holding the table."""
        if self._last and self._last.version == table.seq:  # another page has had it filled
            return self._last
        return table.usually_quick(self._filled, table)

    def _filled(self, table: Table) -> Layout:
        with speaking(self._language):
            live, base = live_view(table, policy_of(table).seat_of(self._phone)), self._base
            shape = live.shows_board, len(live.moves)  # all that update.html depends on, beside its scene
            layout = live.scene.layout(
                (base, live.seat), shape, lambda: Layout(self._env.get_template(UPDATE), live=live, base=base)
            )
            if layout.version != table.seq:
                layout.fill(table.seq, changing_values(self._env, live, base))
        self._last = None if live.app_deals else layout  # a seat, and so its hand, may pass to another phone
        return layout

    def _screen(self, table: Table) -> str:
        def render() -> str:
            with speaking(self._language):
                template = self._env.get_template("live/screen_update.html")
                return template.render(live=live_view(table), base=self._base)

        return _screens.get(table, lambda: table.usually_quick(render), (self._base, self._language))


_screens: Memo[str] = Memo()
