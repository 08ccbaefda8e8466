import pytest

from referee.core.errors import Nonsense
from referee.notation.announcements import read_announcement
from referee.notation.read import Unreadable, read_log
from referee.notation.write import write_log
from tests.notation.support import read, refusal

PLAYERS = "Players: Ann, Ben"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("7S", "Expected a name, a colon"),
        ("Round x", "such as “Round 2”"),
        ("Anne: 7S", "Nobody here is called “Anne”. Expected Ann or Ben."),
        ("Target: 200", "Expected a card such as 7S"),
        ("Ann:", "Expected a card such as 7S"),
        ("Ann: sings", "“sings” was not understood"),
        ("Ann: 7S quickly", "“quickly” is not a card"),
        ("Ann: passes twice", "was not understood"),
        ("Ann: 8C hearts clubs", "“hearts” is not a card"),
        ("Ann: 7", "Which seven?"),
        ("Ann: 1H", "no one of hearts"),
        ("Ann: plays 11H", "“11h” is not a card"),
        ("Ann: queen of cups", "“cups” is not a suit"),
        ("Ann: joker", "deck has no joker"),
        ("Ann: 8C red", "no such suit"),
        ("Ann: deals 7H 9C", "Expected one card"),
        ("Ann: draws 0", "from 1 to 1,000"),
        ("Ann: draws -1", "from 1 to 1,000"),
        ("Ann: draws 1.5", "from 1 to 1,000"),
        ("Ann: shows 60", "write “60 points”"),
        ("Ann: shows 1", "write “1 points”"),
        ("Ann: collects 0", "write “0 points”"),
        ("Ann: shows 2,3 points", "whole number"),
        ("Ann: shows 2 300 points", "whole number"),
        ("Ann: shows A king", "one card or two"),
        ("Ann: goes out, let stand", "can be let stand"),
        ("Ann: catches Zed", "Nobody here is called “Zed”"),
        ("Ann: is now called ben", "Two players are called"),
        ("Table: sings", "target, house rules, seats or ends the match"),
        ("Table: house rules skip", "such as knock-out=yes"),
    ],
)
def test_every_word_must_be_understood(line, expected):
    message = refusal(PLAYERS, "Round 1", line)
    assert message.startswith(f"Line 3, “{line}”: ")
    assert expected in message


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Date: Friday", "Expected Players, Variant"),
        ("A second title", "Expected Players, Variant"),
        ("Ben: deals 7H", "“Round 1” before the moves"),
        ("Players: Cat, Dan", "gives its players twice"),
        ("Variant: poker", "The variants are: classic"),
        ("Target: lots", "whole number"),
        ("Target: 1.000", "whole number"),
        ("Target: 0 rounds", "whole number"),
        ("House rules: stackng=yes", "Did you mean stacking?"),
        ("House rules: stacking=maybe", "can be yes or no"),
        ("House rules: skip=Q, skip=K", "given twice"),
        ("House rules: skip=Z", "ranks or cards"),
        ("House rules: values=8", "pairs of a rank and its points"),
    ],
)
def test_a_bad_header_line_is_named(line, expected):
    message = refusal(PLAYERS, line, "Round 1")
    assert message.startswith(f"Line 2, “{line}”: ")
    assert expected in message


def test_every_bad_line_is_reported_in_order():
    with pytest.raises(Unreadable) as caught:
        read(PLAYERS, "Target: x", "Variant: y", "Round 1", "Ann: ?", "Ben: deals 7H", "Zed: 7S")
    assert [problem.line for problem in caught.value.problems] == [2, 3, 5, 7]


def test_a_file_full_of_bad_lines_gets_a_short_message():
    message = refusal(PLAYERS, "Round 1", *["Ann: ?"] * 1200).splitlines()
    assert (len(message), message[-1]) == (101, "1,100 more lines cannot be read.")


@pytest.mark.parametrize("text", ["", "\n\n", "A title", "Round 1\nAnn: 7S"])
def test_the_players_are_required(text):
    assert "needs a line such as “Players: Ann, Ben”" in refusal(text)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_another_encoding_is_named_as_the_cause(encoding):
    with pytest.raises(Nonsense, match="not UTF-8"):
        read_log("Players: Zoë, Ben".encode(encoding))


def test_a_message_never_repeats_a_control_character():
    assert "\x1b" not in refusal(PLAYERS, "Round 1", "\x1b[32mAnn: 7S")


def players(count):
    return "Players: " + ", ".join(f"P{n}" for n in range(count))


@pytest.mark.parametrize(
    ("log", "most", "named"),
    [
        (players, 12, "2 to 12 players"),
        (lambda n: players(4 - n), 2, "2 to 12 players"),
        (lambda n: f"Players: Ann, {'李' * n}", 40, "at most 40 characters"),
        (lambda n: "Players: Ann, " + "e\u0301" * n, 40, "at most 40 characters"),
        (lambda n: f"{'x' * n}\n{PLAYERS}", 200, "at most 200 characters"),
        (lambda n: f"{PLAYERS}\nTarget: {n}", 100_000, "1 to 100,000"),
        (lambda n: f"{PLAYERS}\nRound 1\n" + "Ann: passes".ljust(n, "."), 500, "at most 500 characters"),
        (lambda n: f"{PLAYERS}\n".ljust(n, "#"), 5 * 2**20, "at most 5 MB"),
        (lambda n: f"{PLAYERS}\nRound 1\n" + "Ann: passes\n" * (n - 1), 50_000, "at most 50,000 entries"),
        (
            lambda n: f"{PLAYERS}\nRound 1\n" + "".join(f"P{p}: joins\n" for p in range(2, n)),
            50,
            "At most 50",
        ),
        (lambda n: f"{PLAYERS}\nJoining later: {players(n - 2)[9:]}", 50, "At most 50"),
    ],
)
def test_a_limit_may_be_reached_and_is_named_when_passed(log, most, named):
    assert read(log(most)).start.seats
    assert named in refusal(log(most + 1))


def test_a_typed_announcement_has_the_same_limit():
    with pytest.raises(Nonsense, match="at most 500 characters"):
        read_announcement("passes".ljust(501), read(PLAYERS))


@pytest.mark.parametrize(
    ("names", "expected"),
    [("Ann, , Ben", "cannot be blank"), ("Zoë, ZOE\u0308", "Two players"), ("Ann, B\x07n", "control")],
)
def test_names_must_be_told_apart(names, expected):
    assert expected in refusal(f"Players: {names}")


def test_our_own_longer_spelling_of_a_move_reads_back():
    text = write_log(read(PLAYERS, "Variant: uno", "Round 1", "Ann: shows" + " +4" * 160))
    assert len(text) > 2_000
    assert write_log(read(text)) == text
