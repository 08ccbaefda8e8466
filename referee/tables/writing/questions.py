"""The questions that a table asks when it is unsure, and the answers that each offers."""

from collections.abc import Sequence
from typing import cast

from referee.tables.commands import Account, Answer, Choice, Question, Request, Version
from referee.wording import questions as words


class Unsure(Exception):
    """Nothing more is written until a person answers."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Asker:
    """Puts questions about the waiting requests. One answer settles them all."""

    def __init__(self, requests: Sequence[Request], seq: int) -> None:
        self._ids, self._seq = [request.id for request in requests], seq

    def versions_differ(self, phone: list[str], table: list[str], both: list[str]) -> Unsure:
        """`both` is empty if the two cannot both have happened."""
        return self._ask(words.versions_differ(bool(both)), table=table, phone=phone, both=both)

    def taken_back(self, moves: list[str]) -> Unsure:
        return self._ask(words.taken_back(), phone=moves)

    def logged_a_moment_ago(self, logged: str, repeated: str) -> Unsure:
        return self._ask(words.logged_a_moment_ago(logged, repeated))

    def undone_a_moment_ago(self) -> Unsure:
        return self._ask(words.undone_a_moment_ago())

    def corrected_first(self) -> Unsure:
        return self._ask(words.corrected_first())

    def moves_came_after(self, change: str, later: list[str]) -> Unsure:
        return self._ask(words.moves_came_after(), table=later, phone=[change])

    def table_changed(self, since: list[str]) -> Unsure:
        return self._ask(words.table_changed(), table=since)

    def match_goes_on(self, since: list[str]) -> Unsure:
        return self._ask(words.match_goes_on(), table=since)

    def other_match_chosen(self) -> Unsure:
        return self._ask(words.other_match_chosen())

    def match_left_behind(self, moves: list[str]) -> Unsure:
        return self._ask(words.match_left_behind(bool(moves)), phone=moves)

    def _ask(
        self,
        wording: words.Wording,
        table: Sequence[str] = (),
        phone: Sequence[str] = (),
        both: Sequence[str] = (),
    ) -> Unsure:
        """The last three are the moves in each version, in words."""
        answers = wording.answers.items()
        choices = [Choice(label, Answer(cast(Version, version), self._seq)) for version, label in answers]
        versions = {words.the_table(): table, words.this_phone(): phone, words.both(): both}
        accounts = [Account(whose, list(moves)) for whose, moves in versions.items() if moves]
        return Unsure(Question(wording.question, choices, self._ids, accounts))


def still_wanted(asked_about: Sequence[Request]) -> Unsure:
    """In place of a question whose reason has gone, as when another phone undoes its own version."""
    text, no, yes = words.still_wanted()
    taps = Account(words.this_phone(), [request.asked for request in asked_about])
    return Unsure(Question(text, [Choice(no), Choice(yes, asked="")], [it.id for it in asked_about], [taps]))


def doubtful_count(request_id: str, text: str, no: str, yes: str) -> Unsure:
    """A count that the referee would rule on, or an unlikely one, is more often a slip of the thumb."""
    return Unsure(Question(text, [Choice(no), Choice(yes, sure=True)], [request_id]))
