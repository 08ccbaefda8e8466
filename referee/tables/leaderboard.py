"""Records across a table's matches. A player is their number, so a record follows them through a rename."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from referee.game.moves import Player
from referee.tables.book import Summary


@dataclass
class Record:
    player: Player
    name: str = ""
    played: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    biggest_round: int = 0
    wilds_caught: int = 0
    missed_calls: int = 0
    ahead_of: Counter[Player] = field(default_factory=Counter)  # matches finished ahead of each rival


def leaderboard(summaries: Iterable[Summary]) -> list[Record]:
    """Most wins first. Wins, streaks and head-to-head need a finished match; practice counts nowhere."""
    records: dict[Player, Record] = {}
    for summary in summaries:
        if summary.practice:
            continue
        finished, sign = bool(summary.winners), -1 if summary.lowest_wins else 1
        for score in summary.scores:
            record = records.get(score.player) or records.setdefault(score.player, Record(score.player))
            record.name = score.name
            record.biggest_round = max(record.biggest_round, score.biggest_round)
            record.wilds_caught += score.wilds_caught
            record.missed_calls += score.missed_calls
            if not finished:
                continue
            record.played += 1
            record.wins += score.won
            record.streak = record.streak + 1 if score.won else 0
            record.best_streak = max(record.best_streak, record.streak)
            for rival in summary.scores:
                if (score.won, sign * score.score) > (rival.won, sign * rival.score):
                    record.ahead_of[rival.player] += 1
    return sorted(records.values(), key=lambda record: (-record.wins, record.played, record.name.casefold()))


def head_to_head(record: Record, records: Mapping[Player, Record]) -> list[tuple[str, int, int]]:
    """Each rival's name, and how often this player finished ahead of them and behind them."""
    pairs = (
        (rival, record.ahead_of[rival.player], rival.ahead_of[record.player]) for rival in records.values()
    )
    return [(rival.name, ahead, behind) for rival, ahead, behind in pairs if ahead or behind]
