"""The real model, on one synthetic voice."""

import pytest
from click.testing import CliRunner

from referee.cli.listen import listen
from referee.hearing.listening import model_files, recognise
from referee.hearing.weighing import understand_speech
from tests.hearing.support import needs, shown, table

needs("onnx", "onnxruntime", "huggingface_hub", "piper")

import numpy as np  # noqa: E402

from referee.hearing import listening  # noqa: E402
from referee.hearing.speech import graphs  # noqa: E402
from tests.hearing.voices import RATE, echoing, in_a_room, spoken, wav  # noqa: E402


def heard(samples):
    match = table("Cy: deals 7C")
    return shown(understand_speech(recognise(wav(samples), match), match).result, match)


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("Five of clubs.", "Ann: 5C"),
        ("Eight of hearts, calling clubs.", "Ann: 8H clubs"),
        ("Ann draws three and plays the seven of spades.", "Ann: draws 3; Ann: 7S"),
        ("I play the queen of diamonds.", ["Ann: plays an unseen card; Ben: QD", "Ann: QD"]),
        ("Whose turn is it?", "It is Ann's turn."),
        ("I had the queen of clubs last time.", "Ignored"),
    ],
)
def test_speech_is_heard(words, meant):
    assert heard(spoken(words)) == meant


@pytest.mark.parametrize(
    ("words", "meant"),
    [("Five of clubs.", "Ann: 5C"), ("Jack of clubs.", "Ann: JC"), ("Ann takes a card.", "Ann: draws 1")],
)
def test_speech_is_heard_through_echo_and_talk(words, meant):
    assert heard(in_a_room(spoken(words, "flite-slt"), np.random.default_rng(1))) == meant


@pytest.mark.parametrize(
    ("words", "meant"),
    [("Ann played a card.", "Ann: plays an unseen card"), ("Ben has three cards.", "Ben: has 3 cards")],
)
def test_a_hole_in_the_log_is_mended_by_voice(words, meant):
    """Piper varies, and at times its “Ann” and “Ben” are close enough to ask about."""
    assert heard(spoken(words, "flite-rms")) == meant


def test_the_default_model_gets_the_adapter():
    *_, encoder, decoder = model_files()
    assert b"/plain" in graphs.encoder_graph(encoder)
    assert b"/plain" in graphs.decoder_graph(decoder)


def test_another_model_runs_as_it_is(monkeypatch):
    monkeypatch.setattr(graphs, "ADAPTED", {})
    monkeypatch.setattr(listening, "_models", {})
    encoder = model_files()[2]
    assert graphs.encoder_graph(encoder) == encoder.read_bytes()
    assert heard(spoken("I play the five of clubs.", "flite-rms")) == "Ann: 5C"


def test_silence_and_noise_are_let_pass():
    assert heard(np.zeros(0)) == heard(np.zeros(RATE)) == "Ignored"
    assert heard(np.random.default_rng(1).normal(0, 0.1, RATE)) == "Ignored"


@pytest.mark.parametrize("seconds_apart", [0.04, 0.35, 2], ids=["a shuffle", "a cough", "a bang"])
def test_clatter_is_let_pass(seconds_apart):
    rng, since_struck = np.random.default_rng(1), np.arange(RATE) / RATE % seconds_apart
    assert heard(echoing(rng.normal(0, 0.2, RATE) * np.exp(-30 * since_struck), rng)) == "Ignored"


def test_listen_prints_the_log_of_a_recording(tmp_path):
    talk = [
        "The first card is the seven of clubs.",
        "Seven of diamonds.",
        "Is there any more coffee in the kitchen?",
        "I play the king of spades.",
        "Never mind.",
        "I play the eight of hearts.",
        "Make it spades.",
        "I play the jack of spades.",
        "Sorry, queen of spades.",
        "I play the king of diamonds.",
    ]
    path = tmp_path / "round.wav"
    path.write_bytes(wav(np.concatenate([np.pad(spoken(words), RATE // 2) for words in talk])))
    result = CliRunner().invoke(listen, [str(path), "--players", "Ann,Ben"])
    assert result.stdout.partition("Round 1\n")[2] == "Ben: deals 7C\nAnn: 7D\nBen: 8H spades\nAnn: QS\n"
    assert "Not logged, as nobody answered: Heard “i play the king of diamonds”" in result.stderr
