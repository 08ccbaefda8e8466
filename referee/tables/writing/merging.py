"""Adding a phone's waiting moves to the log.

What the table has too counts once, what only the phone has goes in its place, and where the two disagree a
person is asked, once.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from msgspec.structs import replace

from events.loop import off_loop
from referee.core.entries import Entry, Insert, Said, Strike
from referee.core.errors import Nonsense
from referee.core.moves import Move, TableMove
from referee.core.round_log import Step
from referee.tables.commands import Answer, Choice, Done, Question, Request
from referee.tables.writing import questions
from referee.tables.writing.alignment import (
    Logged,
    Placed,
    Position,
    Waiting,
    aligned,
    judged,
    replayed,
    same_event,
    scores,
)
from referee.tables.writing.disputes import disputed_in, in_round_order, partly_agree
from referee.tables.writing.writer import Writer
from referee.wording import late_taps
from referee.wording.narrator import WORDS, Narrator

MOST_ALIGNED = 500  # of the table's moves; any more come after all the waiting ones
LONG_MERGE = 30  # moves; lining up more would hold up other tables


def merge(writer: Writer, moves: Sequence[tuple[Request, Move]]) -> list[Done]:
    """Gives what became of each request, in order, perhaps only of the first few."""
    if len(moves) == 1 and _simply_follows(writer, move := moves[0][1]):
        return [writer.add(writer.stored.match.said(move), writer.request)]
    merger = _Merger(writer, moves)
    return merger.repeat_of_last_move() or merger.write(merger.agreed_weave())


def _simply_follows(writer: Writer, move: Move) -> bool:
    """The usual case, with nothing to line up or to ask: a right move, from a phone that has seen all."""
    table, stored = writer.table, writer.stored
    if writer.seen < table.seq or writer.number != table.number or writer.request.answer:
        return False
    match, game = stored.match, stored.match.game
    log = match.rounds[-1]
    if not log.steps or log.round.phase == "scored":
        return False
    last = log.steps[-1]
    return not (
        (not writer.is_own(stored.stamp(last.id)) and game.comparer.repeats(log.round, last.move, move))
        or (move.is_unnamed and game.speaker(log.round, move) is None)
        or match.would_rule(move)
        or WORDS[game.name].unlikely(log.round, move, match.names)
        or any(game.comparer.gaps_admitted(match, move))
    )


class _Merger:
    def __init__(self, writer: Writer, moves: Sequence[tuple[Request, Move]]) -> None:
        self.writer, self.stored, self.match = writer, writer.stored, writer.stored.match
        self.comparer = self.match.game.comparer
        self.answer = writer.request.answer
        self.requests = {request.id: request for request, _ in moves}
        self.waiting = [
            Waiting(request.id, move, request.seen or writer.seen, writer.made_at(request))
            for request, move in moves
        ]
        self.last_known, self.unknown = self._split_timeline()
        self.start = self._position_before_unknown()

    def _split_timeline(self) -> tuple[Step | None, list[Step]]:
        """The last move that the phone knew of, and those after it."""
        unknown: list[Step] = []
        for step in self.match.latest_steps():
            stamp = self.stored.stamp(step.id)
            is_own_move = self.writer.is_own(stamp) and not isinstance(step.move, TableMove)
            if stamp.seq <= self.writer.seen or is_own_move:
                return step, unknown[::-1]
            unknown.append(step)
        return None, unknown[::-1]

    def _position_before_unknown(self) -> Position:
        """The table as the first unknown move found it."""
        first = self.unknown[0].id if self.unknown else None
        for log in reversed(self.match.rounds if first else ()):
            if any(step.id == first for step in log.steps):
                position = Position(*log.opening)
                for step, _, round, standing in log.positions():
                    if step.id == first:
                        return position
                    position = Position(standing, round)
        return Position(self.match.standing, self.match.round)

    def repeat_of_last_move(self) -> list[Done]:
        """However fresh its page, a phone may be logging what was logged a moment before."""
        first, last, writer = self.waiting[0], self.last_known, self.writer
        if (
            not last
            or writer.request.seen is None
            or not self.comparer.repeats(self.match.round, last.move, first.move)
        ):
            return []
        stamp = self.stored.stamp(last.id)
        [again] = judged(self.start, [first.move])
        if writer.is_own(stamp):
            is_repeat = stamp.seq > first.seen and (again.refused or not self.comparer.may_repeat(first.move))
        elif again.refused or not self.comparer.may_repeat(first.move):
            is_repeat = True
        elif abs(first.at - stamp.at) >= self.comparer.echo_time(first.move):
            is_repeat = False
        elif self.answer:
            is_repeat = self.answer.version == "table"
        else:
            raise writer.ask.logged_a_moment_ago(*writer.in_words([last, again]))
        if is_repeat and (extra := self.comparer.left_out(last.move, first.move)):
            return [writer.add(Insert(extra, last.id, after=True), writer.request)]
        return [writer.already(stamp.seq)] if is_repeat else []

    def agreed_weave(self) -> list[Placed]:
        """The moves of both sides that are to stand, in order. Raises Unsure until that is agreed."""
        weave = self._woven(pairs=not (self.answer and self.answer.version == "both"))
        disputed = self._disputed(weave)
        taken_back = list(self._taken_back(weave))
        if self.writer.number != self.writer.table.number:
            taken_back = [placed for placed in weave if not placed.logged]
        newest_rival = max((it.logged.seq for it in disputed if it.logged and it.cell), default=0)
        if (disputed or taken_back) and not (self.answer and self.answer.seq >= newest_rival):
            raise self._question(weave, disputed, taken_back)
        if self.answer and self.answer.version == "table":
            weave = _without(weave, [placed for placed in disputed + taken_back if placed.waiting])
        elif self.answer and self.answer.version == "phone":
            asked_about = self.answer.seq
            weave = _without(weave, [it for it in disputed if it.logged and it.logged.seq <= asked_about])
        if disputed:
            weave = replayed(self.start, weave)
        first = self.waiting[0].move
        if (
            first.is_unnamed
            and not self.unknown
            and weave
            and self.match.game.speaker(weave[0].round, first) is None
        ):
            raise Nonsense("who-was-that")
        self._ask_about_doubts(weave)
        self._ask_about_unseen_fouls(weave)
        return weave

    def _woven(self, pairs: bool) -> list[Placed]:
        steps = self.unknown[:MOST_ALIGNED]
        stamps = (self.stored.stamp(step.id) for step in steps)
        logged = [
            Logged(step.id, step.as_told, it.seq, it.at) for step, it in zip(steps, stamps, strict=True)
        ]

        def weave() -> list[Placed]:
            placed = aligned(self.start, self.waiting, logged, pairs=pairs)
            return self._keeping_scores(in_round_order(placed) if pairs else placed)

        return off_loop(weave) if len(self.waiting) + len(logged) > LONG_MERGE else weave()

    def _keeping_scores(self, weave: list[Placed]) -> list[Placed]:
        """Leave out the phone's own moves in rounds that the table has scored, if they would change a score.

        Such a round was counted from the real cards, and half of what its log missed would only spoil it.
        A rival count stays, to be asked about.
        """
        table = [placed for placed in weave if placed.logged]
        scored = list(scores(self.start, [placed.as_told for placed in table]))
        if not scored:
            return weave
        merged = (points for _, points in scores(self.start, [placed.as_told for placed in weave]))
        if all(points in merged for _, points in scored):
            return weave
        finish = table[scored[-1][0]]
        earlier = takewhile(lambda placed: placed is not finish, weave)
        disputed = set(map(id, self._disputed(weave)))
        return _without(weave, [it for it in earlier if not it.logged and id(it) not in disputed])

    def _disputed(self, weave: list[Placed]) -> list[Placed]:
        return disputed_in(weave, self.comparer, {step.id for step in self.unknown if step.refused})

    def _taken_back(self, weave: list[Placed]) -> Iterator[Placed]:
        """The phone's moves that another phone logged too, and then removed."""
        removed = [
            entry.move
            for id, stamp, entry in self.writer.unseen_entries()
            if isinstance(entry, Said)
            and self.match.timeline.move(id) is None
            and not self.writer.is_own(stamp)
        ]
        for placed in weave:
            if not placed.logged and any(
                same_event(self.match.game, placed.round, placed.move, it) for it in removed
            ):
                yield placed

    def _question(
        self, weave: list[Placed], disputed: list[Placed], taken_back: list[Placed]
    ) -> questions.Unsure:
        is_about_numbers = all(placed.cell for placed in disputed)

        def version(kept: list[Placed], shown: list[Placed]) -> tuple[list[str], int]:
            """The moves to show as this version has them, and how many of its moves do not fit."""
            steps = list(judged(self.start, [placed.as_told for placed in kept]))
            ids = set(map(id, shown))
            words = self.writer.in_words(
                [step for step, it in zip(steps, kept, strict=True) if id(it) in ids]
            )
            # A second number for a cell is not refused, only remarked on.
            return words, sum(bool(step.rulings) if is_about_numbers else step.refused for step in steps)

        if self.writer.number != self.writer.table.number:
            return self.writer.ask.match_left_behind(version(weave, taken_back)[0])
        if not disputed:
            return self.writer.ask.taken_back(version(weave, taken_back)[0])
        mine = [placed for placed in disputed + taken_back if placed.waiting]
        theirs = [placed for placed in disputed if placed.logged]
        phone, phone_refusals = version(_without(weave, theirs), mine)
        table, table_refusals = version(_without(weave, mine), theirs)
        if partly_agree(weave, disputed):
            return self.writer.ask.versions_differ(phone, table, [])
        if any(placed.cell for placed in disputed):  # if both happened, they are not versions of one round
            weave = self._woven(pairs=False)
        sides = {side for placed in mine + theirs for side in (placed.waiting, placed.logged) if side}
        places = [n for n, it in enumerate(weave) if it.waiting in sides or it.logged in sides]
        both, refusals = version(weave, [weave[n] for n in places])
        for line, (earlier, later) in reversed(list(enumerate(pairwise(places), 1))):
            if any(placed.opens_round for placed in weave[earlier + 1 : later + 1]):
                both.insert(line, late_taps.then_a_new_round())
        possible = refusals <= max(phone_refusals, table_refusals)
        return self.writer.ask.versions_differ(phone, table, both if possible else [])

    def _ask_about_doubts(self, weave: list[Placed]) -> None:
        if self.writer.request.seen is None:  # a script gets the ruling instead
            return
        words, names = WORDS[self.match.game.name], self.match.names
        for placed, step in zip(weave, judged(self.start, [placed.as_told for placed in weave]), strict=True):
            if placed.waiting and not placed.logged and not self.requests[placed.waiting.id].sure:
                for ruling in (
                    it for it in step.rulings if it.fault in self.comparer.doubts and it.effect != "stands"
                ):
                    raise questions.doubtful_count(placed.waiting.id, *words.doubt(ruling, names))
                if not step.refused and (unlikely := words.unlikely(placed.round, placed.move, names)):
                    raise questions.doubtful_count(placed.waiting.id, *unlikely)

    def _ask_about_unseen_fouls(self, weave: list[Placed]) -> None:
        """A refused move that play went on without is a foul that was taken back, or the sign of a gap."""
        request = self.writer.request
        if not self.comparer.allows_gaps or request.seen is None or request.sure or self.answer:
            return
        if not any(placed.refused for placed in weave[:-1]):
            return
        steps = list(judged(self.start, [placed.as_told for placed in weave]))
        fouls = [
            step for step, placed in zip(steps, weave, strict=True) if step.refused and not placed.logged
        ]
        if len(fouls) == 1 and fouls[0] is not steps[-1] and fouls[0].rulings[0].may_stand:
            text, yes, no = late_taps.unseen_foul(Narrator(self.match).ruling(fouls[0].rulings[0]))
            choices = [Choice(yes, sure=True), Choice(no, Answer("both", self.writer.table.seq))]
            raise questions.Unsure(Question(text, choices, list(self.requests)))

    def write(self, weave: list[Placed]) -> list[Done]:
        writer, done = self.writer, {id: Done(id, "dropped", 0) for id in self.requests}
        kept = {placed.logged.id for placed in weave if placed.logged}
        for step in self.unknown[:MOST_ALIGNED]:
            if step.id not in kept:
                writer.add(Strike(step.id), writer.request, part=f"strike {step.id}")
        later = [step.id for n, step in enumerate(self.unknown) if step.id in kept or n >= MOST_ALIGNED][::-1]
        previous = self.last_known.id if self.last_known else None
        steps = judged(self.start, [placed.as_told for placed in weave])
        for placed, step in zip(weave, steps, strict=True):
            entry: Entry | None = None
            if placed.logged:
                previous = later.pop()
                if placed.waiting:
                    done[placed.waiting.id] = Done(placed.waiting.id, "already", placed.logged.seq)
                    if extra := self.comparer.left_out(placed.move, placed.waiting.move):
                        entry = Insert(extra, previous, after=True)
            elif placed.waiting:
                move = placed.as_told
                doubted = step.refused and step.rulings[0].fault in self.comparer.doubts
                if doubted and step.rulings[0].may_stand and self.requests[placed.waiting.id].sure:
                    move = replace(move, stands=True)
                if not later:
                    self._add_gaps(self.comparer.gaps_admitted(self.match, move))
                    entry = self.match.said(move)
                elif previous is None or placed.opens_round:
                    entry = Insert(move, later[-1])
                else:
                    entry = Insert(move, previous, after=True)
            if entry and placed.waiting:
                done[placed.waiting.id] = writer.add(entry, self.requests[placed.waiting.id])
                previous = self.stored.id_at(done[placed.waiting.id].seq)
        self._withdraw_unseen_rulings(done.values())
        return list(done.values())

    def _withdraw_unseen_rulings(self, done: Iterable[Done]) -> None:
        """A ruling that nobody saw, and that play went on from, is taken for a gap in the log."""
        request = self.writer.request
        if request.seen is None or request.sure:
            return
        ids = {self.stored.id_at(it.seq) or 0 for it in done if it.how == "saved"}
        ids |= {step.id for step in self.unknown if not step.rulings}  # the merge may have upset them
        if len(ids) > 1:
            self._add_gaps(self.comparer.gaps_played_over(self.match, ids))

    def _add_gaps(self, gaps: Iterable[Insert]) -> None:
        for gap in gaps:
            self.writer.add(gap, self.writer.request, part=f"gap {self.writer.table.seq}")


def _without(weave: list[Placed], unwanted: list[Placed]) -> list[Placed]:
    ids = set(map(id, unwanted))
    return [placed for placed in weave if id(placed) not in ids]
