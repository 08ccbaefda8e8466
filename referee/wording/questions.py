"""What a table asks when it is unsure: each question, and the labels of its answers."""

from typing import NamedTuple

from referee.wording.language import _


class Wording(NamedTuple):
    question: str
    answers: dict[str, str]  # by the version that each keeps: see `tables.commands.Version`


def the_table() -> str:
    return _("The table")


def this_phone() -> str:
    return _("This phone")


def both() -> str:
    return _("Both")


def versions_differ(both_possible: bool) -> Wording:
    answers = {"table": _("Keep the table's"), "phone": _("Use this phone's")}
    if both_possible:
        answers["both"] = _("Both happened")
    return Wording(_("Another phone logged something else. Which is right?"), answers)


def taken_back() -> Wording:
    question = _("Another phone logged this too, and then took it back.")
    return Wording(question, {"table": _("Leave it out"), "both": _("Log it")})


def logged_a_moment_ago(logged: str, repeated: str) -> Wording:
    question = _("Another phone has just logged “{move}”. Is yours the same?", move=logged)
    return Wording(question, {"table": _("The same"), "both": _("No, add “{move}”", move=repeated)})


def undone_a_moment_ago() -> Wording:
    question = _("Another phone has just tapped Undo. Undo one more?")
    return Wording(question, {"table": _("No, one is enough"), "both": _("Yes, one more")})


def corrected_first() -> Wording:
    question = _("Another phone corrected that move first. Change it again?")
    return Wording(question, {"table": _("Leave it"), "both": _("Change it")})


def moves_came_after() -> Wording:
    question = _("The table has played on since then. Make the change anyway?")
    return Wording(question, {"table": _("Leave it"), "both": _("Change it")})


def table_changed() -> Wording:
    question = _("The match has moved on since this page was shown. Go ahead anyway?")
    return Wording(question, {"table": _("No"), "both": _("Go ahead")})


def still_wanted() -> tuple[str, str, str]:
    """The question, its no and its yes."""
    return _("The table changed before you answered. Do you still want this?"), _("No"), _("Go ahead")


def match_goes_on() -> Wording:
    question = _("This match is still being played. Leave it for another one?")
    return Wording(question, {"table": _("Play on"), "both": _("Leave this match")})


def other_match_chosen() -> Wording:
    question = _("Another phone has gone on to a new match. Leave it for another one?")
    return Wording(question, {"table": _("Stay in it"), "both": _("Leave this match")})


def match_left_behind(may_move: bool) -> Wording:
    answers = {"table": _("Drop it"), "both": _("In the earlier match")}
    if may_move:
        answers["new-match"] = _("In the new match")
    return Wording(_("A new match has begun since then. Where does this go?"), answers)
