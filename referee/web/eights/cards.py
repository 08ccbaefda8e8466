"""What the templates of Crazy Eights can use: cards, their names, and the game's moves."""

from flask import Flask

from referee.games.eights import moves
from referee.games.eights.rules.cards import RANK, SUIT, Card, Deck
from referee.web.eights.board import board_values
from referee.web.eights.keys import GAP, CardKeys, Spot, spots
from referee.web.rendering import cached_macro
from referee.wording.eights.cards import as_label, card_name, rank_face, rank_name, suit_name, suit_word
from referee.wording.eights.our_rules import anchor_for
from referee.wording.eights.pages import call_label
from referee.wording.language import cached_by_language

_CACHED_MACROS = {
    "eights/cards.html": ("pip", "card", "card_key", "no_key"),
    "eights/board_parts.html": ("suit_in_play", "suit_heading", "board_facts", "top_card"),
    "eights/live/turn_keys.html": ("turn_keys", "call_key", "call_row"),
}


def install(app: Flask) -> None:
    env = app.jinja_env
    env.filters["as_label"] = as_label
    env.globals.update(
        eights=moves,
        RANK=RANK,
        SUIT=SUIT,
        anchor_for=anchor_for,
        board_values=board_values,
        call_label=call_label,
        card_name=card_name,
        rank_face=rank_face,
        rank_name=rank_name,
        suit_name=suit_name,
        suit_word=suit_word,
    )
    # In one language each of these looks the same every time, and a page shows dozens.
    cached = {
        name: cached_macro(env, template, name)
        for template, names in _CACHED_MACROS.items()
        for name in names
    }
    card_key, no_key = cached["card_key"], cached["no_key"]

    @cached_by_language
    def keys_by_spot(deck: Deck, asks_suit: frozenset[Card]) -> dict[Spot, str]:
        fitting = {(card, True): card_key(card, card in asks_suit) for card in deck.copies}
        return {GAP: no_key(""), **fitting, **{(card, False): no_key(RANK[card]) for card in deck.copies}}

    def spot_keys(keys: CardKeys) -> str:
        return "".join(map(keys_by_spot(keys.deck, keys.asks_suit).__getitem__, spots(keys)))

    env.globals.update(cached, spot_keys=spot_keys)
