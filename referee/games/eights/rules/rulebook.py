"""What a set of options means for each card: its effect, its value, and what it may go on."""

from functools import lru_cache
from typing import Literal, NamedTuple

from referee.core.errors import Nonsense
from referee.games.eights.rules.cards import ALWAYS_WILD, RANK, SUIT, Card, Suit
from referee.games.eights.rules.options import BY_LEVEL, FIELDS, Options, cards_of, deck_of, value_of

DRAW_CARDS = {"draw-two": 2, "draw-four": 4, "draw-five": 5}
CHALLENGED_DRAW = DRAW_CARDS["draw-four"]
WRONG_CHALLENGE = 2  # extra cards for a challenger who was wrong


class Effect(NamedTuple):
    skip: bool = False
    reverse: bool = False
    again: bool = False
    draw: int = 0
    cancel: int = 0  # cards taken off what is due
    hands: Literal["", "swap", "rotate", "shuffle"] = ""


# "lessen" is the `cancel` option, which takes one draw card's cost off what is due.
How = Literal["add", "pass", "cancel", "back", "lessen"]
HOWS: dict[str, How] = {
    "answer-add": "add",
    "answer-pass": "pass",
    "answer-cancel": "cancel",
    "answer-back": "back",
}


class Answer(NamedTuple):
    """How a card answers a draw card or a skip."""

    how: How
    need_not_fit: bool = False


class Rules:
    """Get one from `rules_for`, so that equal options share their tables."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.first_edition = options.edition == 1  # rulings that were corrected later stay as they were
        self.deck = deck_of(options)
        self._buried = cards_of(options, "opening-bury")
        self.effects = self._effects()
        self.moves_hands = any(effect.hands for effect in self.effects.values())
        self.listed_answers = self._listed_answers()
        self.answers = self._usual_answers() | self.listed_answers  # by the answer and the card it answers
        self.answerable_skips = frozenset(on for _, on in self.listed_answers if self.effects[on].skip)
        self.may_cut_in = options.jump_in or bool(self.answerable_skips)
        self.cannot_finish = cards_of(options, "cannot-finish")
        self.values = {rank: value_of(options, rank) for rank in self.deck.ranks}
        # The single cards that are worth something else than the rest of their rank.
        self.card_values = {card: n for card, n in options.values if card in self.deck.copies and SUIT[card]}
        self.by_places = options.scoring == "places"
        self.doubling = frozenset() if self.by_places else cards_of(options, "doubles")
        self.draw_limit = None if options.draw_limit == "none" else options.draw_limit
        self.reshuffles = options.empty_stock == "reshuffle"
        self.by_levels = options.scoring == "levels"
        self.counts_hands = options.scoring in ("winner-collects", "losers-pay")
        self.counts_points = self.counts_hands or self.by_places  # else rounds or levels
        self.lowest_wins = options.scoring == "losers-pay"
        self.wilds = lru_cache(maxsize=None)(self._wilds)
        self.fitting = lru_cache(maxsize=512)(self._fitting)

    def packs(self, players: int) -> int:
        if self.options.packs == "auto":
            return 2 if players >= self.options.second_pack else 1
        return self.options.packs

    def hand(self, players: int) -> int:
        if self.options.hand == "auto":
            return 7 if players == 2 else 5
        return self.options.hand

    def goal(self, target: int) -> int:
        """By levels, the match ends when every level is dropped."""
        return self.hand(2) if self.by_levels else target

    def value(self, card: Card) -> int:
        """A rank alone stands for an ordinary card of that rank."""
        return self.card_values.get(card, self.values[RANK[card]])

    def draws(self, card: Card) -> int:
        return self.effects[card].draw if card in self.effects else 0

    def doubles(self, card: Card | None) -> bool:
        """Whether going out on this card, or on any card of this rank, doubles the round."""
        return card is not None and bool(self.doubling) and self.deck.select([card]) <= self.doubling

    def is_special(self, card: Card, level: int) -> bool:
        return card in self.effects or card in self.wilds(level) or not SUIT[card]

    def may_not_finish(self, card: Card, level: int) -> bool:
        return card in self.cannot_finish or (
            not self.options.finish_on_special and self.is_special(card, level)
        )

    def is_buried(self, card: Card, level: int) -> bool:
        """Whether this card goes back into the stock when it is turned up."""
        return (
            (self.options.opening_wild == "bury" and card in self.wilds(level))
            or (self.options.opening_acts == "bury" and (card in self.effects or not SUIT[card]))
            or card in self._buried
        )

    def dealer_names(self, level: int) -> frozenset[Card]:
        """The cards for which the dealer must name a suit when one is turned up."""
        if self.options.opening_wild != "dealer-names":
            return frozenset()
        return frozenset(card for card in self.wilds(level) if not self.is_buried(card, level))

    def cannot_seat(self, players: int) -> Nonsense | None:
        """Why so many cannot be dealt in, if they cannot."""
        if players > self.options.most_players:
            return Nonsense("eights-too-many-players", most=self.options.most_players, players=players)
        hand, cards = self.hand(players), self.packs(players) * self.deck.size
        if players * hand + sum(max(0, extra) for _, extra in self.options.handicaps) >= cards:
            return Nonsense("eights-too-few-cards", players=players, hand=hand, cards=cards)
        return None

    def _wilds(self, level: int) -> frozenset[Card]:
        own_rank = "A" if level == 1 else str(level)
        listed = (own_rank if card == BY_LEVEL else card for card in self.options.wild)
        return self.deck.select([*listed, *ALWAYS_WILD])

    def _fitting(
        self, top: Card, suit: Suit, on_wild: bool, level: int, threat: Card = ""
    ) -> frozenset[Card]:
        """The cards that may go on `top`, and answer any `threat`. With no suit in play, any card follows."""
        wilds = self.wilds(level)
        rank = RANK[top] if self.options.match_wild_rank or not on_wild else None

        def fits(card: Card) -> bool:
            if threat and (card, threat) not in self.answers:
                return False
            if threat and self.answers[card, threat].need_not_fit:
                return True
            if card in wilds:
                return self.options.wild_on_wild or not on_wild
            return not suit or SUIT[card] in (suit, "") or RANK[card] == rank

        return frozenset(filter(fits, self.deck.copies))

    def _effects(self) -> dict[Card, Effect]:
        options, select = self.options, self.deck.select
        # A single card comes after its rank, so that its own count holds.
        listed = sorted(options.draw, key=lambda pair: bool(SUIT[pair[0]]))
        draws = {card: n for name, n in DRAW_CARDS.items() for card in cards_of(options, name)}
        draws |= {card: n for wanted, n in listed for card in select([wanted])}
        actions = {
            "skip": Effect(skip=True),
            "reverse": Effect(reverse=True),
            "play-again": Effect(again=True),
            "cancel": Effect(cancel=max(draws.values(), default=0)),
            "swap": Effect(hands="swap"),
            "rotate": Effect(hands="rotate"),
        }
        return (
            dict.fromkeys(select(["shuffle"]), Effect(hands="shuffle"))
            | {card: effect for name, effect in actions.items() for card in cards_of(options, name)}
            | {card: Effect(draw=n) for card, n in draws.items()}
        )

    def _usual_answers(self) -> dict[tuple[Card, Card], Answer]:
        """Those that `stacking`, `mixed-stacking` and `cancel` are short for."""
        options, answers = self.options, {}
        for on in filter(self.draws, self.effects):
            for card, effect in self.effects.items():
                if (
                    effect.draw
                    and options.stacking
                    and (options.mixed_stacking or effect.draw == self.draws(on))
                ):
                    answers[card, on] = Answer("add")
                elif effect.cancel == self.draws(on):
                    answers[card, on] = Answer("lessen")
        return answers

    def _listed_answers(self) -> dict[tuple[Card, Card], Answer]:
        threats = {card for card, effect in self.effects.items() if effect.draw or effect.skip}
        return {
            (card, on): Answer(how, rule.need_not_fit)
            for name, how in HOWS.items()
            for rule in getattr(self.options, FIELDS[name].name)
            for card in self.deck.select(rule.cards)
            for on in self.deck.select(rule.on) & threats
        }


@lru_cache(maxsize=64)
def rules_for(options: Options) -> Rules:
    return Rules(options)
