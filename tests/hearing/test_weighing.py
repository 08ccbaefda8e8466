"""From the recogniser's guesses to a move, a question or nothing. No model is needed."""

import pytest

from referee.hearing.results import Guess, Speech
from referee.hearing.understand import understand
from referee.hearing.weighing import understand_speech
from tests.hearing.support import shown, table


def heard(guesses, transcript=None):
    match = table("Cy: deals 7H")
    speech = Speech(transcript or next(iter(guesses)), tuple(Guess(*guess) for guess in guesses.items()))
    return shown(understand_speech(speech, match).result, match)


@pytest.mark.parametrize(
    ("guesses", "meant"),
    [
        ({"five of hearts": 0, "nine of hearts": -5}, "Ann: 5H"),
        ({"five of hearts": 0, "ann five of hearts": -0.1}, "Ann: 5H"),
        ({"five of hearts": 0, "nine of hearts": -0.3}, ["Ann: 5H", "Ann: 9H"]),
        ({"five of spades": 0, "seven of spades": -0.3}, "Ann: 7S"),
        ({"five of spades": 0, "seven of spades": -7}, ["Ann: 5S", "Ann: plays an unseen card; Ben: 5S"]),
        ({"five of spades": 0, "seven of spades": -3.7}, ["Ann: 5S", "Ann: 7S"]),
        ({"eight of hearts": 0, "eight of hearts calling clubs": -0.5}, "Ann: 8H clubs"),
        ({"five of hearts": -20}, "Ignored"),
        ({"whose turn is it": 0}, "It is Ann's turn."),
    ],
)
def test_guesses_are_weighed(guesses, meant):
    result = heard(guesses)
    assert sorted(result) == meant if isinstance(meant, list) else result == meant


@pytest.mark.parametrize(
    ("transcript", "meant"), [("Yeah.", "Ann: 2H"), ("Would you?", "Ignored"), ("Here", "Ignored")]
)
def test_a_yes_must_be_clear(transcript, meant):
    match = table("Cy: deals 7H")
    speech = Speech(transcript, (Guess("yeah", -0.8),))
    assert shown(understand_speech(speech, match, understand("two of hearts?", match)).result, match) == meant


def test_a_common_phrase_beats_an_odd_one_that_sounds_a_little_likelier():
    assert heard({"try two hearts": 0, "ten of hearts": -0.3}, "Tried to hurt") == "Ann: 10H"


def test_a_move_is_not_lost_for_being_far_from_a_muffled_transcript():
    match = table("Cy: deals 7H")
    speech = Speech("For example, if it's", (Guess("ann plays the jack of hearts", -3),), confidence=-3)
    assert shown(understand_speech(speech, match).result, match) == "Ann: JH"


def test_a_muffled_move_is_asked_about():
    match = table("Cy: deals 7H")
    speech = Speech("Fine of hers", (Guess("five of hearts", 1),), confidence=-6)
    assert shown(understand_speech(speech, match).result, match) == ["Ann: 5H"]


@pytest.mark.parametrize(("confidence", "meant"), [(-2.5, ["Undo"]), (-4, "Ignored")])
def test_a_sound_in_which_no_word_is_likely_is_let_pass(confidence, meant):
    match = table("Cy: deals 7H")
    speech = Speech("a", (Guess("undo", -3.5 - confidence),), confidence)
    assert shown(understand_speech(speech, match).result, match) == meant


@pytest.mark.parametrize(
    ("guesses", "transcript", "meant"),
    [
        ({"undo": 0, "two of hearts": -9}, "Undo.", "Undo"),
        ({"undo": 0, "two of hearts": -3}, "Undo.", ["Undo", "Ann: 2H"]),
        ({"take that back": 0, "ten of hearts": -3}, "Take that back.", ["Undo", "Ann: 10H"]),
        ({"undo": -0.5}, "Andrew.", ["Undo"]),
        ({"undo": -0.5}, "Thank you.", "Ignored"),
    ],
)
def test_an_undo_must_be_clear(guesses, transcript, meant):
    assert heard(guesses, transcript) == meant


@pytest.mark.parametrize(
    ("reply", "meant"), [("yes", "Undo"), ("undo", "Undo"), ("no", "Dismissed"), ("two of hearts", "Ann: 2H")]
)
def test_a_doubtful_undo_is_settled_by_the_next_words(reply, meant):
    match = table("Cy: deals 7H")
    doubtful = Speech("Undo.", (Guess("undo", 0), Guess("two of hearts", -3)))
    asked = understand_speech(doubtful, match).result
    answer = Speech(reply, (Guess(reply, 0), Guess("four of hearts", -5)))
    assert shown(understand_speech(answer, match, asked).result, match) == meant


def test_a_guess_that_covers_only_part_of_the_talk_is_let_pass():
    assert heard({"draw": -2}, "Draw the curtains, would you?") == "Ignored"


def test_a_lone_number_that_sounds_like_another_word_is_asked_about():
    match = table("Ann: goes out", players="Ann, Ben", rules="scoring=losers-pay")
    speech = Speech("Bye.", (Guess("five", 0.2),), confidence=-0.3)
    assert shown(understand_speech(speech, match).result, match) == ["Ben: shows 5 points"]


@pytest.mark.parametrize(
    ("guesses", "transcript", "meant"),
    [
        ({"six": 0, "seven": -1.5}, "six", ["Ben: shows 6 points", "Ben: shows 7 points"]),
        ({"six": 0, "seven": -4}, "six", "Ben: shows 6 points"),
        ({"six": -0.3}, "teeth", ["Ben: shows 6 points"]),
        ({"six": -0.3}, "sit down", "Ignored"),
    ],
)
def test_a_lone_number_is_logged_only_if_no_other_comes_close(guesses, transcript, meant):
    match = table("Ann: goes out", players="Ann, Ben", rules="scoring=losers-pay")
    speech = Speech(transcript, tuple(Guess(*guess) for guess in guesses.items()), confidence=-1)
    assert shown(understand_speech(speech, match).result, match) == meant


@pytest.mark.parametrize(
    ("guesses", "transcript", "meant"),
    [
        ({"clubs": -3}, "gloves", "Ann: 8H clubs"),
        ({"no": 0, "spades": -0.5}, "no", "Ann: 8H spades"),
        ({"clubs": 0, "hearts": -0.5}, "clubs", "Ignored"),
        ({"clubs": -7}, "mugs", "Ignored"),
    ],
)
def test_a_suit_counts_for_more_when_it_has_been_asked_for(guesses, transcript, meant):
    match = table("Cy: deals 7H")
    speech = Speech(transcript, tuple(Guess(*guess) for guess in guesses.items()), confidence=-0.5)
    assert (
        shown(understand_speech(speech, match, understand("eight of hearts", match)).result, match) == meant
    )
