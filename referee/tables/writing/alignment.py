"""Lining up the moves waiting on a phone with those that the table logged meanwhile.

Each side is in its own order, and may lack moves that the other has. Of all the ways to weave the two
together, the best has the fewest moves, the fewest rulings and the fewest moves out of order by the clock.
Numbers are the exception to the order: they are lined up by their cells on the score sheet.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple, TypeVar

from referee.core.game import Game, GameRound
from referee.core.moves import Move, Player
from referee.core.round_log import RoundLog, Step
from referee.core.standing import Standing

# What a weave pays for each thing in it.
MOVE = 2
OTHER_READING = 1
OTHER_NUMBER = 1  # a second number for one cell
OUT_OF_ORDER = 3
SET_ASIDE = 4  # a move taken for a rival telling of the one before it, and so not played
REMARK = 4
REFUSAL = 6
WEAVES_KEPT = 16  # after each move; this keeps the cost in line with the number of moves


class Cell(NamedTuple):
    """Where a number goes on the score sheet, going by its own side's moves alone."""

    round: int  # from 0, at the last move that both sides know
    slot: Hashable


class Waiting(NamedTuple):
    """A move on the phone."""

    id: str
    move: Move
    seen: int
    at: int
    cell: Cell | None = None


class Logged(NamedTuple):
    """A move in the corrected timeline."""

    id: int
    move: Move
    seq: int
    at: int
    cell: Cell | None = None


Told = TypeVar("Told", Waiting, Logged)
Rounds = tuple[int, int]  # one of the phone's, and one of the table's


class Position(NamedTuple):
    standing: Standing
    round: GameRound

    def opened_for(self, move: Move) -> RoundLog:
        """An empty log of the round that this move belongs to."""
        log = RoundLog(0, 0, *self)
        return log.following(0) if log.is_closed_to(move) else log


class Placed(NamedTuple):
    """One move in a weave. Both sides have it, or just one."""

    waiting: Waiting | None
    logged: Logged | None
    as_told: Move
    move: Move  # with its speaker worked out
    round: GameRound  # as the move found it
    opens_round: bool
    refused: bool
    paired: bool = False  # with the other side's number for its cell, which is another number

    @property
    def is_shared(self) -> bool:
        return bool(self.waiting and self.logged)

    @property
    def cell(self) -> Cell | None:
        told = self.logged or self.waiting
        return told and told.cell

    @property
    def is_lined_up(self) -> bool:
        """Whether both sides gave this number. One may have done so late, so its time says nothing."""
        return self.paired or (self.is_shared and self.cell is not None)


class _Weave(NamedTuple):
    cost: int
    waiting: int  # how many of each side it has used
    logged: int
    position: Position
    last: Placed | None = None
    earlier: "_Weave | None" = None
    by_the_clock: bool = False  # see `Comparer.goes_by_the_clock`
    rounds: Rounds = (-1, -1)  # of the last cells that were lined up


def aligned(
    start: Position, waiting: Sequence[Waiting], logged: Sequence[Logged], *, pairs: bool
) -> list[Placed]:
    """Every move of both sides, in the likeliest order. It is a beam search over the weaves.

    With `pairs`, two numbers for one cell are put side by side, so that either can be kept.
    """
    if logged:
        waiting = _only_last_for_each_cell(_with_cells(start, waiting))
        logged = _in_the_phones_order(_with_cells(start, logged), waiting)
    moves = [*(it.move for it in waiting), *(it.move for it in logged)]
    empty = _Weave(
        0, 0, 0, start, by_the_clock=start.standing.game.comparer.goes_by_the_clock(start.round, moves)
    )
    alike = _rounds_alike(waiting, logged)
    by_length: defaultdict[int, list[_Weave]] = defaultdict(list, {0: [empty]})
    for length in range(len(waiting) + len(logged)):
        for weave in sorted(by_length.pop(length, []), key=_cost)[:WEAVES_KEPT]:
            for longer in _extended(weave, waiting, logged, alike, pairs):
                by_length[longer.waiting + longer.logged].append(longer)
    best = min(by_length[len(waiting) + len(logged)], key=_cost)
    placed = []
    while best.last and best.earlier:
        placed.append(best.last)
        best = best.earlier
    return placed[::-1]


def replayed(start: Position, weave: Sequence[Placed]) -> list[Placed]:
    """The weave as it plays out, now that moves have been taken out of it."""
    so_far, found = _Weave(0, 0, 0, start), []
    for placed in weave:
        so_far = _with(so_far, placed.waiting, placed.logged, placed.as_told, 0)
        found.append(so_far.last or placed)
    return found


def judged(start: Position, moves: Sequence[Move]) -> Iterator[Step]:
    return (log.steps[-1] for _, log in _played(start, moves))


def scores(start: Position, moves: Sequence[Move]) -> Iterator[tuple[int, Mapping[Player, int]]]:
    """The points of each round that these moves finish, with the place of the move that finishes it."""
    for place, (_, log) in enumerate(_played(start, moves)):
        if log.round.phase == "scored" and log.opening[1].phase != "scored":
            yield place, log.round.points


def _played(start: Position, moves: Sequence[Move]) -> Iterator[tuple[int, RoundLog]]:
    """For each move, how many rounds have been opened since `start`, and a log of that move alone."""
    position, opened = start, 0
    for move in moves:
        log = position.opened_for(move)
        opened += log.round is not position.round
        log.add(0, move)
        position = Position(log.standing, log.round)
        yield opened, log


def same_event(game: Game, round: GameRound, one: Move, other: Move) -> bool:
    return game.comparer.same_event(round, game.with_speaker(round, one), game.with_speaker(round, other))


def _with_cells(start: Position, side: Sequence[Told]) -> list[Told]:
    found, comparer = [], start.standing.game.comparer
    for told, (number, log) in zip(side, _played(start, [it.move for it in side]), strict=True):
        slot = comparer.slot(log.steps[-1].move)
        found.append(told._replace(cell=None if slot is None else Cell(number, slot)))
    return found


def _only_last_for_each_cell(waiting: list[Waiting]) -> list[Waiting]:
    """A number that the phone entered again has lost its cell."""
    last = {it.cell: it for it in waiting}
    return [it if last[it.cell] is it else it._replace(cell=None) for it in waiting]


def _in_the_phones_order(logged: list[Logged], waiting: Sequence[Waiting]) -> list[Logged]:
    """The numbers that both sides gave change places within each round. Nothing else moves.

    A round in which the table filled a cell twice stays as it is, since there the order decides which counts.
    """
    place_on_phone = {it.cell: place for place, it in enumerate(waiting)}
    redone = {cell.round for cell, times in Counter(it.cell for it in logged).items() if cell and times > 1}

    def may_move(it: Logged) -> bool:
        if not it.cell or it.cell.round in redone or it.cell not in place_on_phone:
            return False
        return it.seq > waiting[place_on_phone[it.cell]].seen

    in_order = iter(sorted(filter(may_move, logged), key=lambda it: place_on_phone[it.cell]))
    return [next(in_order) if may_move(it) else it for it in logged]


def _rounds_alike(waiting: Sequence[Waiting], logged: Sequence[Logged]) -> set[Rounds]:
    """Those in which one side's numbers are all among the other's."""

    def by_round(side: Sequence[Told]) -> dict[int, set[Move]]:
        found = defaultdict(set)
        for told in side:
            if told.cell:
                found[told.cell.round].add(told.move)
        return found

    meetings = product(by_round(waiting).items(), by_round(logged).items())
    return {(m, t) for (m, mine), (t, theirs) in meetings if mine <= theirs or theirs <= mine}


def _cost(weave: _Weave) -> int:
    return weave.cost


def _extended(
    weave: _Weave, waiting: Sequence[Waiting], logged: Sequence[Logged], alike: set[Rounds], pairs: bool
) -> Iterator[_Weave]:
    mine = waiting[weave.waiting] if weave.waiting < len(waiting) else None
    theirs = logged[weave.logged] if weave.logged < len(logged) else None
    game = weave.position.standing.game
    last = None if weave.last and weave.last.is_lined_up else weave.last
    if theirs:
        early = bool(last and last.waiting and theirs.at < last.waiting.at)
        yield _with(weave, None, theirs, theirs.move, OUT_OF_ORDER * early)
        if last and not last.logged and game.comparer.disagree(last.move, theirs.move):
            yield _set_aside(weave, last, None, theirs, theirs.move)
    if not mine or (theirs and theirs.seq <= mine.seen):  # a tap comes after all that its page showed
        return
    if last and not last.waiting and game.comparer.disagree(last.move, mine.move):
        yield _set_aside(weave, last, mine, None, mine.move)
    round = weave.position.opened_for(mine.move).round
    other = game.comparer.other_reading(round, mine.move)
    early = bool(last and last.logged and mine.at < last.logged.at)
    lined_up = theirs and _lining_up(weave, mine, theirs, alike)
    for reading, cost in [(mine.move, 0), *([(other, OTHER_READING)] if other else [])]:
        if theirs and lined_up:
            if same_event(game, round, reading, theirs.move):
                yield _with(lined_up, mine, theirs, theirs.move, cost)
            elif (
                pairs and mine.cell and mine.cell == theirs.cell and mine.move.speaker == theirs.move.speaker
            ):
                yield _paired(_with(lined_up, None, theirs, theirs.move, 0), mine, None, mine.move)
                yield _paired(_with(lined_up, mine, None, mine.move, 0), None, theirs, theirs.move)
        yield _with(weave, mine, None, reading, cost + OUT_OF_ORDER * early)


def _lining_up(weave: _Weave, mine: Waiting, theirs: Logged, alike: set[Rounds]) -> _Weave | None:
    """None if the two may be in different rounds, since a number or a winner can recur by chance.

    A side is taken to have skipped a round only where the rounds that would then meet are alike.
    """
    if not (mine.cell and theirs.cell):
        return weave
    rounds = mine.cell.round, theirs.cell.round
    gone_on = rounds[0] - weave.rounds[0], rounds[1] - weave.rounds[1]
    fits = gone_on[0] == gone_on[1] or (all(gone_on) and rounds in alike)
    return weave._replace(rounds=rounds) if fits else None


def _set_aside(
    weave: _Weave, rival: Placed, mine: Waiting | None, theirs: Logged | None, move: Move
) -> _Weave:
    placed = Placed(
        mine,
        theirs,
        move,
        weave.position.standing.game.with_speaker(rival.round, move),
        rival.round,
        rival.opens_round,
        refused=True,
        paired=rival.paired,
    )
    used = weave.waiting + bool(mine), weave.logged + bool(theirs)
    return _Weave(
        weave.cost + MOVE + SET_ASIDE, *used, weave.position, placed, weave, weave.by_the_clock, weave.rounds
    )


def _paired(weave: _Weave, mine: Waiting | None, theirs: Logged | None, move: Move) -> _Weave:
    """Adds a rival for the weave's last number."""
    assert weave.last
    first = weave.last._replace(paired=True)
    longer = _set_aside(weave._replace(last=first), first, mine, theirs, move)
    return longer._replace(cost=weave.cost + OTHER_NUMBER)


def _with(weave: _Weave, mine: Waiting | None, theirs: Logged | None, move: Move, cost: int) -> _Weave:
    log = weave.position.opened_for(move)
    round = log.round
    step = log.add(0, move)
    cost += MOVE
    if step.rulings and not weave.by_the_clock:
        cost += REFUSAL if step.refused else REMARK
    return _Weave(
        weave.cost + cost,
        weave.waiting + bool(mine),
        weave.logged + bool(theirs),
        Position(log.standing, log.round),
        Placed(mine, theirs, move, step.move, round, round is not weave.position.round, step.refused),
        weave,
        weave.by_the_clock,
        weave.rounds,
    )
