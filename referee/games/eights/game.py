"""Crazy Eights and its relatives, as the rest of Referee sees them."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from referee.core.entries import Start
from referee.core.errors import Nonsense
from referee.core.game import Game
from referee.core.match import Match
from referee.core.moves import UNNAMED, Move, Player, TableMove
from referee.core.practice import Practice
from referee.core.standing import Standing
from referee.core.terms import Teams, side_of
from referee.games.eights.analysis import recall
from referee.games.eights.analysis.comparing import EightsComparer
from referee.games.eights.analysis.figures import figures
from referee.games.eights.moves import MOVE_TYPES, Collect, Details, Draw, Opener, Show, cards_in
from referee.games.eights.play import leaving, speakers
from referee.games.eights.play.candidates import candidates
from referee.games.eights.play.judge import judge
from referee.games.eights.play.round import Round
from referee.games.eights.rules import setup
from referee.games.eights.rules.cards import RANK
from referee.games.eights.rules.options import Options, checked
from referee.games.eights.rules.rulebook import Rules, rules_for
from referee.games.eights.rules.variants import house_rules


class CrazyEights(Game[Round, Rules]):
    name = "eights"
    options_type = Options
    move_types = MOVE_TYPES
    comparer = EightsComparer()

    judge = staticmethod(judge)

    def rules(self, options: Options) -> Rules:
        return rules_for(options)

    def speaker(self, round: Round, move: Move) -> Player | None:
        """A card that several players may have laid is asked about."""
        return None if len(speakers.possible_players(round, move)) > 1 else speakers.speaker(round, move)

    def with_speaker(self, round: Round, move: Move) -> Move:
        """A stored move can no longer be asked about, so it goes to the likeliest player."""
        if getattr(move, "player", None) != UNNAMED:  # `is_unnamed` is slower
            return move
        return move.said_by(speakers.speaker(round, move) or round.dealer)

    def new_round(self, standing: Standing[Rules], dealer: Player) -> Round:
        rules, seats = standing.rules, standing.seats
        levels = {player: standing.score(player) for player in seats} if rules.by_levels else {}
        return Round(rules, seats, dealer, rules.packs(len(seats)), levels, teams=standing.teams)

    def candidates(self, round: Round) -> Iterable[Move]:
        return candidates(round)

    def summary(self, match: Match[Round, Rules]) -> Mapping[str, Mapping[Player, int]]:
        return figures(match)

    def opens_round(self, scored: Round, move: Move) -> bool:
        return isinstance(move, Opener) or (isinstance(move, Collect) and scored.rules.counts_hands)

    def details(self, before: Round, after: Round, move: Move) -> Details | None:
        if type(move) is Draw:
            return Details(drawn=move.count or before.due(move.player))
        if after.doubled and (
            not before.doubled or (isinstance(move, Show | Collect) and after is not before)
        ):
            return Details(doubled=True)
        return None

    def check_options(self, options: Options) -> None:
        checked(options)

    def check_target(self, rules: Rules, target: int) -> None:
        setup.read_target(str(target), rules.options)

    def check_teams(self, rules: Rules, seats: tuple[Player, ...], teams: Teams) -> None:
        if any(
            left in side_of(right, teams) for left, right in zip(seats, seats[1:] + seats[:1], strict=True)
        ):
            raise Nonsense("eights-partners-side-by-side")

    def check_move(self, rules: Rules, move: Move) -> None:
        setup.check_move(rules, move)

    def is_intact(self, move: Move) -> bool:
        return RANK.keys() >= set(cards_in(move))

    def cannot_seat(self, rules: Rules, players: int) -> Nonsense | None:
        return rules.cannot_seat(players)

    def cannot_change(self, standing: Standing[Rules], options: Options) -> Nonsense | None:
        rules, new = standing.rules, rules_for(options)
        if new.deck.copies != rules.deck.copies or (rules.by_levels and options.hand != rules.options.hand):
            return Nonsense("eights-deck-is-fixed")
        comparable = rules.counts_hands and new.counts_hands and not any(standing.totals.values())
        if options.scoring != rules.options.scoring and not comparable:
            return Nonsense("eights-scoring-is-fixed")
        return None

    def changed_rules(self, rules: Rules, options: Options) -> Rules:
        return rules_for(replace(options, edition=rules.options.edition, handicaps=rules.options.handicaps))

    def charges_missed_rounds(self, rules: Rules) -> bool:
        return rules.lowest_wins and not rules.first_edition

    def rearranged(self, round: Round, standing: Standing[Rules], move: TableMove) -> Round:
        return leaving.rearranged(round, standing, move)

    def house_rules(self, start: Start, options: Options) -> dict[str, str]:
        return house_rules(start.variant, options)

    def rematch(self, match: Match[Round, Rules], start: Start) -> Start:
        settled = replace(
            start, refereed=recall.last_refereed(match), drawing_agreed=recall.drawing_agreed(match)
        )
        return setup.up_to_date(settled)

    def practice(self) -> Practice:
        from referee.games.eights.practice.policy import EightsPractice  # few commands need it

        return EightsPractice()


EIGHTS = CrazyEights()
