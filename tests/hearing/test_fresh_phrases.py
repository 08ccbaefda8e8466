"""Phrases that a model wrote without sight of the grammar.

The grammar has since been widened to fit earlier sets, and not sets 6 to 8, which give the manual's figure.
What is still not understood is listed in MISSED.
"""

import tomllib
from pathlib import Path

import pytest

from referee.core.entries import Replace, Undo
from referee.hearing.games import talk_of
from referee.hearing.readings import Reading
from referee.hearing.results import Answered, Asked, Ignored, Moves
from referee.hearing.understand import understand
from referee.notation.announcements import read_announcement
from tests.hearing.support import table

PHRASES = [
    phrase
    for path in sorted(Path(__file__).parent.glob("fresh_phrases_*.toml"))
    for phrase in tomllib.loads(path.read_text("utf-8"))["phrase"]
]
MISSED = {
    "I've got a seven of diamonds.": "asked",
    "I've got a red zero.": "asked",
    "Picking up... oh good, nine of hearts.": "asked",
    "I got the ten of hearts.": "let pass",
    "That's the four of hearts.": "asked",
    "How about a nice ten of hearts.": "let pass",
    "Another five, five of clubs.": "asked",
    # Set 6
    "I've got a yellow seven for you.": "let pass",
    "Let's go red four.": "let pass",
    "Picked one up, can't play it, pass.": "asked",
    "Hang on, that's actually a six.": "let pass",
    # Set 7
    "I'll start with the two of hearts.": "let pass",
    "There's a three of hearts.": "let pass",
    # Set 8
    "Seven of diamonds, Ben's turn.": "asked",
    "I'll stick a nine of hearts on there.": "let pass",
    "Careful, I'm on one card.": "asked",
    "Take a card, and it's the five of spades, I'll play it.": "asked",
    "Cat was holding two kings.": "let pass",
    "Where are we on points?": "let pass",
}
PLAYERS = "Ann, Ben, Cat"
SCENES = {
    "playing": table("Cat: deals 7H", players=PLAYERS),
    "just-played": table("Cat: deals 7H", "Ann: 5H", players=PLAYERS),
    "last": table("Cat: deals 7H", players=PLAYERS, rules="hand=2"),
    "uno": table("Cat: deals red 7", players=PLAYERS, variant="uno"),
    "scores": table(players=PLAYERS),
    "counting": table("Ann: goes out", players=PLAYERS),
}
PLAINLY = {
    "score": "what's the score?",
    "turn": "whose turn is it?",
    "suit": "what's the suit?",
    "top": "what's the top card?",
    "cards": "how many cards has {} got?",
    "fits": "can I play the {}?",
}


@pytest.mark.parametrize("phrase", PHRASES, ids=lambda phrase: phrase["says"])
def test_a_fresh_phrase(phrase):
    result = understand(phrase["says"], SCENES[phrase["scene"]])
    assert outcome_of(result, phrase) == MISSED.get(phrase["says"], "understood")


def outcome_of(result, phrase):
    match = SCENES[phrase["scene"]]
    if _outcome(result, match) == _outcome(_meant(phrase["means"], match), match):
        return "understood"
    return {Asked: "asked", Ignored: "let pass"}.get(type(result), "misread")


def _meant(means, match):
    kind, _, rest = means.partition(": ")
    if kind == "talk":
        return Ignored()
    if kind == "undo":
        return Undo(match.timeline.to_undo)
    if kind == "question":
        topic, _, subject = rest.partition(" ")
        answer = understand(PLAINLY[topic].format(subject), match)
        assert isinstance(answer, Answered)
        return answer
    if kind == "correct":
        return Replace(match.rounds[-1].steps[-1].id, read_announcement(rest, match, {}))
    return Moves(tuple(read_announcement(line, match, {}) for line in means.split("; ")))


def _outcome(result, match):
    """The same for two results that score and rule alike."""
    if isinstance(result, Moves):
        return talk_of(match).consequence(Reading(match, result.moves))
    if isinstance(result, Replace):
        return talk_of(match).consequence(Reading(match, (result.move,), result.target))
    return Ignored() if isinstance(result, Ignored) else result
