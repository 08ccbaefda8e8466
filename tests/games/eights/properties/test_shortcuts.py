"""What a round's log keeps in order to spare a replay is what the replay would give."""

import pytest

from referee.core.entries import Said
from referee.core.match import Match
from referee.games.eights.analysis.gaps import place_of_ending
from referee.games.eights.moves import Draw, Pass, Play, UnseenPlay
from tests.matches import entries, played, silly

SEEDS = range(30)


def match_for(seed):
    if seed % 2:
        return silly(seed)
    return played(seed, length=150, fouls=0.04, changes=0.02, gaps=0.3, corrections=0.05)


def logs_as_told(seed):
    """Each round's log after each entry, so that those taken over after a correction are among them."""
    told = match_for(seed)
    match = Match(told.start)
    for id, entry in entries(told):
        match.record(id, entry)
        yield from match.rounds[-1:] if isinstance(entry, Said) else match.rounds


@pytest.mark.parametrize("seed", SEEDS)
def test_the_position_before_the_last_step_and_the_place_of_the_ending(seed):
    for log in logs_as_told(seed):
        positions = list(log.positions())
        passed = [log.opening, *((standing, round) for _, _, round, standing in positions)]
        assert log.before_last == passed[max(len(passed) - 2, 0)]
        endings = [
            place
            for place, (step, before, after, _) in enumerate(positions)
            if before.phase == "playing" != after.phase and isinstance(step.move, Play | UnseenPlay | Pass)
        ]
        is_over = log.round.pile and log.round.phase != "playing"
        assert place_of_ending(log) == (endings[0] if endings and is_over else None)


@pytest.mark.parametrize("seed", SEEDS)
def test_trying_moves_first_changes_no_ruling(seed):
    told = match_for(seed)
    match, same_draw = Match(told.start), Draw(told.start.seats[0])
    for id, entry in entries(told):
        match.would_rule(entry.move if id % 3 and isinstance(entry, Said) else same_draw)
        match.record(id, entry)
    assert list(match.steps()) == list(told.steps())
    assert (match.standing, match.round) == (told.standing, told.round)
