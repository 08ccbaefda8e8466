"""Which moves in a weave a person must choose between."""

from collections.abc import Container, Iterator
from itertools import groupby

from referee.core.comparing import Comparer
from referee.tables.writing.alignment import Placed


def disputed_in(weave: list[Placed], comparer: Comparer, refused: Container[int]) -> list[Placed]:
    """`refused` has the ids of the table's moves that did not fit before the merge.

    A pair of numbers for one cell is disputed alone. Any other number, such as who went out, takes along all
    that only its side has of that round.
    """
    rivals = list(_with_a_rival(weave, comparer, refused))
    ids, rounds = set(map(id, rivals)), {_own_round(placed) for placed in rivals if placed.cell}
    return [
        placed
        for placed in weave
        if placed.paired or id(placed) in ids or (not placed.is_shared and _own_round(placed) in rounds)
    ]


def partly_agree(weave: list[Placed], disputed: list[Placed]) -> bool:
    """Whether a disputed round has a number that both sides gave. Then it is one round, and not two."""
    agreed = {placed.cell.round for placed in weave if placed.is_shared and placed.cell}
    return any(placed.logged and placed.cell and placed.cell.round in agreed for placed in disputed)


def in_round_order(weave: list[Placed]) -> list[Placed]:
    """So that either version of a round can take the other's place, whenever each was entered."""
    return sorted(weave, key=lambda it: it.cell.round if it.cell else 0) if _is_in_step(weave) else weave


def _is_in_step(weave: list[Placed]) -> bool:
    """Whether both sides entered only numbers, out of each other's sight, and neither skipped a round."""
    seen = max((it.waiting.seen for it in weave if it.waiting), default=0)
    return all(
        it.cell and (not it.waiting or it.waiting.cell == it.cell) and (not it.logged or it.logged.seq > seen)
        for it in weave
    )


def _own_round(placed: Placed) -> tuple[bool, int] | None:
    return placed.cell and (bool(placed.logged), placed.cell.round)


def _with_a_rival(weave: list[Placed], comparer: Comparer, refused: Container[int]) -> Iterator[Placed]:
    """Between two moves that both sides have, those for which the other side has a rival."""
    by_round = _is_in_step(weave)

    def are_rivals(one: Placed, other: Placed) -> bool:
        if by_round and one.cell and other.cell and one.cell.round != other.cell.round:
            return False
        waiting, logged = one.waiting or other.waiting, one.logged or other.logged
        return bool(
            waiting and logged and logged.seq > waiting.seen and comparer.disagree(one.move, other.move)
        )

    for is_settled, group in groupby(weave, lambda placed: placed.is_shared or placed.paired):
        stretch = [] if is_settled else list(group)
        fills_a_hole = any(placed.logged and placed.logged.id in refused for placed in stretch)
        if not (fills_a_hole and not any(placed.refused for placed in stretch)):
            yield from (one for one in stretch if any(are_rivals(one, other) for other in stretch))
