"""What the shared pages ask of a game. Every default works, so a game overrides only what it shows better."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from flask import Flask

from referee.core.game import Game
from referee.core.match import Match
from referee.core.moves import Move, Player, TableMove
from referee.core.round_log import RoundLog, Step
from referee.core.standing import Standing
from referee.tables.table import Table
from referee.web.live.view import LiveView
from referee.web.lobby.start_form import StartForm, VariantChoice
from referee.web.records.position import Position
from referee.web.request.visit import page
from referee.wording import pages as words
from referee.wording.game_words import Names
from referee.wording.narrator import WORDS


class Templates(NamedTuple):
    """The game's parts of the shared pages. An empty name leaves that part out."""

    # These are given `live`, the game's LiveView, and `base`, the table's path.
    # The first four are rendered once for a round's play. What changes in it must come from `now`: see
    # `LiveView.game_values` and live/layout.py.
    board: str = "live/default/board.html"  # see `LiveView.shows_board`
    # It has a macro `tile_keys(live, players)`, for a side's tile. A key of class "whole" fills the tile.
    tile_keys: str = ""
    tile_prompt: str = ""  # under the tiles: what tapping one does
    play_keys: str = ""  # under `keys`, while a round is played
    # These three are rendered for each move, and are given `round` too.
    notices: str = "live/default/notices.html"
    round_result: str = ""  # below the scores, once a round is scored
    keys: str = "live/default/keys.html"
    menu_keys: str = ""
    menu_links: str = ""
    # The keys that stay the same from move to move. It is given `pads`, and its root has the id "pads".
    pads: str = ""
    # These are given `position`, the game's Position.
    replay_board: str = ""
    verdict: str = "records/verdict.html"


class Finding(NamedTuple):
    """Something that the log proves in hindsight."""

    round: int
    words: str
    moves: list[tuple[int, int]]  # each move's place in the match, and its id


class GamePages:
    templates = Templates()
    scripts: tuple[str, ...] = ()  # static files that the live page loads after keys.js
    styles: tuple[str, ...] = ()
    live_view: type[LiveView] = LiveView
    position: type[Position] = Position
    start_form: type[StartForm] = StartForm

    def install(self, app: Flask) -> None:
        """Add the game's own routes, and whatever its templates use."""

    def variants(self, game: Game) -> list[VariantChoice]:
        """What the start form offers. By default that is the game itself, if its options have defaults."""
        try:
            game.options_type()
        except TypeError:
            return []
        return [VariantChoice(game.name, WORDS[game.name].title(game.name), "", words.other_games())]

    def rules_page(self, table: Table, match: Match, standing: Standing) -> str:
        """“Our rules”, as they were at this standing."""
        game_words = WORDS[match.game.name]
        title, goal = game_words.title(match.start.variant), game_words.goal(standing.rules, standing.target)
        return page("records/rules.html", title=title, goal=goal)

    def pads(self, match: Match) -> Any:
        """What the pads' template shows."""
        return None

    def pads_version(self, match: Match) -> str:
        """When it changes, a page fetches the pads again. It is asked once a scene: see live/scene.py."""
        return ""

    def turn(self, standing: Standing, round: Any) -> Player | None:
        """Who is to move, if only one player may."""
        if standing.winners or not round.under_way:
            return None
        game = standing.game
        speakers = {game.with_speaker(round, move).speaker for move in game.candidates(round)} - {None}
        return speakers.pop() if len(speakers) == 1 else None

    def player_status(self, standing: Standing, round: Any, player: Player) -> tuple[str, str]:
        """For a player in the round: a CSS class ("turn", "won" or ""), and a few words under their name."""
        return "turn" if player == self.turn(standing, round) else "", ""

    def earns_later_penalty(self, move: Move) -> bool:
        """Whether a penalty that its player is given at a later move is for this one."""
        return False

    def words_need_replay(self, move: Move, rules: Any) -> bool:
        """Whether a move's words depend on the round that it was made in. False makes History quicker."""
        return True

    def scoring_steps(self, log: RoundLog) -> list[Step]:
        """The moves that made a round's row on the score sheet."""
        return [step for step in log.steps if not isinstance(step.move, TableMove)]

    def uncounted(self, round: Any) -> Sequence[Player]:
        """Whose score a round that is over still waits for."""
        return ()

    def round_note(self, round: Any) -> str:
        """A word under a round's number on the score sheet."""
        return ""

    def findings(self, match: Match, names: Names) -> list[Finding]:
        return []
