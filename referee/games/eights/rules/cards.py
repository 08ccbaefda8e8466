"""Cards and decks.

A card is its code: rank then suit, as in "10C" or "skipR". A rank alone ("K", "joker") is a card
that has no suit, or whose suit was not said.
"""

import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

Card = str
Rank = str
Suit = str

# How ranks and suits are spelled in options and written logs. Their names for people are in `wording`.
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RANK_WORDS: dict[Rank, str] = {str(number): word for number, word in enumerate(_NUMBERS)} | {
    "A": "ace",
    "J": "jack",
    "Q": "queen",
    "K": "king",
    "joker": "joker",
    "skip": "skip",
    "reverse": "reverse",
    "draw2": "draw two",
    "wild": "wild",
    "wild4": "wild draw four",
    "shuffle": "wild shuffle hands",
    "blank": "wild customizable",
}
ALWAYS_WILD = ("shuffle", "blank")  # the extra cards in UNO's pack of 112
SUIT_WORDS: dict[Suit, str] = {
    "S": "spades",
    "H": "hearts",
    "D": "diamonds",
    "C": "clubs",
    "R": "red",
    "Y": "yellow",
    "G": "green",
    "B": "blue",
}
COLOURS = frozenset("RYGB")

RANK: dict[Card, Rank] = {rank + suit: rank for rank in RANK_WORDS for suit in ("", *SUIT_WORDS)}
SUIT: dict[Card, Suit] = {card: card.removeprefix(rank) for card, rank in RANK.items()}


@dataclass(frozen=True, eq=False)
class Deck:
    copies: Mapping[Card, int]  # in one pack
    ranks: Mapping[Rank, int]  # likewise
    suits: tuple[Suit, ...]

    @property
    def size(self) -> int:
        return sum(self.copies.values())

    @cached_property
    def has_one_of_each(self) -> bool:
        return self.size == len(self.copies)

    def select(self, wanted: Iterable[Card]) -> frozenset[Card]:
        """The deck's cards that are listed, by their own code or by rank."""
        wanted = set(wanted)
        return frozenset(card for card in self.copies if card in wanted or RANK[card] in wanted)


def _deck(copies: Mapping[Card, int]) -> Deck:
    ranks = Counter(RANK[card] for card in Counter(copies).elements())
    return Deck(copies, ranks, tuple(dict.fromkeys(SUIT[card] for card in copies if SUIT[card])))


def _decks() -> dict[str, Deck]:
    decks: dict[str, Deck] = {}
    for name, groups in tomllib.loads(files(__package__).joinpath("decks.toml").read_text("utf-8")).items():
        copies: dict[Card, int] = {}
        for group in groups:
            if "deck" in group:
                copies |= decks[group["deck"]].copies
            else:
                cards = (rank + suit for rank in group["ranks"] for suit in group["suits"])
                copies |= dict.fromkeys(cards, group.get("copies", 1))
        decks[name] = _deck(copies)
    return decks


DECKS = _decks()


@cache
def with_jokers(name: str, jokers: int) -> Deck:
    """A deck with so many jokers in each pack, in place of its own."""
    return _deck(+Counter({**DECKS[name].copies, "joker": jokers}))


# One lower-case word for a rank or a whole card: "queen", "q", "qs", "t", "10c", "7r".
_SHORT_RANKS = {rank.lower(): rank for rank in RANK_WORDS} | {"t": "10"}
CARD_FOR_WORD: dict[str, Card] = {
    short + suit.lower(): rank + suit for short, rank in _SHORT_RANKS.items() for suit in ("", *SUIT_WORDS)
} | {word: rank for rank, word in RANK_WORDS.items()}
