"""A practice table: what the app does by itself, and what it advises."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

from msgspec.structs import replace

from referee.game.cards import RANK, Card
from referee.game.entries import Strength
from referee.game.errors import Nonsense
from referee.game.match import Match
from referee.game.moves import Challenge, Deal, Draw, Move, Play, Player, RoundMove, Show
from referee.game.round import Round
from referee.game.round_log import RoundLog
from referee.game.setup import check_room, new_start
from referee.practice.dealer import Dealer
from referee.practice.hints import advice
from referee.practice.opponents import choose
from referee.practice.seat import Memory, Seat


class Table:
    """One round's real cards, and what its players have seen."""

    def __init__(self, seed: str, number: int) -> None:
        self.dealer, self.memory = Dealer(seed, number), Memory()

    def follow(self, move: Move, before: Round, after: Round) -> None:
        self.dealer.follow(move, before, after)
        self.memory.follow(move, before, after)

    def seat(self, round: Round) -> Seat:
        """What the player in turn knows."""
        hand = tuple(sorted(self.dealer.hands[round.turn]))
        plays = list(self._plays(round))
        if len(plays) > 1:
            plays = self.dealer.shuffled(plays, "choose")
        return Seat(round, self.memory, hand, plays, must_draw=not plays and self.dealer.may_draw(round))

    def app_move(self, round: Round, opponents: Mapping[Player, Strength]) -> RoundMove | None:
        if round.phase not in ("playing", "counting") or not round.known:
            return None
        if round.owed and round.drawable:
            return Draw(next(iter(round.owed)))
        if round.phase == "counting":
            player = round.uncounted[0]
            return Show(player, tuple(sorted(self.dealer.hands[player])))
        if round.turn not in opponents:
            return None
        move = choose(opponents[round.turn], self.seat(round))
        return self.dealer.challenge(round) if isinstance(move, Challenge) else move

    def _plays(self, round: Round) -> Iterator[Play]:
        """Each playable card alone and, where a rank may go together, with the rest in each useful order."""
        player, options = round.turn, round.rules.options
        hand = self.dealer.hands[player]
        for first in sorted(self.dealer.playable(round)):
            runs: list[tuple[Card, ...]] = [(first,)]
            if options.same_rank:
                others = sorted(card for card in hand if RANK[card] == RANK[first])
                others.remove(first)
                runs += [(first, *others[n:], *others[:n]) for n in range(len(others))]
            for cards in dict.fromkeys(runs):
                called = len(hand) - len(cards) == 1 and options.last_card > 0
                suits = round.rules.deck.suits if cards[-1] in round.wilds(player) else ("",)
                plays = [Play(player, cards, suit, called) for suit in suits]
                if len(cards) == 1 or self.dealer.allows(round, plays[0]):
                    yield from plays


def table_for(seed: str, log: RoundLog) -> Table:
    table = Table(seed, log.number)
    for accepted in log.accepted():
        table.follow(*accepted)
    return table


def coming_number(match: Match) -> int:
    return len(match.rounds) + (match.round.phase == "scored")


def deal(match: Match, seed: str) -> Deal:
    return Dealer(seed, coming_number(match)).deal(match.coming_round)


def app_move(match: Match, seed: str) -> Move | None:
    """The one thing that the app does next by itself. It never deals."""
    if match.standing.winners:
        return None
    return table_for(seed, match.rounds[-1]).app_move(match.round, match.start.opponents)


def hint(match: Match, seed: str, player: Player) -> tuple[Move, str]:
    """What the hard opponent would do in this seat, and why."""
    round = match.round
    if match.standing.winners or round.phase != "playing" or not round.known or round.turn != player:
        raise Nonsense("Ask for a hint when it is your turn.")
    table = table_for(seed, match.rounds[-1])
    seat = table.seat(round)
    move = choose("hard", seat)  # a challenge stays an accusation: its outcome would give the hand away
    return move, advice(seat, move, match.names)


def simulate(strengths: Sequence[Strength], variant: str, target: str, seed: int) -> Match:
    """A whole match between the app's players."""
    seated: Counter[str] = Counter()
    names = []
    for strength in strengths:
        if strength not in get_args(Strength):
            raise Nonsense(f"An opponent is easy, medium or hard, not “{strength[:40]}”.")
        seated[strength] += 1
        names.append(f"{strength.title()} {seated[strength]}")
    start = new_start(names, variant, target=target)
    opponents = dict(zip(start.seats, strengths, strict=True))
    match = Match(replace(start, refereed=True, practice=True, opponents=opponents))
    while not match.standing.winners:
        move: Move | None = deal(match, str(seed))
        table = Table(str(seed), coming_number(match))
        while move is not None:
            check_room(match)
            before = match.coming_round
            match.record(match.size + 1, match.said(move))
            table.follow(move, before, match.round)
            move = table.app_move(match.round, opponents)
    return match
