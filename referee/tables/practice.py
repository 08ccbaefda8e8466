"""A table where the app deals: its secret shuffle, who holds which seat, and the app's own moves."""

from contextlib import suppress

from msgspec.structs import replace

from events.errors import Conflict
from referee.game.entries import Entry
from referee.game.errors import Nonsense
from referee.game.moves import Challenge, Deal, Move, NewTarget, Player, Turn, speaker
from referee.practice import table as app
from referee.practice.dealer import Dealer, dealer_for
from referee.tables.errors import Collision, Damaged, Forbidden
from referee.tables.stored import Teller
from referee.tables.table import Table, Told, now

SEED = "seed"  # a note beside the log, so that no export can hold it
PACE = 900  # ms between the app's turns: quick, but slow enough to follow
TIME_TO_CALL = 3_500  # before the app's move closes a person's time to call
APP = Teller("app")


def seed_of(table: Table) -> str | None:
    """None at a real table, and for an imported practice match, whose shuffle stayed behind."""
    if not table.current.match.start.practice:
        return None
    secret = table.shared(SEED, lambda: table.store.note(table.stream, SEED))
    return secret and f"{secret}/{table.number}"


def dealer(table: Table) -> Dealer:
    return table.shared("dealer", lambda: dealer_for(_seed(table), table.current.match.rounds[-1]))


def holders(table: Table) -> dict[Player, str]:
    """The phone in each claimed seat."""
    roles = (role.split(" ") for role in table.store.keys(table.stream))
    return {int(role[1]): role[2] for role in roles if role[0] == "seat"}


def seat_of(table: Table, phone: str) -> Player | None:
    return next((player for player, holder in holders(table).items() if holder == phone), None)


def free_seats(table: Table) -> list[Player]:
    start, held = table.current.match.start, holders(table)
    return [player for player in start.seats if player not in start.opponents and player not in held]


def claim(table: Table, phone: str, player: Player) -> None:
    if not phone or not seed_of(table) or seat_of(table, phone) not in (None, player):
        raise Forbidden("A phone holds one seat, at a table where the app deals.")
    if player in free_seats(table):
        # One token for the seat, whoever asks: the database lets only the first claim have it.
        with suppress(Conflict):
            table.store.set_keys(table.stream, {f"seat {player} {phone}": f"seat/{table.stream}/{player}"})
    if seat_of(table, phone) != player:
        raise Collision("That seat is taken.")


def refuse_changes(table: Table) -> None:
    if seed_of(table):
        raise Forbidden("The app deals at this table, so there is nothing to correct or rearrange.")


def refuse_onlookers(table: Table, phone: str) -> None:
    with suppress(Damaged):  # a new match is the way on from one that cannot be read
        if seed_of(table):
            _own_seat(table, phone)


def deal(table: Table, phone: str) -> Deal:
    _own_seat(table, phone)
    return app.deal(table.current.match, _seed(table))


def hint(table: Table, phone: str) -> str:
    match, player = table.current.match, _own_seat(table, phone)
    if match.round.phase != "playing" or match.round.turn != player:
        return "Wait for your turn, then ask again."
    return app.hint(match, _seed(table), player)[1]


def vetted(table: Table, phone: str, move: Move) -> Move:
    """A person's move as it goes into the log. One that does not fit is explained, not played."""
    match, player = table.current.match, _own_seat(table, phone)
    if isinstance(move, NewTarget) and match.standing.winners and not match.rules.by_levels:
        return move
    if speaker(move) != player:
        raise Forbidden(f"You can move only for {match.names[player]}, on their turn.")
    if isinstance(move, Challenge):  # the outcome is the dealer's to give, and a refusal must not hint at it
        move = replace(dealer(table).challenge(match.round), player=player)
    elif isinstance(move, Turn):
        move = replace(move, stands=False)
    if objection := dealer(table).objection(match.round, move, match.names):
        raise Nonsense(objection)
    return move


def play_on(table: Table) -> float | None:
    """Make the app's next move if it is due. Gives the seconds until one is, or None if none is coming.

    Whoever is watching drives this, so no timer has to outlive a request or survive a restart.
    """
    seed = seed_of(table)
    if not seed:
        return None
    match, seq = table.current.match, table.seq
    move = table.shared("app move", lambda: _app_move(table, seed))
    if move is None:
        return None
    may_call = match.round.silent is not None and match.round.silent not in match.start.opponents
    pause = TIME_TO_CALL if may_call else PACE if isinstance(move, Turn | Challenge) else 0
    if abs(waited := now() - table.current.stamps[-1].at) < pause:  # the clock may have been put back
        return (pause - waited) / 1000

    def decide() -> tuple[int, Entry]:
        if table.seq != seq:
            raise Told(table.seq)
        return table.number, match.said(move)

    with suppress(Nonsense):  # the match is full
        table.write(f"app/{table.stream}/{seq}", APP, decide)
        return 0
    return None


def _app_move(table: Table, seed: str) -> Move | None:
    match = table.current.match
    return app.deal(match, seed) if match.size == 1 else app.app_move(match, seed)


def _seed(table: Table) -> str:
    if not (seed := seed_of(table)):
        raise Forbidden("The app does not deal at this table.")
    return seed


def _own_seat(table: Table, phone: str) -> Player:
    player = seat_of(table, phone) if phone else None
    if player is None:
        raise Forbidden("Only the phone that holds a seat can move for it.")
    return player
