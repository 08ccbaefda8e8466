"""A table of any game, as its live page and its big screen show it."""

import zlib
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from referee.core.entries import Redo, Replace, Strike, Undo
from referee.core.moves import Move, Player
from referee.core.recall import step_of
from referee.core.rulings import Ruling
from referee.core.terms import Side, side_name
from referee.tables.commands import Command, RedoEntry, ResumeMatch, UndoEntry
from referee.tables.policy import policy_of
from referee.tables.table import Table
from referee.tables.writing import matches
from referee.web.live.layout import Values
from referee.web.live.round_grid import GridRow, latest_rounds
from referee.web.live.scene import scene_at
from referee.web.live.scores import SideScore, side_scores
from referee.web.player_marks import short_names
from referee.wording import pages as words

if TYPE_CHECKING:
    from referee.web.game_pages import GamePages


class Foul(NamedTuple):
    id: int
    words: str
    ruling: Ruling


class Key(NamedTuple):
    command: Command | Move
    words: str


class LiveView:
    """A game's subclass adds what its own templates need.

    `seat` is the player whose hand may be shown, at a table where the app deals.
    """

    def __init__(self, pages: "GamePages", table: Table, seat: Player | None) -> None:
        self.pages, self.table, self.seat = pages, table, seat
        self.match = match = table.current.match
        self.log = log = match.rounds[-1]
        self.round = round = log.round
        self.standing = standing = log.standing
        self.rules = standing.rules
        self.scene = scene = scene_at(pages, table)
        self.names, self.narrator = scene.names, scene.narrator
        self.app_deals = policy_of(table).app_deals
        self.phase: str = "over" if standing.winners else round.phase if round.under_way else "between"
        self.round_number = log.number + (self.phase == "between" and round.phase == "scored")
        if self.phase == "over":  # rounds entered after the win are not counted
            self.round_number = sum(not earlier.opening[0].winners for earlier in match.rounds)
        self.dealer: Player | None = match.coming_round.dealer if self.phase != "over" else None
        self.turn = pages.turn(standing, round)
        self.headline = self._headline()
        self.moves = scene.recent_lines.of(match)
        self.may_have_notices = self._may_have_notices()

    @property
    def playing(self) -> bool:
        """Whether a round's play is going on. When this changes, the page forgets a half-tapped move."""
        return self.phase not in ("between", "over")

    @property
    def scores_as_tiles(self) -> bool:
        """Whether the tiles stay small, to leave room for play. They also shrink when they do not fit."""
        return self.playing

    @cached_property
    def scores(self) -> list[SideScore]:
        opponents = self.match.start.opponents if self.app_deals else {}
        return side_scores(self.standing, self.round, self.dealer, self.names, opponents)

    @cached_property
    def short_names(self) -> dict[Player, str]:
        return short_names(self.names)

    @property
    def shows_board(self) -> bool:
        """Above the scores, and on the big screen."""
        return self.playing

    @property
    def people_version(self) -> int:
        """It changes when someone joins, leaves or is renamed."""
        return zlib.crc32(f"{self.match.names}{self.standing.seats}".encode())

    def _may_have_notices(self) -> bool:
        """False spares the work of looking for any."""
        return True

    @property
    def may_have_keys(self) -> bool:
        """False spares rendering the game's `keys`, where its `play_keys` are all that there is."""
        return True

    def game_values(self) -> Values:
        """What the game's `board` and `play_keys` show with `now`."""
        return {"headline": self.headline}

    @property
    def cards_to_deal(self) -> int:
        """To each player, or 0 if the game does not say."""
        return 0

    @property
    def dealer_label(self) -> str:
        """On the dealer's tile. A team's tile must say which of them it is."""
        in_team = self.dealer and len(self.standing.side(self.dealer)) > 1
        name = self.short_names[self.dealer] if self.dealer and in_team else ""
        return words.dealer_label(name, self.cards_to_deal if self.phase == "between" else 0)

    def side_name(self, side: Side) -> str:
        return side_name(side, self.names)

    def grid(self) -> list[GridRow]:
        return latest_rounds(self.pages, self.match)

    def terms(self) -> dict[str, object]:
        """What the page needs in order to add up rounds that are not saved yet: see live/unsaved.js."""
        standing, at_target = self.standing, self.standing.target_rules
        return {
            "goal": standing.goal,
            "lowest": self.rules.lowest_wins,
            "levels": self.rules.by_levels,
            "dropsTo": at_target.drops_to,
            "endsAt": 0 if at_target.knock_out else standing.goal,
            "roundsLeft": standing.rounds and standing.rounds - standing.rounds_played,
            "round": self.round_number,
        }

    def undone_points(self) -> dict[Player, int]:
        """What Undo would do to each side's total, by its first player. Empty if it would do nothing."""
        id = self.match.timeline.to_undo
        if not id:
            return {}
        steps, now = self.log.steps, self.standing.totals
        is_last_move = len(steps) > 1 and steps[-1].id == id
        then = (self.log.before_last[0] if is_last_move else self.match.preview(Undo(id)).standing).totals
        firsts = (side[0] for side in self.standing.sides)
        return {p: then[p] - now[p] for p in firsts if then.get(p, now[p]) != now[p]}

    @property
    def news(self) -> list[str]:
        """What has just happened that is no foul, and that the table should not miss."""
        return []

    @property
    def pad(self) -> str:
        """The keys that the page starts from."""
        return "keys"

    @property
    def several_phones_count(self) -> bool:
        """Whether other phones may be entering this round's scores too."""
        return bool(self.pages.uncounted(self.round)) and self.phase != "over" and self.table.is_shared()

    @property
    def target_in_rounds(self) -> bool:
        return False

    def _headline(self) -> str:
        if winners := self.standing.winners:
            return words.wins([self.names[player] for player in winners])
        if self.turn:
            return words.your_turn() if self.turn == self.seat else words.turn(self.names[self.turn])
        if self.dealer and self.phase == "between":
            return words.deals(self.names[self.dealer])
        return self.headline_with_no_turn()

    def headline_with_no_turn(self) -> str:
        return words.round_under_way()

    def spoken_board(self) -> list[str]:
        """What a screen reader says of the game's board."""
        return []

    @property
    def spoken(self) -> str:
        """What a screen reader says when the table changes."""
        said = [self.moves[0].words, *self.spoken_board()] if self.moves else self.spoken_board()
        if self.may_have_notices:
            said += [it.removesuffix(".") for it in (*(foul.words for foul in self.fouls), *self.news)]
        return ". ".join([*said, self.headline])

    def is_foul(self, ruling: Ruling) -> bool:
        return ruling.effect != "stands"

    @cached_property
    def fouls(self) -> list[Foul]:
        """The rulings on the last move."""
        return [
            Foul(step.id, self.narrator.ruling(ruling), ruling)
            for step in self.log.steps[-1:]
            for ruling in step.rulings
            if self.is_foul(ruling)
        ]

    def screen_notices(self) -> list[str]:
        return [*(foul.words for foul in self.fouls), *self.news]

    def candidate_keys(self) -> list[Key]:
        """A key for each move that is in order now."""
        game, round = self.match.game, self.match.coming_round
        return [
            Key(move, self.narrator.move(game.with_speaker(round, move))) for move in game.candidates(round)
        ]

    @property
    def undo(self) -> Key | None:
        if id := self.match.timeline.to_undo:
            return Key(UndoEntry(id), self._entry_in_words(id))
        earlier = matches.match_before(self.table)
        return Key(ResumeMatch(earlier), words.starting_the_match()) if earlier else None

    @property
    def redo(self) -> Key | None:
        id = self.match.timeline.to_redo
        return Key(RedoEntry(id), self._entry_in_words(id)) if id else None

    def _entry_in_words(self, id: int) -> str:
        match = self.match
        entry, undone = match.timeline.log[id], id in match.timeline.undone
        if undone != isinstance(entry, Strike):  # the move is out of the match, so see it as it would be
            match = match.preview(Redo(id) if undone else Undo(id))
        if not (step := step_of(match, id)):
            return words.the_last_change()
        move = self.scene.recent_lines.words(step, self.round.rules)
        if isinstance(entry, Strike):
            return words.removing(move)
        return words.the_change_to(move) if isinstance(entry, Replace) else move

    @property
    def higher_target(self) -> int:
        """What “Play on” offers."""
        best = max(self.standing.totals[player] for player in self.standing.seats)
        if best < self.standing.target:
            return self.standing.target
        return best + 1 if self.target_in_rounds else (best // 100 + 1) * 100
