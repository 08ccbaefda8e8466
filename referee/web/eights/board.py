"""The values that templates/eights/board.html shows."""

from referee.games.eights.play.round import Round
from referee.web.live.layout import Values


def board_values(round: Round, headline: str) -> Values:
    due, top = round.facing, round.top if round.pile else ""
    return {
        "suit": (round.suit,),
        "heading": (round.suit, round.suit_named, due > 0),
        "headline": headline,
        "facts": (bool(top), round.direction, round.stock if round.known else "?"),
        "top": (top, round.top_unseen, due),
    }
