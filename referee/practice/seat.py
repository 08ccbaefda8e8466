"""What a person in one seat can know: their own cards, and what everyone saw."""

from collections import Counter
from typing import NamedTuple

from referee.game.cards import Card, Suit
from referee.game.moves import Draw, Move, Pass, Play, Player
from referee.game.round import Owes, Round


class Memory:
    """What the log says of each hand, if people draw and pass only when nothing fits."""

    def __init__(self) -> None:
        self.ruled_out: dict[Player, list[frozenset[Card]]] = {}  # for each card held, oldest first
        self.covered_suit: Suit = ""  # in play before the top card was laid

    def follow(self, move: Move, before: Round, after: Round) -> None:
        if isinstance(move, Play):
            self.covered_suit = before.suit
            for card in move.cards:
                self._played(move.player, card)
        elif isinstance(move, Draw | Pass) and _by_choice(before, move.player):
            fitting = before.fitting()
            self.ruled_out[move.player] = [cards | fitting for cards in self.ruled_out[move.player]]
        for player, count in after.hands.items():
            hand = self.ruled_out.setdefault(player, [])
            hand += [frozenset()] * (count - len(hand))

    def _played(self, player: Player, card: Card) -> None:
        hand = self.ruled_out[player]
        for position, cards in enumerate(hand):
            if card not in cards:
                del hand[position]
                return
        hand[:] = [frozenset()] * (len(hand) - 1)  # they had held it back, so their draws tell us nothing


class Seat(NamedTuple):
    """All that an opponent is given, in its own turn."""

    round: Round
    memory: Memory
    hand: tuple[Card, ...]
    plays: list[Play]  # the legal ones, in an order left to chance
    must_draw: bool  # there is no play, and a card may be drawn

    def unseen(self) -> Counter[Card]:
        """The cards that are in other hands or in the stock."""
        cards = Counter({card: n * self.round.packs for card, n in self.round.rules.deck.copies.items()})
        cards.subtract(self.round.pile + self.hand)
        return +cards

    def likely_hand(self, player: Player, unseen: Counter[Card]) -> dict[Card, float]:
        """How many of each card another player can be expected to hold."""
        likely = dict.fromkeys(unseen, 0.0)
        for ruled_out, held in Counter(self.memory.ruled_out[player]).items():
            possible = [card for card in unseen if card not in ruled_out] or list(unseen)
            share = held / sum(map(unseen.__getitem__, possible))
            for card in possible:
                likely[card] += share * unseen[card]
        return likely


def _by_choice(round: Round, player: Player) -> bool:
    return (
        round.phase == "playing"
        and round.turn == player
        and player not in round.owed
        and not isinstance(round.stage, Owes)
    )
