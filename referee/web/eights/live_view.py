"""A table of Crazy Eights, as its live page shows it."""

from functools import cached_property
from itertools import islice
from typing import NamedTuple

from referee.core.moves import UNNAMED, Player
from referee.core.rulings import Ruling
from referee.games.eights.analysis import hindsight, recall
from referee.games.eights.analysis.repairs import LATEST_MOVES
from referee.games.eights.moves import Call, CatchUp, Deal, Draw, GoOut, Pass, Play
from referee.games.eights.play.judge import judge
from referee.games.eights.play.round import Round
from referee.games.eights.play.speakers import speaker
from referee.games.eights.rules.cards import Card
from referee.games.eights.rules.rulebook import Rules
from referee.web.eights import guide, practice
from referee.web.eights.asking import asks_now, may_ask
from referee.web.eights.board import board_values
from referee.web.eights.keys import ExtraKeys, HandKeys, card_keys, extra_keys, hand_keys, may_have_extra_keys
from referee.web.live.layout import Values
from referee.web.live.view import LiveView
from referee.web.player_marks import short_names
from referee.wording.eights import pages as words
from referee.wording.eights.cards import as_label, suit_name
from referee.wording.eights.learning import RuleOffer, rule_offer
from referee.wording.eights.moves import working

USUAL_PENALTY = 2


class Debt(NamedTuple):
    player: Player
    cards: int
    words: str
    missed_at: int | None  # the move before which they did not call


class HandLeft(NamedTuple):
    name: str
    cards: list[Card]
    working: str


class EightsLiveView(LiveView):
    round: Round
    rules: Rules

    @property
    def playing(self) -> bool:
        return self.phase == "playing"

    @property
    def shows_board(self) -> bool:
        return self.phase == "playing" or (self.phase == "unlogged" and bool(self.round.suit))

    @property
    def scores_as_tiles(self) -> bool:
        return self.phase in ("playing", "counting")

    @property
    def screen_shows_headline(self) -> bool:
        return self.phase in ("between", "counting")

    @property
    def target_in_rounds(self) -> bool:
        return not self.rules.counts_hands

    @property
    def pad(self) -> str:
        if self.app_deals or self.phase == "over":
            return "keys"
        if self.phase == "playing":
            return "keys" if self.round.suit or self.round.facing else "other"
        if self.phase == "counting":
            return "count"
        if self.turn_up_refused:
            return "deal"
        return self.deal_pad if self.phase == "between" and self.refereed_first else "scores"

    @property
    def turn_up_refused(self) -> bool:
        """Whether the dealer has to turn up another card."""
        last = self.log.steps[-1:]
        return self.phase == "between" and any(isinstance(it.move, Deal) and it.refused for it in last)

    @property
    def cards_to_deal(self) -> int:
        """By levels, each player is dealt their own level."""
        return 0 if self.rules.by_levels else self.rules.hand(len(self.standing.seats))

    def _may_have_notices(self) -> bool:
        if not self.playing or self.app_deals or self.round.owed or self.round.points:
            return True
        return bool([it for it in self.log.steps[-LATEST_MOVES:] if it.rulings or type(it.move) is CatchUp])

    @property
    def news(self) -> list[str]:
        """A level dropped is announced until play has gone round the table."""
        if not (self.rules.by_levels and self.round.points) or self.phase == "over":
            return []
        latest = list(self.log.positions())[-len(self.round.seats) :]
        return [
            words.level_dropped(self.names[player], after.level(player))
            for _, before, after, _ in latest
            for player, dropped in after.points.items()
            if dropped > before.points.get(player, 0)
        ]

    def call_key(self, caller: Player) -> tuple[Call, str, str]:
        """Its move, its label and the caller's name.

        The move is unnamed where that means the same, so that it follows any that turn out to come before it.
        """
        call = Call(UNNAMED if speaker(self.round, Call(UNNAMED)) == caller else caller)
        return call, words.call_label(self.rules), short_names(self.names)[caller]

    def headline_with_no_turn(self) -> str:
        if self.phase != "counting":
            return words.playing_for_scores()
        return words.round_ended(None if self.round.winner is None else self.names[self.round.winner])

    def spoken_board(self) -> list[str]:
        return [as_label(suit_name(self.round.suit))] if self.round.suit and self.shows_board else []

    def is_foul(self, ruling: Ruling) -> bool:
        """A missed call shows as a debt instead."""
        return super().is_foul(ruling) and ruling.code != "last-card-missed"

    def screen_notices(self) -> list[str]:
        return [*super().screen_notices(), *(debt.words for debt in self.debts())]

    @property
    def deal_pad(self) -> str:
        return "deal" if recall.drawing_agreed(self.match) else "ask"

    @property
    def refereed_first(self) -> bool:
        return recall.last_refereed(self.match)

    @property
    def to_draw(self) -> int:
        return self.round.due(self.round.turn)

    @property
    def may_draw_again(self) -> bool:
        """Whether a second tap on Draw would be the same player's next card."""
        round, may_end_turn = self.round, self.rules.options.after_draw == "turn-ends"
        if round.facing or self.to_draw > 1:
            return False
        return not may_end_turn or judge(round, Draw(round.turn))[0].turn == round.turn

    @property
    def by_hand(self) -> bool:
        """Whether the hands left are being counted one by one, and not as a heap."""
        return bool(self.round.shown) or any(isinstance(step.move, GoOut) for step in self.log.steps)

    @property
    def penalty(self) -> int:
        return self.rules.options.last_card or USUAL_PENALTY

    @property
    def out_of_step(self) -> bool:
        """Two refusals in a row more often mean a missed move than two fouls."""
        return self.phase == "playing" and [step.refused for step in self.log.steps[-2:]] == [True, True]

    def debts(self) -> list[Debt]:
        if self.phase not in ("playing", "counting"):
            return []
        return [self._debt(player, cards) for player, cards in self.round.owed.items()]

    def _debt(self, player: Player, cards: int) -> Debt:
        if missed := recall.missed_call(self.log, player):
            return Debt(player, self.round.due(player), self.narrator.ruling(missed[1]), missed[0])
        return Debt(player, self.round.due(player), words.owes_penalty(self.names[player], cards), None)

    def missed_calls(self) -> list[str]:
        """Where the app deals, it draws the penalty at once, so the reason stays until that player moves."""
        reasons, moved = [], set()
        for step in islice(reversed(self.log.steps), 3 * len(self.round.seats)):
            missed = (ruling for ruling in step.rulings if ruling.code == "last-card-missed")
            reasons += [self.narrator.ruling(ruling) for ruling in missed if ruling.player not in moved]
            if isinstance(step.move, Play | Pass):
                moved.add(step.move.player)
        return reasons

    def hands_left(self) -> list[HandLeft]:
        """Empty until the round is scored, so that no hand is given away."""
        round = self.round
        if round.phase != "scored":
            return []
        hands = {player: list(hand.cards) for player, hand in round.shown.items()}
        if self.app_deals:
            hands = practice.dealer(self.table).hands
        return [
            HandLeft(
                self.names[player],
                sorted(hand),
                working(round.rules, hand, 0, round.doubled) if round.shown else "",
            )
            for player, hand in hands.items()
            if hand
        ]

    @property
    def has_findings(self) -> bool:
        return self.round.phase == "scored" and any(hindsight.findings(self.log))

    @property
    def asks(self) -> dict[str, object] | None:
        return asks_now(self.round) if self.playing and may_ask(self.rules) else None

    def rule_offer(self) -> RuleOffer | None:
        """Once the round is scored, a change would hold only from the next."""
        return rule_offer(self.match) if self.round.under_way else None

    @property
    def may_have_keys(self) -> bool:
        round = self.round
        if self.app_deals or not self.playing or round.out or not (round.known and round.suit):
            return True
        return may_ask(self.rules) or may_have_extra_keys(self.rules)

    @property
    def extra_keys(self) -> ExtraKeys:
        return extra_keys(self.log)

    def game_values(self) -> Values:
        round = self.round
        values = board_values(round, self.headline)
        if self.playing and not self.app_deals:
            caller = round.caller
            values["call"] = self.call_key(caller) if caller and not self.may_have_keys else ()
            values["cards"] = (card_keys(round),)
            values["turn keys"] = self.to_draw, self.may_draw_again, round.may_pass
        return values

    @cached_property
    def hand(self) -> HandKeys:
        return hand_keys(practice.dealer(self.table), self.round, self.seat or 0)

    def tip(self) -> guide.Tip | None:
        return guide.tip(self.round, self.hand.playable if self.round.turn == self.seat else None)
