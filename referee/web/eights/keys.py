"""Which keys a page offers. The engine says what fits; the page's script only passes on what was tapped."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from referee.core.moves import UNNAMED, Player
from referee.core.round_log import RoundLog
from referee.games.eights.moves import Challenge, Play
from referee.games.eights.play.candidates import cards_that_fit, cut_ins
from referee.games.eights.play.fouls import ends_round, more_than_held
from referee.games.eights.play.judge import judge
from referee.games.eights.play.round import Owes, Round, Skipped
from referee.games.eights.practice.dealer import Dealer
from referee.games.eights.practice.table import view_in_turn
from referee.games.eights.rules.cards import RANK, SUIT, Card, Deck, Suit
from referee.games.eights.rules.rulebook import Rules
from referee.games.eights.rules.runs import is_one_rank, is_run
from referee.web.eights.asking import partners_to_ask
from referee.web.eights.pads import SUIT_BLANK, SWAP_BLANK
from referee.web.rendering import WHO

Spot = tuple[Card, bool]  # with whether it fits

COLUMNS = 7
GAP = ("", False)


class Several(NamedTuple):
    """A key for several cards in one play."""

    play: Play  # with a blank for whatever is still to be asked
    asks_suit: bool
    partners: list[Player]  # to choose from, for a swap


class CardKeys(NamedTuple):
    """All that the grid of cards depends on."""

    deck: Deck
    suit: Suit
    fitting: frozenset[Card]
    wilds: frozenset[Card]
    asks_suit: frozenset[Card]
    answers_a_draw: bool


class ExtraKeys(NamedTuple):
    may_challenge: bool
    another: list[Several]


class HandKeys(NamedTuple):
    cards: list[Card]
    playable: frozenset[Card]
    asks_suit: frozenset[Card]
    runs: list[Several]
    may_draw: bool
    may_pass: bool
    may_challenge: bool


def card_keys(round: Round) -> CardKeys:
    fitting, stage = cards_that_fit(round), round.stage
    if type(stage) is Skipped:
        fitting |= {play.cards[0] for play in cut_ins(round, stage.player)}
    wilds = round.wilds(round.turn)
    return CardKeys(round.rules.deck, round.suit, fitting, wilds, _asks_suit(round), type(stage) is Owes)


def spots(keys: CardKeys) -> list[Spot]:
    """The suit in play by rank, then the other cards. Each rank has its spot, whether or not a card fits."""
    deck, suit, fitting, wilds, _, answers_a_draw = keys
    if not suit:  # unless a draw is to be answered, any card follows: the page shows ranks and suits instead
        return [(card, True) for card in sorted(fitting, key=_place)] if answers_a_draw else []
    in_suit = _cards_in(deck, suit)
    others = _other_spots(deck, len(in_suit), fitting.difference(in_suit), wilds)
    return [*zip(in_suit, map(fitting.__contains__, in_suit), strict=True), *others]


@lru_cache
def _cards_in(deck: Deck, suit: Suit) -> list[Card]:
    return [rank + suit for rank in deck.ranks if rank not in deck.copies]


@lru_cache(maxsize=1024)
def _other_spots(deck: Deck, taken: int, cards: frozenset[Card], wilds: frozenset[Card]) -> list[Spot]:
    """After the `taken` spots, a row with the other suits to the left and wild cards to the right."""
    plain = [(card, True) for card in sorted(cards - wilds, key=_place)]
    wild = [(card, True) for card in sorted(cards & wilds, key=_place)]
    if len({RANK[card] for card, _ in plain}) == 1 and len(wild) < COLUMNS - 3:
        # Each suit has its own spot too, so that a tap a moment too late does not land on another card.
        rank = RANK[plain[0][0]]
        plain = [spot if (spot := (rank + it, True)) in plain else GAP for it in deck.suits]
    room = COLUMNS * (-(-taken // COLUMNS) + 1) - taken - len(plain) - len(wild)
    before = min(-taken % COLUMNS, room)
    return [*[GAP] * before, *plain, *[GAP] * (room - before), *wild]


def may_have_extra_keys(rules: Rules) -> bool:
    """Beside the last-card call."""
    options = rules.options
    return options.challenge or options.same_rank or options.runs or options.only_if_caught


def extra_keys(log: RoundLog) -> ExtraKeys:
    return ExtraKeys(_may_challenge(log.round), _another(log))


def hand_keys(dealer: Dealer, round: Round, player: Player) -> HandKeys:
    cards = sorted(dealer.hands.get(player, []), key=_place)
    if round.turn != player:
        plays = dealer.cut_ins(round, player)
        asks_suit = frozenset(play.cards[0] for play in plays if play.suit)
        return HandKeys(cards, frozenset(play.cards[0] for play in plays), asks_suit, [], False, False, False)
    playable = dealer.playable(round)
    runs = dict.fromkeys(play.cards for play in view_in_turn(dealer, round).plays if len(play.cards) > 1)
    several = [_several(round, Play(player, run), WHO) for run in sorted(runs)]
    may = dealer.may_draw(round), dealer.may_pass(round), _may_challenge(round)
    return HandKeys(cards, playable, _asks_suit(round) & playable, several, *may)


_PLACES = {card: (not SUIT[card], "SHCDRYGB".find(SUIT[card]), n) for n, card in enumerate(RANK)}
_place = _PLACES.__getitem__


def _asks_suit(round: Round) -> frozenset[Card]:
    """A final card needs no suit named."""
    is_final = round.hands.get(round.turn) == 1 and ends_round(round, Play(round.turn, (round.top,)))
    return frozenset() if is_final else round.wilds(round.turn)


def _may_challenge(round: Round) -> bool:
    return round.rules.options.challenge and not judge(round, Challenge(round.turn, True))[1]


def _another(log: RoundLog) -> list[Several]:
    """The last play, with each card that could have been laid on it in the same turn."""
    round, step = log.round, log.steps[-1]
    move, options = step.move, round.rules.options
    if not ((options.same_rank or options.runs) and isinstance(move, Play)) or step.refused:
        return []
    before, keys = log.before_last[1], []
    for card in sorted(round.rules.deck.copies, key=_place):
        cards = (*move.cards, card)
        of_a_rank = options.same_rank and is_one_rank(cards)
        in_a_run = options.runs and is_run(cards, options.same_rank) and not (before.facing and before.sure)
        if (
            (of_a_rank or in_a_run)
            and round.unseen(card) > 0
            and not more_than_held(before, replace(move, cards=cards))
        ):
            keys.append(_several(before, replace(move, cards=cards), step.as_told.speaker or UNNAMED))
    return keys


def _several(round: Round, play: Play, told_as: Player) -> Several:
    """A suit or a swap that the play has already is kept, if its top card still needs one."""
    needs_suit = play.cards[-1] in round.wilds(play.player) and not ends_round(round, play)
    partners = partners_to_ask(round, replace(play, swap_with=None))
    suit = (play.suit or SUIT_BLANK) if needs_suit else ""
    swap_with = (play.swap_with or SWAP_BLANK) if partners else None
    told = replace(play, player=told_as, suit=suit, swap_with=swap_with)
    return Several(told, suit == SUIT_BLANK, partners if swap_with == SWAP_BLANK else [])
