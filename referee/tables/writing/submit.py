"""The one way to write to a table. Whatever carried a request, it is checked and carried out here."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from referee.core.checks import check_entry
from referee.core.entries import Rename
from referee.core.errors import Nonsense
from referee.core.match import Match
from referee.core.moves import Move, NewTarget, TableMove
from referee.notation.announcements import read_announcement
from referee.notation.catalogue import notation_of
from referee.notation.terms import read_goal
from referee.tables import commands
from referee.tables.book import summaries as book
from referee.tables.commands import Announce, Command, Done, Refusal, Reply, Request, Say, UndoRequest
from referee.tables.errors import Collision, Forbidden
from referee.tables.policy import policy_of, practice_at
from referee.tables.stored import Author
from referee.tables.table import Overtaken, Table
from referee.tables.writing import arranging
from referee.tables.writing.correcting import correct
from referee.tables.writing.matches import choose_match
from referee.tables.writing.merging import merge
from referee.tables.writing.questions import Unsure
from referee.tables.writing.writer import Writer, stored_id


def submit(table: Table, author: Author, requests: Sequence[Request]) -> Reply:
    """Carry out a sender's requests in order. Each is on disk before it is reported as done."""
    reply, waiting = Reply(), requests
    while waiting:
        try:
            done = _settled_already(table, waiting) or _carry_out(table, author, waiting)
        except Overtaken:
            continue
        except Unsure as unsure:
            reply.question = unsure.question
            break
        except (Nonsense, Collision, Forbidden) as error:
            reply.refusal = Refusal(waiting[0].id, error)
            break
        reply.done += done
        waiting = _still_waiting(waiting, done) if len(waiting) > 1 else []
    return reply


def submit_one(table: Table, author: Author, request: Request) -> Done:
    """For a sender that cannot be asked: a question is raised as a Collision, like a refusal."""
    reply = submit(table, author, [request])
    if reply.refusal:
        raise reply.refusal.error
    if reply.question:
        raise Collision("unanswered", question=reply.question.text)
    return reply.done[0]


def _settled_already(table: Table, waiting: Sequence[Request]) -> list[Done]:
    """Requests sent again because their reply was lost, and those that were undone before they were sent."""
    if (waiting[0].seen or 0) < table.seq:
        for place in reversed(range(len(waiting))):
            if row := table.store.find(table.stream, stored_id(waiting[place].id)):
                table.catch_up(row.seq)
                return [Done(request.id, "saved", row.seq) for request in waiting[: place + 1]]
    if len(waiting) == 1:
        return []
    undos = [(it.id, it.command.id) for it in waiting if isinstance(it.command, UndoRequest)]
    ids = {request.id for request in waiting}
    return [Done(id, "dropped", 0) for undo, undone in undos if undone in ids for id in (undone, undo)]


def _still_waiting(waiting: Sequence[Request], done: list[Done]) -> list[Request]:
    """An entry that turned out to hold one of the sender's requests is one that the sender knows of."""
    ids, known = {it.id for it in done}, max((it.seq for it in done if it.how == "already"), default=0)
    rest = (request for request in waiting if request.id not in ids)
    return [it if it.seen is None else replace(it, seen=max(it.seen, known)) for it in rest]


def _carry_out(table: Table, author: Author, waiting: Sequence[Request]) -> list[Done]:
    """The first request, together with the moves that follow if it is a move."""
    first = waiting[0]
    if first.only_after not in (None, table.seq):
        raise Collision("not-the-last-entry", last=table.seq, given=first.only_after)
    if first.answer and first.answer.version == "new-match":
        waiting = _in_current_match(table, waiting)
    writer = Writer(table, author, waiting)
    if isinstance(first.command, commands.MatchChoice):
        return [choose_match(writer, first.command)]
    command = _understood(table, writer.stored.match, first.command)
    if policy_of(table).app_deals:
        return [_at_practice_table(writer, command)]
    if move := _round_move(command):
        later = _moves_in(writer, waiting[1:]) if len(waiting) > 1 else ()
        return merge(writer, [(waiting[0], move), *later])
    if isinstance(command, commands.Correction):
        return [correct(writer, command)]
    return [_rearrange(writer, command)]


def _in_current_match(table: Table, requests: Sequence[Request]) -> list[Request]:
    return [replace(request, match=None, seen=table.seq) for request in requests]


def _understood(table: Table, match: Match, command: Command) -> Command:
    """Words become the command that they say, and a move that makes no sense in this match is refused."""
    if isinstance(command, Say):
        said = read_announcement(command.text, match, book.people(table))
        command = (
            commands.RenamePlayers({said.player: said.name}) if isinstance(said, Rename) else Announce(said)
        )
    if move := _round_move(command):
        check_entry(match, match.said(move))
    return command


def _round_move(command: Command) -> Move | None:
    """The move that it announces, unless that is a change to the match itself."""
    return command.move if type(command) is Announce and not command.move.changes_match else None


def _moves_in(writer: Writer, requests: Sequence[Request]) -> Iterator[tuple[Request, Move]]:
    """The moves up to the first request that is anything else."""
    for request in requests:
        try:
            command = _understood(writer.table, writer.stored.match, request.command)
        except Nonsense:
            return
        if not (move := _round_move(command)) or request.match != writer.request.match:
            return
        yield request, move


def _rearrange(writer: Writer, command: Command) -> Done:
    _refuse_if_match_changed(writer)
    match = writer.stored.match
    options, notation = match.rules.options, notation_of(match)
    match command:
        case commands.RenamePlayers(names):
            return arranging.rename(writer, names)
        case commands.ChangeRules():
            return arranging.change_rules(writer, command)
        case commands.ChangeTarget(target):
            return arranging.rearrange(writer, read_goal(target, notation, match.game.name, options))
        case commands.PlayOn(target):  # where the rounds were agreed, it is their new number
            text = f"{target} rounds" if match.standing.rounds else str(target)
            goal = read_goal(text, notation, match.game.name, options)
            return arranging.rearrange(writer, replace(goal, playing_on=True))
        case Announce(move) if isinstance(move, TableMove):
            return arranging.rearrange(writer, move)
    raise Forbidden("not-practice")


def _at_practice_table(writer: Writer, command: Command) -> Done:
    """Each seat has one phone and the app holds the cards, so there are no two versions to merge."""
    _refuse_if_match_changed(writer)
    policy, match, phone = practice_at(writer.table), writer.stored.match, writer.author.phone
    match command:
        case commands.DealRound():
            move = policy.deal(phone)
            if match.round.under_way or match.standing.winners:
                return writer.already()
        case commands.PlayOn(target):
            if match.standing.target >= target:
                return writer.already()
            move = policy.vetted(phone, NewTarget(target, playing_on=True))
        case Announce(move):
            check_entry(match, match.said(move))
            move = policy.vetted(phone, match.game.with_speaker(match.coming_round, move))
        case _:
            policy.check_may_correct()
    return writer.add(match.said(move), writer.request)


def _refuse_if_match_changed(writer: Writer) -> None:
    if writer.number != writer.table.number:
        raise Collision("new-match-begun")
