"""The two kinds of table: one with real cards, and a practice table where the app deals.

Everything that differs between them is asked of `policy_of(table)`.
"""

from contextlib import suppress

from referee.core.errors import Nonsense
from referee.core.moves import Move, NewTarget, Player
from referee.core.practice import Practice
from referee.tables.access import seats
from referee.tables.errors import Damaged, Forbidden
from referee.tables.memo import Memo
from referee.tables.stored import Author
from referee.tables.table import Overtaken, Table, now

SEED = "seed"  # a note beside the log, so that no export can hold it
PACE = 900  # ms between the app's turns: quick, but slow enough to follow
TIME_TO_CALL = 3_500  # ms for which nobody else's move may close a person's time to call
APP = Author("app")


class RealTable:
    """Any phone with the link may log and correct any move."""

    app_deals = False

    def seat_of(self, phone: str) -> Player | None:
        """The seat whose hand this phone may see."""
        return None

    def check_may_correct(self) -> None:
        """Raises Forbidden where moves, players and rules cannot be changed."""

    def check_may_start(self, phone: str) -> None:
        """Raises Forbidden unless this phone may start another match."""

    def play_on(self) -> float | None:
        """Make the app's next move if it is due. Gives the seconds until one is, or None if none is."""
        return None


class PracticeTable(RealTable):
    """The app holds the cards, and each phone moves only for its own seat."""

    app_deals = True

    def __init__(self, table: Table, practice: Practice, seed: str) -> None:
        self._table, self._match, self._practice = table, table.current.match, practice
        self.seed = seed

    def seat_of(self, phone: str) -> Player | None:
        return seats.seat_of(self._table, phone) if phone else None

    def check_may_correct(self) -> None:
        raise Forbidden("practice-cannot-change")

    def check_may_start(self, phone: str) -> None:
        self.own_seat(phone)

    def own_seat(self, phone: str) -> Player:
        player = self.seat_of(phone)
        if player is None:
            raise Forbidden("seat-not-held")
        seats.keep(self._table, player)
        return player

    def deal(self, phone: str) -> Move:
        self.own_seat(phone)
        return self._practice.deal(self._match, self.seed)

    def vetted(self, phone: str, move: Move) -> Move:
        """A person's move as it goes into the log. One that does not fit is explained, not played."""
        match, player = self._match, self.own_seat(phone)
        if isinstance(move, NewTarget) and match.standing.winners and not match.rules.by_levels:
            return move
        if move.speaker != player:
            raise Forbidden("seat-of-another", name=match.names[player])
        other = self._person_finishing_turn()
        if other and other != player and self._practice.is_a_turn(move) and self._left_of(TIME_TO_CALL):
            raise Nonsense("practice-wait-for-call", name=match.names[other])
        return self._practice.vetted(match, self.seed, move)

    def play_on(self) -> float | None:
        """Whoever has the table open drives this, so no timer has to outlive a request or a restart."""
        table = self._table
        move = _app_moves.get(table, self._app_move)
        if move is None:
            return None
        pause = TIME_TO_CALL if self._person_finishing_turn() else PACE * self._practice.is_a_turn(move)
        if left := self._left_of(pause):
            return left / 1000

        with suppress(Nonsense):  # the match is full
            with suppress(Overtaken):  # look again
                table.write(f"app/{table.stream}/{table.seq}", APP, table.number, self._match.said(move))
            return 0
        return None

    def _app_move(self) -> Move | None:
        make = self._practice.deal if self._match.size == 1 else self._practice.app_move
        return make(self._match, self.seed)

    def _person_finishing_turn(self) -> Player | None:
        player = self._practice.finishing_turn(self._match)
        return None if player in self._match.start.opponents else player

    def _left_of(self, pause: int) -> int:
        """The ms that are left of a pause that began with the last entry."""
        waited = now() - self._table.current.stamps[-1].at
        return pause - waited if abs(waited) < pause else 0  # the clock may have been put back


_REAL_TABLE = RealTable()
_secrets: Memo[str | None] = Memo()
_app_moves: Memo[Move | None] = Memo()


def policy_of(table: Table) -> RealTable:
    """An imported practice match is at a real table: its shuffle stayed behind."""
    try:
        match = table.current.match
    except Damaged:  # a new match is the way on from one that cannot be read
        return _REAL_TABLE
    secret = match.start.practice and _secrets.get(table, lambda: table.store.note(table.stream, SEED))
    practice = secret and match.game.practice()
    return PracticeTable(table, practice, f"{secret}/{table.number}") if practice else _REAL_TABLE


def practice_at(table: Table) -> PracticeTable:
    policy = policy_of(table)
    if not isinstance(policy, PracticeTable):
        raise Forbidden("not-practice")
    return policy
