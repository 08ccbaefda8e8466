"""Where the app deals: whose seat is whose, and who can see which cards."""

import re
from unittest.mock import patch

import pytest

from referee.games.eights.moves import Challenge
from referee.games.eights.practice import table as app_player
from referee.games.eights.practice.dealer import Dealer
from referee.notation.write import write_move
from referee.tables import policy
from referee.tables.access import seats
from referee.tables.policy import SEED, practice_at
from referee.tables.table import now
from referee.web.eights import practice
from referee.web.live import updates
from referee.wording.eights.cards import card_name
from tests.web.support import Page, Phone, every_page


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(policy, "PACE", 0)
    monkeypatch.setattr(policy, "TIME_TO_CALL", 0)


def practise(ann, *seats, variant="classic", seed="fixed"):
    form = {"seat": ["person", *seats], "name": ["Ann", "Ben", "Cat"], "variant": variant}
    ann.at(ann.client.post("/practise/setup", data=form))
    if seed:
        with opened(ann) as table:
            table.store.set_note(table.stream, SEED, seed)
            policy._secrets._kept.clear()
    ann.get()
    return ann


def opened(phone):
    tables = phone.app.extensions["tables"]
    return tables.open(tables.find(phone.join[3:], "join"))


def hands(phone):
    with opened(phone) as table:
        return practice.dealer(table).hands


def advised(phone):
    """Whose turn it is, and a good move in words."""
    with opened(phone) as table:
        match = table.current.match
        _, move = app_player.best_move(match, practice_at(table).seed, match.round.turn)
        move = Challenge(move.player, True) if isinstance(move, Challenge) else move
        return match.round.turn, write_move(move, match, match.rules.options)


def let_the_app_move(phone):
    seq = None
    while seq != (report := phone.report())["seq"]:
        seq = report["seq"]
    return report


def test_practise_deals_at_once_and_never_the_same_cards(ann):
    dealt = [hands(practise(ann, "easy", seed=None)) for _ in range(2)]
    assert dealt[0] != dealt[1]
    assert ann.at(ann.client.post("/practise")).report()["table"]["cards"]["Player 1"] == 5


def test_a_seat_belongs_to_the_first_phone_that_claims_it(ann, restart):
    ben, late = practise(ann, "person", "easy").another(), ann.another()
    assert ben.post("/me", player=2).status_code == 303
    restart()
    assert [late.post("/me", player=player).status_code for player in (1, 2, 3, 9)] == [409] * 4
    assert ben.post("/me", player=1).status_code == 403
    assert ben.post("/me", player=2).status_code == 303


@pytest.fixture
def wait_for_seat(monkeypatch):
    def wait():
        later = seats.now() + seats.WAIT_FOR_SEAT
        monkeypatch.setattr(seats, "now", lambda: later)

    return wait


def test_a_lost_seat_passes_to_the_phone_that_asked_and_waited(ann, wait_for_seat, restart):
    found_again, other = practise(ann, "person").another(), ann.another()
    assert "Ask for Ann's seat" in Page(found_again.get("/me")).words
    assert [found_again.post("/me", player=1).status_code for _ in range(2)] == [409, 409]
    wait_for_seat()
    restart()
    assert other.post("/me", player=1).status_code == 409
    assert found_again.post("/me", player=1).status_code == 303
    assert (ann.say("Ann: draws").status_code, found_again.say("Ann: draws").status_code) == (403, 200)
    wait_for_seat()
    assert other.post("/me", player=1).status_code == 409, "its request was for the last holder's seat"


@pytest.mark.parametrize("sign_of_life", ["a move", "a page load", "an open page"])
def test_a_seat_that_is_in_use_never_passes_on(ann, wait_for_seat, sign_of_life):
    other = practise(ann, "person").another()
    other.post("/me", player=1)
    wait_for_seat()
    with {"a move": lambda: ann.say("draws"), "a page load": ann.get, "an open page": ann.stream}[
        sign_of_life
    ]():
        assert other.post("/me", player=1).status_code == 409
    assert other.post("/me", player=1).status_code == 409


@pytest.mark.parametrize(("second_seat", "status"), [("easy", 303), ("person", 409)])
def test_the_host_need_not_wait_for_a_seat_where_no_other_person_plays(ann, tables, second_seat, status):
    host = practise(ann, second_seat).another()
    host.client.get(f"/host/{tables.host.secret()}")
    assert host.post("/me", player=1).status_code == status


def test_a_seat_stored_as_a_key_is_held_and_can_pass_on(ann, wait_for_seat):
    other = practise(ann, "person").another()
    with opened(ann) as table:
        assert set(table.store.keys(table.stream)) == {"join", "watch"}
        table.store.set_keys(table.stream, {"seat 2 4f2a": f"seat/{table.stream}/2"})
    assert other.post("/me", player=2).status_code == 409
    wait_for_seat()
    assert other.post("/me", player=2).status_code == 303


@pytest.mark.parametrize("ends_by", ["the call", "the clock"])
def test_the_next_person_waits_while_another_may_still_call(ann, monkeypatch, ends_by):
    form = {"seat": ["person"] * 2, "name": ["Ann", "Ben"], "variant": "classic", "drawn-for": "classic"}
    ann.at(ann.client.post("/practise/setup", data=form | {"hand": "2"}))
    with opened(ann) as table:
        table.store.set_note(table.stream, SEED, "fixed")
        policy._secrets._kept.clear()
    phones = {1: ann, 2: ann.another()}
    phones[2].post("/me", player=2)
    while True:
        player, words = advised(ann)
        phones[player].says(words.removesuffix(", last card"))
        if words.endswith(", last card"):
            break
    monkeypatch.setattr(policy, "TIME_TO_CALL", 60_000)
    (following, words), seq = advised(ann), ann.report()["seq"]
    assert following != player
    response = phones[following].say(words)
    assert (response.status_code, "a moment" in response.text, ann.report()["seq"]) == (422, True, seq)
    if ends_by == "the call":
        phones[player].says(f"{['Ann', 'Ben'][player - 1]}: last card")
    else:
        monkeypatch.setattr(policy, "now", lambda: now() + 60_000)
    assert bool(phones[following].says(words)["rulings"]) == (ends_by == "the clock")


def test_no_request_on_the_watch_link_has_the_app_move(ann):
    watcher = practise(ann, "easy").watcher()
    while ann.says(advised(ann)[1])["table"]["turn"] == "Ann":
        pass
    seq = watcher.report()["seq"]
    every_page(watcher)
    assert watcher.report()["seq"] == seq < ann.report()["seq"]


def test_nobody_else_moves_for_a_seat_and_nothing_is_corrected(app, ann):
    ben, onlooker = practise(ann, "person", "easy").another(), ann.another()
    ben.post("/me", player=2)
    script = Phone(app, ann.join)
    script.client = app.test_client(use_cookies=False)
    onlooker.client.set_cookie("me", "1", path=ann.join)
    for other in (ben, onlooker, script):
        tries = [
            other.say("Ann: draws"),
            other.say("draws"),
            other.tap("draws", who=1),
            other.say("Cat: draws"),
        ]
        assert {response.status_code for response in tries} == {403}
    tries = [onlooker.tap(do=what) for what in ("deal", "rematch")] + [onlooker.get("/hint")]
    tries += [ann.tap(do="undo", target=2), ann.post("/m/1/fix/2", how="strike"), ann.post("/new")]
    tries += [ann.post("/players", do="leave", player=2), ann.post("/house-rules", hand="9")]
    tries += [ann.say(text) for text in ("Ben: is now called Bo", "Table: ends the match", "Dev: joins")]
    assert {response.status_code for response in tries} == {403}
    cheats = ("Ann: goes out", "Ann: shows 8", "Ann: deals 8H clubs", "Ann: is next on 7H", "Ann: leaves")
    assert {ann.say(text).status_code for text in cheats} == {422}
    assert ann.report()["seq"] == 2
    assert ann.say("Ann: draws").json["seq"] == 3


def test_a_card_that_does_not_fit_is_explained_and_not_played(ann):
    with opened(practise(ann, "easy")) as table:
        dealer = practice.dealer(table)
        card = min(set(dealer.hands[1]) - dealer.playable(table.current.match.round))
    for text in (card, f"{card}, let stand"):
        response = ann.tap(text)
        assert (response.status_code, "needed" in response.text) == (422, True)
    assert ann.report()["seq"] == 2


def test_the_shuffle_survives_a_restart(ann, restart):
    practise(ann, "easy", seed=None).says("draws")
    before = hands(ann)
    restart()
    assert hands(ann) == before
    assert all(card_name(card) in ann.get().text for card in before[1])


def test_the_app_takes_its_time_but_does_not_wait_for_a_clock_that_was_put_back(ann, monkeypatch):
    practise(ann, "easy")
    monkeypatch.setattr(policy, "PACE", 60_000)
    while ann.report()["table"]["turn"] == "Ann":
        ann.says(advised(ann)[1])
    seq = ann.report()["seq"]
    assert ann.report()["seq"] == seq
    monkeypatch.setattr(policy, "now", lambda: now() - 3_600_000)
    assert ann.report()["seq"] == seq + 1


def test_a_round_is_counted_by_itself_and_an_exported_match_is_an_ordinary_one(ann):
    practise(ann, "hard", "medium")
    while let_the_app_move(ann)["table"]:
        ann.says(advised(ann)[1])
    report = ann.report()
    assert (len(report["rounds"]), report["rulings"]) == (1, [])
    left = [card for hand in hands(ann).values() for card in hand]
    assert left and all(card_name(card) in ann.get().text for card in left)
    assert "Nobody" in Page(ann.get("/book")).words
    copy = ann.another().imports(ann.get("/backup.jsonl").data)
    assert copy.report()["totals"] == report["totals"]
    assert copy.say("Cat: goes out").status_code == 200


def test_no_page_or_file_names_a_hidden_card_or_the_seed(ann):
    practise(ann, "hard", "easy", variant="strict", seed="5eed" * 8)
    for _ in range(4):
        ann.says(advised(ann)[1])
        assert let_the_app_move(ann)["table"]
    with opened(ann) as table:
        dealer = practice.dealer(table)
        # Whoever holds them, the keypad lists the eights, and the house rules offer the jacks and two
        # cards that may be given a cost of their own.
        hidden = [
            card
            for card in dealer.hands[2] + dealer.hands[3] + dealer.stock
            if card[0] not in "8J" and card not in ("KH", "QS")
        ]
    naming = re.compile("|".join(["5eed" * 8, *(rf"\b{card}\b|{card_name(card)}" for card in hidden)]))
    for phone in (ann, ann.watcher()):
        responses = every_page(phone, ids=range(2, ann.report()["seq"] + 1))
        for path, response in responses.items():
            if response.status_code == 200 and path not in ("/rules", "/check"):  # the rest show examples
                assert not naming.findall(response.text), path


def all_received(phone, cards):
    """Everything that a phone can get without changing the table, less what differs on every asking."""
    seen = phone.sees()
    responses = every_page(phone, ids=(2, seen["seen"]))
    responses |= {path: phone.get(path) for path in ("/hint", "/replay?if=must-play=yes", "/check?card=7H")}
    responses["home"] = phone.client.get("/")
    if phone.join.startswith("/t/"):
        texts = [*cards, "Ben: draws", "challenges and wins", "challenges and loses", "Ben: shows 8"]
        responses |= {f"tap {text}": phone.tap(text, id=text, **seen) for text in texts}
        responses |= {f"say {text}": phone.say(text) for text in texts}
        responses["reply"] = phone.tap(do="deal", id="deal", **seen)
    assert phone.sees() == seen
    differing = re.compile(r'since=\d+|name="form-id" value="\w+"')
    return {name: (it.status_code, differing.sub("", it.text)) for name, it in responses.items()}


@pytest.mark.parametrize("variant", ["strict", "uno", "countdown"])
def test_nothing_that_one_seat_or_a_watcher_receives_depends_on_other_hands_or_the_stock(
    ann, monkeypatch, restart, variant
):
    """Deal the hidden cards another way: if any answer changes by a byte, it was giving them away."""
    ben = practise(ann, "person", "person", variant=variant).another()
    phones, onlookers = {1: ann, 2: ben, 3: ann.another()}, [ann.another(), ann.watcher()]
    for player in (2, 3):
        phones[player].post("/me", player=player)
    copy = Dealer.copy

    def swapped(dealer):
        twin = copy(dealer)
        hidden = twin.hands[2] + twin.hands[3] + twin.stock
        twin.hands[2], twin.hands[3] = ([hidden.pop() for _ in twin.hands[player]] for player in (2, 3))
        twin.stock, twin._bluffed = hidden, not twin._bluffed
        return twin

    for moves in (0, 7):
        for _ in range(moves):
            player, words = advised(ann)
            phones[player].says(words)
            let_the_app_move(ann)
        held = hands(ann)
        theirs = sorted({*held[2], *held[3]} - {*held[1]})[:4]
        true = [all_received(phone, theirs) for phone in (ann, *onlookers)], ben.get().text
        with monkeypatch.context() as patch:
            for module in (practice, app_player):
                real = module.dealer_for
                patch.setattr(module, "dealer_for", lambda *args, real=real: swapped(real(*args)))
            restart()
            assert [all_received(phone, theirs) for phone in (ann, *onlookers)] == true[0]
            assert ben.get().text != true[1], "the other deal was in force"
        restart()


def test_an_open_page_stops_showing_a_hand_once_its_seat_has_passed_to_another_phone(ann):
    practise(ann, "easy")
    with opened(ann) as table:
        [(seat, holder)] = seats.holders(table).items()

    def renderer_for(phone):
        with ann.app.test_request_context(ann.join), patch.object(updates, "phone", lambda: phone):
            ann.app.preprocess_request()
            return updates.UpdateRenderer()

    old, new = renderer_for(holder), renderer_for("new")
    with opened(ann) as table:
        assert "Your hand" in old.html(table)
        seats.take(table, "new", seat, at_once=True)
        assert "Your hand" in new.html(table) and "Your hand" not in old.html(table)
