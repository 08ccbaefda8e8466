"""`say`, `report.json`, `log.txt` and `stream`, as a script's author meets them."""

import json
from pathlib import Path

import pytest

from referee.core import limits
from referee.web.live.connection import following
from tests.web.support import COUNTING, DEALT, THREE, WON, events_in

CASES = sorted((Path(__file__).parents[2] / "notation" / "cases").glob("*.txt"))


def test_say_gives_the_new_seq_the_table_and_no_rulings_for_a_card_that_fits(ann):
    answer = ann.imports(DEALT).say("Ann: 7S", after=2).json
    assert (answer["seq"], answer["rulings"]) == (3, [])
    table = {"turn": "Ben", "top": "7S", "suit": "S", "stock": 52 - 15 - 1}
    assert answer["table"].items() >= (table | {"cards": {"Ann": 4, "Ben": 5, "Cat": 5}}).items()
    assert ann.report()["seq"] == 3


def test_a_foul_is_kept_and_only_its_own_ruling_comes_back_with_its_line_in_the_log(ann):
    answer = ann.imports(DEALT).says("Ben: 9H", "Ann: 9S")
    [ruling] = answer["rulings"]
    assert (ruling["player"], ruling["code"]) == ("Ann", "no-match")
    assert ann.get("/log.txt").text.splitlines()[ruling["line"] - 1] == "Ann: 9S"
    assert ann.report()["rulings"][1] == ruling
    assert answer["table"]["top"] == "7H"


def test_say_needs_no_round_lines_and_the_match_ends_at_its_target(ann):
    ann.imports(THREE + "Target: 100").says("Ann: collects 60 points", "Ann: deals 4C", "Ben: goes out")
    assert ann.says("Ann: shows 8 8", "Cat: shows K")["table"] is None
    report = ann.report()
    assert [round["points"]["Ben"] for round in report["rounds"]] == [0, 110]
    assert (report["totals"], report["winners"]) == ({"Ann": 60, "Ben": 110, "Cat": 0}, ["Ben"])
    assert [ruling["code"] for ruling in ann.says("Ben: deals 4C")["rulings"]] == ["match-over"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_a_log_said_line_by_line_is_the_same_as_the_log_imported(ann, case):
    header, _, rounds = case.read_text("utf-8").partition("Round 1\n")
    lines = [line for line in rounds.splitlines() if ":" in line.partition("#")[0]]
    whole = ann.imports(case.read_bytes()).report()
    ann.imports(header).says(*lines)
    assert ann.report() == whole


@pytest.mark.parametrize("id", ["a1", "é 😀", "x" * 5000, "line\nbreak\0"], ids=lambda id: ascii(id[:9]))
def test_the_same_id_again_adds_nothing_even_after_a_restart_or_with_a_stale_after(ann, restart, id):
    first = ann.imports(DEALT).say("Ann: 9S", id=id, after=2).json
    assert ann.say("Ann: draws", id=id + "+").json["seq"] == 4
    for _ in range(2):
        for again in (ann.say("Ann: 9S", id=id, after=2), ann.say("Ann: 9S", id=id), ann.say("?", id=id)):
            assert (again.status_code, again.json["seq"], again.json["rulings"]) == (200, 3, first["rulings"])
        restart()
    assert ann.moves() == ["Cat: deals 7H", "Ann: 9S", "Ann: draws"]


def test_the_same_id_adds_nothing_to_the_next_match_but_is_free_at_another_table(ann):
    ann.imports(COUNTING).say("Ann: leaves", id="a")
    ann.tap(do="rematch")
    assert ann.say("Ben: goes out", id="a").status_code == 200
    assert ann.moves() == []
    ann.imports(THREE).say("Ben: goes out", id="a")
    assert ann.moves() == ["Ben: goes out"]


@pytest.mark.parametrize("after", [0, 1, 3, -1, 10**30])
def test_an_after_that_is_not_the_last_entry_is_a_conflict(ann, after):
    response = ann.imports(DEALT).say("Ann: 7S", id="a", after=after)
    assert response.status_code == 409
    assert "last entry is 2" in response.json["error"]
    assert ann.say("Ann: 7S", id="a", after=2).json["seq"] == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann: 1S", "no one of spades"),
        ("Anne: 7S", "anne"),
        ("Ann: joker", "no joker"),
        ("Ann: 7S quickly", "quickly"),
        ("Ann: 7S\nBen: 7C", "ben"),
        (" ", "nothing was said"),
        ("Ann: 7S" + " " * 494, "500 characters"),
        ("Table: target 100001", "100,000"),
        ("x" * 41 + ": joins", "40 characters"),
        ("Ann: is now called ben", "two players"),
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_read_is_refused_with_the_cause(ann, text, cause):
    response = ann.imports(DEALT).say(text)
    assert response.status_code == 422
    assert cause in response.json["error"].lower()
    assert ann.report()["seq"] == 2


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"Ann: 7S",
        b"[]",
        b'{"text": "Ann: 7S"}',
        b'{"text": "Ann: 7S", "id": ""}',
        b'{"text": 7, "id": "a"}',
        b'{"text": "Ann: 7S", "id": "a", "after": "2"}',
        b'{"text": "\xff", "id": "a"}',
        b'{"text": "Ann: 7S", "id": "\\ud800"}',
        b'{"x": ' + b"[" * 30_000,
    ],
    ids=lambda body: ascii(body[:45]),
)
def test_a_body_of_the_wrong_shape_is_refused(ann, body):
    response = ann.imports(DEALT).client.post(f"{ann.join}/say", data=body)
    assert response.status_code == 422
    assert " id" in response.json["error"].replace('"', "")
    assert ann.report()["seq"] == 2


def test_a_thirteenth_player_is_refused(ann):
    response = ann.imports("Players: " + ", ".join("ABCDEFGHIJKL")).say("Max: joins")
    assert (response.status_code, "12" in response.json["error"]) == (422, True)


def test_a_full_match_refuses_more_but_can_be_exported_imported_and_followed(ann, monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES", 4)
    ann.imports(DEALT).says("Ann: draws", "Ann: draws")
    response = ann.say("Ann: draws")
    assert (response.status_code, "at most 4 entries" in response.json["error"]) == (422, True)
    for file in ("/log.txt", "/backup.jsonl"):
        assert ann.another().imports(ann.get(file).data).report() == ann.report()
    ann.tap(do="rematch")
    assert ann.says("Ann: deals 7H")["seq"] == 6


def test_a_script_gets_json_for_a_wrong_link_or_method(ann):
    ann.imports(DEALT)
    assert "method" in ann.get("/say").json["error"]
    ann.join = "/t/" + "0" * 32
    for response in (ann.say("Ann: 7S"), ann.get("/report.json"), ann.get("/stream")):
        assert (response.status_code, "link" in response.json["error"]) == (404, True)


def test_a_join_link_with_a_slash_after_it_still_opens(ann):
    assert ann.imports(DEALT).get("/").status_code == 200


def test_the_stream_starts_with_the_table_and_has_one_event_for_each_change(ann):
    with ann.imports(DEALT).stream() as response:
        assert response.mimetype == "text/event-stream"
        assert [event["id"] for event in events_in(next(response.response))] == ["2"]
        ann.says("Ann: 7S", "Ben: 7C")
        ann.say("nonsense")
        ann.tap(do="undo", target=4)
        events = events_in(next(response.response))
    assert [json.loads(event["data"])["seq"] for event in events] == [3, 4, 5]
    assert json.loads(events[-1]["data"])["table"]["top"] == "7S"


def test_the_stream_follows_a_rematch_and_beats_while_nothing_happens(ann, monkeypatch):
    monkeypatch.setattr(following, "HEARTBEAT", (0.01, 0.01))
    with ann.imports(WON).stream() as response:
        next(response.response)
        assert next(response.response).startswith(b":")
        ann.tap(do="rematch")
        [event] = events_in(next(response.response))
    assert json.loads(event["data"]) == {"seq": 3, "match": 2, "table": None}
