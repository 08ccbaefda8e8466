"""What stays the same on a table's live page all through a round's play, and so is worked out once."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING

from referee.core.match import Match
from referee.tables.memo import Memo
from referee.tables.table import Table
from referee.web.live.layout import Layout
from referee.web.live.move_lines import RecentLines
from referee.web.rendering import isolated
from referee.wording.language import language
from referee.wording.narrator import Narrator

if TYPE_CHECKING:
    from referee.web.game_pages import GamePages


class Scene:
    def __init__(self, pages: "GamePages", match: Match) -> None:
        self.names = isolated(match.names)
        self.narrator = Narrator(match, self.names)
        self.recent_lines = RecentLines(self.narrator, pages.earns_later_penalty)
        self._layouts: dict[Hashable, tuple[object, Layout]] = {}

    def layout(self, viewer: Hashable, shape: object, make: Callable[[], Layout]) -> Layout:
        """The viewer's layout, made again if its shape has changed."""
        kept = self._layouts.get(viewer)
        if kept is None or kept[0] != shape:
            kept = self._layouts[viewer] = shape, make()
        return kept[1]


def scene_at(pages: "GamePages", table: Table) -> Scene:
    return _scenes.get(table, lambda: Scene(pages, table.current.match), language())


def _moment(table: Table) -> object:
    """All that a scene may depend on. None of it changes while cards are played and drawn."""
    match = table.current.match
    log = match.rounds[-1]
    round = log.round
    return (
        match,
        log,
        log.standing,
        round.phase,
        round.seats,
        round.dealer,
        round.points,
        *match.names.values(),
    )


_scenes: Memo[Scene] = Memo(_moment)
