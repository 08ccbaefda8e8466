"""Crazy Eights and its relatives, as the shared pages ask for them."""

from collections.abc import Sequence

from flask import Flask

from referee.core.game import Game
from referee.core.match import Match
from referee.core.moves import Move, Player
from referee.core.round_log import RoundLog, Step
from referee.core.standing import Standing
from referee.games.eights.analysis import hindsight, recall
from referee.games.eights.moves import Collect, Draw, GoOut, Play, Show
from referee.games.eights.play.round import Round
from referee.games.eights.rules.rulebook import Rules
from referee.games.eights.rules.variants import DEFAULT, use_folder, variants
from referee.tables.folders import data_folder
from referee.tables.table import Table
from referee.web.eights import cards, practice, practice_setup, rules
from referee.web.eights.live_view import EightsLiveView
from referee.web.eights.match_form import MatchForm
from referee.web.eights.pads import Pads, pads_version, uncounted
from referee.web.eights.position import EightsPosition
from referee.web.game_pages import Finding, GamePages, Templates
from referee.web.lobby.start_form import VariantChoice
from referee.web.request.visit import EITHER_LINK, JOIN_LINK
from referee.wording.eights import pages as words
from referee.wording.eights.hindsight import explained
from referee.wording.eights.variants import variant_game, variant_sentence, variant_title
from referee.wording.game_words import Names


class EightsPages(GamePages):
    templates = Templates(
        board="eights/board.html",
        notices="eights/live/notices.html",
        tile_keys="eights/live/tile_keys.html",
        tile_prompt="eights/live/tile_prompt.html",
        round_result="eights/live/round_result.html",
        keys="eights/live/keys.html",
        play_keys="eights/live/play_keys.html",
        menu_keys="eights/live/menu_keys.html",
        menu_links="eights/live/menu_links.html",
        pads="eights/live/pads.html",
        replay_board="eights/replay_board.html",
        verdict="eights/verdict.html",
    )
    scripts = ("eights/counting.js", "eights/pads.js", "eights/asking.js", "eights/playing_on.js")
    styles = ("cards.css", "eights/pads.css")
    live_view = EightsLiveView
    position = EightsPosition
    start_form = MatchForm

    def install(self, app: Flask) -> None:
        for problem in use_folder(data_folder() / "variants"):
            app.logger.warning(problem)
        cards.install(app)
        app.register_blueprint(practice_setup.pages)
        app.register_blueprint(rules.reading, url_prefix=EITHER_LINK)
        for module in (practice, practice_setup, rules):
            app.register_blueprint(module.writing, url_prefix=JOIN_LINK)

    def variants(self, game: Game) -> list[VariantChoice]:
        own_game = variants()[DEFAULT].game
        return [
            VariantChoice(
                it.name,
                variant_title(it),
                variant_sentence(it),
                variant_game(it) if it.game == own_game else words.relatives(),
            )
            for it in sorted(variants().values(), key=lambda it: it.game != own_game)
        ]

    def rules_page(self, table: Table, match: Match, standing: Standing) -> str:
        return rules.rules_page(table, match, standing)

    def pads(self, match: Match) -> Pads:
        return Pads(match)

    def pads_version(self, match: Match) -> str:
        return pads_version(match)

    def turn(self, standing: Standing, round: Round) -> Player | None:
        return round.turn if round.phase == "playing" and not standing.winners else None

    def player_status(self, standing: Standing, round: Round, player: Player) -> tuple[str, str]:
        if player in round.out and round.under_way:
            # Alone on a team's tile, it would seem to be said of both partners.
            return "", "" if round.teams and round.phase == "unlogged" else words.went_out()
        if turn := self.turn(standing, round):
            return "turn" if player == turn else "", words.hand_size(round.hands.get(player))
        if round.phase == "counting" and player == round.winner:
            return "won", words.went_out()
        if round.phase == "counting" and player in round.shown:
            return "", words.holds(round.shown[player].points)
        return "", ""

    def earns_later_penalty(self, move: Move) -> bool:
        """A play that lacks its last-card call comes to light at the next move."""
        return isinstance(move, Play)

    def words_need_replay(self, move: Move, rules: Rules) -> bool:
        if isinstance(move, Draw):
            return move.count is None
        return bool(rules.doubling) and isinstance(move, Play | GoOut | Show | Collect)

    def scoring_steps(self, log: RoundLog) -> list[Step]:
        return recall.scoring_steps(log)

    def uncounted(self, round: Round) -> Sequence[Player]:
        return uncounted(round)

    def round_note(self, round: Round) -> str:
        return words.doubled() if round.doubled else ""

    def findings(self, match: Match, names: Names) -> list[Finding]:
        findings = [finding for log in match.rounds for finding in hindsight.findings(log)]
        places = {step.id: place for place, step in enumerate(match.steps(), 1)} if findings else {}
        return [
            Finding(
                finding.round,
                explained(finding, names, lambda id: words.cited_move(places[id])),
                sorted((places[id], id) for id in finding.ids),
            )
            for finding in findings
        ]
