"""Starting a match of Crazy Eights, and checking the cards that its moves name."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from referee.core import limits
from referee.core.checks import checked_start, number_for
from referee.core.entries import Start
from referee.core.errors import Nonsense
from referee.core.moves import Move, Player
from referee.games.eights.moves import Collect, GoOut, Show, cards_in
from referee.games.eights.rules.cards import Card
from referee.games.eights.rules.options import EDITION, MOST_HANDICAP, Options, changed, differences
from referee.games.eights.rules.rulebook import Rules
from referee.games.eights.rules.variants import DEFAULT, variant_named, variant_or_default


def new_start(
    names: Sequence[str],
    variant: str = DEFAULT,
    house_rules: Mapping[str, str] = {},
    target: str = "",
    title: str = "",
    people: Mapping[Player, str] = {},
) -> Start:
    """`people` are those who have played at this table before: a known name keeps its number."""
    chosen = variant_named(variant)
    options = changed(chosen.options, house_rules)
    seated: dict[Player, str] = {}
    for name in limits.checked_names(names):
        seated[number_for(name, {**people, **seated})] = name
    usual = variant_named(DEFAULT).options
    start = Start(
        seated,
        tuple(seated),
        chosen.name,
        options,
        read_target(target, options) if target.strip() else chosen.default_target(options, len(seated)),
        limits.checked_title(title),
        drawing_agreed="draw-limit" in house_rules or chosen.options != usual,
    )
    return checked_start(start)


def with_handicaps(start: Start, extra_cards: Mapping[Player, str]) -> Start:
    """Deal these players so many cards more or fewer, as in “+2” or “-2”. A blank is none."""
    numbers = {
        player: limits.whole_number(
            text.strip().removeprefix("+") or "0", "eights-bad-handicap", -MOST_HANDICAP, MOST_HANDICAP
        )
        for player, text in extra_cards.items()
    }
    handicaps = tuple(sorted((player, extra) for player, extra in numbers.items() if extra))
    return checked_start(replace(start, options=replace(start.options, handicaps=handicaps)))


def up_to_date(start: Start) -> Start:
    """For a new match like a stored one: today's rulings, and the variant as corrected since.

    An option that the table had changed stays as they set it.
    """
    variant = variant_or_default(start.variant)
    then = variant.options_in(start.options.edition)
    own = differences(then, start.options)
    corrections = {name: it for name, it in differences(then, variant.options).items() if name not in own}
    return replace(start, options=changed(replace(start.options, edition=EDITION), corrections))


def read_target(text: str, options: Options) -> int:
    words = text.lower().split()
    if options.scoring == "levels":
        if words not in (["0"], ["level", "0"]):
            raise Nonsense("eights-target-by-levels", text=text[:40])
        return 0
    unit = ("round", "rounds") if options.scoring == "rounds" else ("point", "points")
    number = words[0] if len(words) == 2 and words[1] in unit else text
    whole, comma, thousands = number.strip().partition(",")
    if comma and whole and len(thousands) == 3:
        number = whole + thousands
    return limits.whole_number(number, "eights-bad-target", 1, limits.TARGET)


def check_card(rules: Rules, card: Card, rank_will_do: bool = False) -> None:
    if card in rules.deck.copies or (rank_will_do and card in rules.deck.ranks):
        return
    if card in rules.deck.ranks:
        raise Nonsense("eights-which-card", rules=rules, rank=card, example=card + rules.deck.suits[1])
    if rank_will_do and card.isdecimal():  # in a hand, it may be meant as a total
        raise Nonsense("written-number-for-card", text=card)
    raise Nonsense("eights-no-such-card", card=card)


@lru_cache(maxsize=2048)  # tables make the same few moves
def check_move(rules: Rules, move: Move) -> None:
    cards = cards_in(move)
    if len(cards) > limits.CARDS:
        raise Nonsense("eights-too-many-cards")
    for card in cards:
        check_card(rules, card, rank_will_do=type(move) in (Show, Collect, GoOut))
    if (suit := getattr(move, "suit", "")) and suit not in rules.deck.suits:
        raise Nonsense("eights-no-such-suit", rules=rules)
