"""What the templates of Crazy Eights can use: cards, their names, and the game's moves."""

from flask import Flask

from referee.games.eights import moves
from referee.games.eights.rules.cards import RANK, SUIT, Card, Deck, Suit
from referee.web.eights.keys import CardKeys, Spot, ranks_in
from referee.wording.eights.cards import as_label, card_name, rank_face, rank_name, suit_name, suit_word
from referee.wording.eights.our_rules import anchor_for
from referee.wording.eights.pages import call_label
from referee.wording.language import cached_by_language

_CACHED_MACROS = {
    "eights/cards.html": ("pip", "card", "card_key", "no_key"),
    "eights/board_parts.html": ("suit_heading", "board_facts"),
    "eights/live/turn_keys.html": ("turn_keys",),
}


def install(app: Flask) -> None:
    env = app.jinja_env
    env.filters["as_label"] = as_label
    env.globals.update(
        eights=moves,
        RANK=RANK,
        SUIT=SUIT,
        anchor_for=anchor_for,
        call_label=call_label,
        card_name=card_name,
        rank_face=rank_face,
        rank_name=rank_name,
        suit_name=suit_name,
        suit_word=suit_word,
    )
    # In one language each of these looks the same every time, and a page shows dozens.
    cached = {
        name: cached_by_language(getattr(env.get_template(template).module, name))
        for template, names in _CACHED_MACROS.items()
        for name in names
    }
    card_key, no_key = cached["card_key"], cached["no_key"]

    @cached_by_language
    def suit_keys(deck: Deck, suit: Suit, asks_suit: frozenset[Card]) -> list[tuple[Card, str, str]]:
        """Each card of the suit, with its key and with its empty spot."""
        return [
            (it, card_key(it, it in asks_suit), no_key(rank)) for it, rank in ranks_in(deck, suit).items()
        ]

    @cached_by_language
    def other_keys(spots: tuple[Spot, ...], asks_suit: frozenset[Card]) -> str:
        return "".join(card_key(card, card in asks_suit) if card else no_key(rank) for rank, card in spots)

    def spot_keys(keys: CardKeys) -> str:
        fitting, in_suit = keys.fitting, suit_keys(keys.deck, keys.suit, keys.asks_suit)
        row = "".join([key if card in fitting else empty for card, key, empty in in_suit])
        return row + other_keys(keys.other_spots, keys.asks_suit)

    env.globals.update(cached)
    # Jinja calls a filter several times faster than a function.
    env.filters.update(cached, spot_keys=spot_keys)
