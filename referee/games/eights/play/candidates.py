"""The moves that the referee would accept now with no ruling against their player."""

from collections.abc import Iterator, Sequence

from referee.core.moves import Player
from referee.games.eights.moves import Call, Catch, Challenge, Deal, Draw, Pass, Play
from referee.games.eights.play import effects
from referee.games.eights.play.fouls import cannot_finish_on, ends_round, play_fault
from referee.games.eights.play.judge import judge
from referee.games.eights.play.optional.cutting_in import cut_in
from referee.games.eights.play.optional.swaps import swap_choices
from referee.games.eights.play.round import Round
from referee.games.eights.rules.cards import RANK, Card
from referee.games.eights.rules.options import Options
from referee.games.eights.rules.runs import runs_in

Candidate = Deal | Play | Draw | Pass | Call | Catch | Challenge


def candidates(round: Round, hand: Sequence[Card] | None = None) -> Iterator[Candidate]:
    """Every deal, play, draw, pass, call, catch and challenge that is in order.

    With the `hand` of the player in turn, the plays are only from those cards. With none, they are of any
    single card that could be held, and include the next player's where a pass may go unsaid, and
    those that may be played out of turn.
    A draw has no count, so it means what is due. Counting hands and catching up are not listed.
    """
    if round.phase == "waiting":
        yield from _deals(round)
        return
    yield from _accepted(round, *(Draw(player) for player in round.owed))
    if round.phase != "playing":
        return
    turns = list(_turns(round, hand))
    if hand is None and round.pass_may_go_unsaid and (after := effects.passed(round)).phase == "playing":
        turns += _turns(after, None)
    if hand is None and round.rules.may_cut_in:
        turns += (play for player in round.still_in for play in cut_ins(round, player))
    yield from dict.fromkeys(turns)
    if round.caller is not None:
        yield Call(round.caller)
    if round.silent is not None and round.rules.options.only_if_caught:
        yield from (Catch(player, round.silent) for player in round.seats if player != round.silent)
    if round.rules.options.challenge:
        yield from _accepted(round, Challenge(round.turn, True), Challenge(round.turn, False))


def plays(round: Round, hand: Sequence[Card] | None = None) -> Iterator[Play]:
    """The plays among the candidates, for the player in turn. Each has the suit and the call it needs."""
    player, rules, fitting = round.turn, round.rules, round.fitting()
    needs_call = bool(rules.options.last_card) and round.called_ahead != player
    for first in sorted(fitting if hand is None else fitting.intersection(hand)):
        for cards in _cards_together(rules.options, first, hand) if hand else [(first,)]:
            called = needs_call and round.hands.get(player) == len(cards) + 1
            names_suit = cards[-1] in round.wilds(player) and not ends_round(round, Play(player, cards))
            suits = rules.deck.suits if names_suit else ("",)
            choices = swap_choices(round, Play(player, cards)) if rules.moves_hands else []
            others: Sequence[Player | None] = choices if len(choices) > 1 else [None]
            if not play_fault(round, Play(player, cards, suits[0], swap_with=others[0])):
                yield from (
                    Play(player, cards, suit, called, swap_with=it) for suit in suits for it in others
                )


def cut_ins(round: Round, player: Player, hand: Sequence[Card] | None = None) -> Iterator[Play]:
    """The single cards that this player may lay out of turn: to answer a skip, or to jump in."""
    if round.phase == "playing" and round.rules.may_cut_in:
        for card in sorted(set(round.rules.deck.copies if hand is None else hand)):
            if taken := cut_in(round, player, card):
                yield from plays(taken, [card])


def cards_that_fit(round: Round) -> frozenset[Card]:
    """The cards to offer as keys: what the player in turn could lay once any penalty and call are settled."""
    fitting = round.fitting()
    if round.hands.get(round.turn) == 1:
        fitting = frozenset(card for card in fitting if not cannot_finish_on(round, card))
    if round.packs == 1 and round.rules.deck.has_one_of_each:
        return fitting.difference(round.discards)
    return fitting.difference([it for it in fitting.intersection(round.pile) if round.unseen(it) < 1])


def _cards_together(options: Options, first: Card, hand: Sequence[Card]) -> list[tuple[Card, ...]]:
    groups: list[tuple[Card, ...]] = _of_one_rank(first, hand) if options.same_rank else [(first,)]
    return (
        list(dict.fromkeys([*groups, *runs_in(hand, first, options.same_rank)])) if options.runs else groups
    )


def _of_one_rank(first: Card, hand: Sequence[Card]) -> list[tuple[Card, ...]]:
    """The card alone, and with all the others of its rank, each of them on top in turn."""
    others = sorted(card for card in hand if RANK[card] == RANK[first])
    others.remove(first)
    cuts = [others.index(card) for card in dict.fromkeys(others)]  # one for each card, however many copies
    return [(first,), *((first, *others[n:], *others[:n]) for n in cuts)]


def _turns(round: Round, hand: Sequence[Card] | None) -> Iterator[Candidate]:
    yield from plays(round, hand)
    if round.turn not in round.owed:  # else the draw is listed with the penalties
        yield from _accepted(round, Draw(round.turn))
    yield from _accepted(round, Pass(round.turn))


def _deals(round: Round) -> Iterator[Deal]:
    rules, level = round.rules, round.level(round.dealer)
    named = rules.dealer_names(level)
    for card in rules.deck.copies:
        if not rules.is_buried(card, level):
            yield from (Deal(round.dealer, card, it) for it in (rules.deck.suits if card in named else ("",)))


def _accepted(round: Round, *moves: Candidate) -> Iterator[Candidate]:
    return (move for move in moves if all(ruling.effect == "penalty" for ruling in judge(round, move)[1]))
