"""Phones that are out of step with the table, by a moment or a whole round, still leave the right score."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.phones import UNDO, ranks


def back_online(phone):
    phone.context.set_offline(False)
    phone.settle()


def offline(new_phone, join, name="Ann"):
    phone = new_phone(join, name)
    phone.context.set_offline(True)
    return phone


def totals(server, join):
    return list(server.report(join)["totals"].values())


def test_dropping_one_waiting_tap_does_not_double_the_next(new_phone, server, table):
    phone = offline(new_phone, join := table())
    phone.tap("Ann", "3", "5", "Done", "Ben", "4", "0", "Done")
    server.say(join, "Ann: collects 30 points", "Ben: collects 40 points")
    phone.context.set_offline(False)
    phone.do("Keep the table's")
    assert totals(server, join) == [30, 40, 0, 0]


def test_a_tap_that_was_taken_back_is_not_asked_about(new_phone, server, table):
    phone = offline(new_phone, join := table())
    phone.tap("Ann", "3", "5", "Done", UNDO, "Ann", "3", "0", "Done")
    server.say(join, "Ann: collects 30 points")
    back_online(phone)
    assert server.log(join) == ["Ann: collects 30 points"]


def test_hands_counted_offline_go_to_each_player_in_turn(new_phone, server, table):
    phone = offline(new_phone, join := table())
    phone.tap("Ann", "Hand by hand", "Ben", "2", "0", "Done")
    phone.does_not_see("All hands")
    phone.sees("Cleo is left with")
    phone.shoot("counting-offline")
    phone.tap("3", "0", "Done", "4", "0", "Done", "Ben", "7", "Done")
    back_online(phone)
    assert totals(server, join) == [90, 7, 0, 0]


def test_losers_pay_can_be_scored_offline(new_phone, server, table):
    phone = offline(new_phone, join := table(header="Variant: mau-mau"))
    phone.tap("Ben", "7", "Done", "8", "Done", "9", "Done")
    phone.sees("Who went out?")
    back_online(phone)
    assert totals(server, join) == [7, 0, 8, 9]


def test_a_refereed_round_can_be_ended_and_scored_offline(new_phone, server, table):
    phone = offline(new_phone, join := table("Grandma: deals 7H", header="House rules: hand=1"))
    phone.tap("two of hearts", "Out…", "Ann", "2", "5", "Done")
    back_online(phone)
    assert server.log(join)[1:] == ["Ann: 2H", "Ann: collects 25 points"]


def test_a_deal_undone_offline_can_be_made_again(new_phone, server, table):
    phone = offline(new_phone, join := table(header="Variant: action"))
    phone.tap("Refereed", "seven", "hearts")
    expect(phone.key("Draw 1")).to_be_visible()
    phone.tap(UNDO, "six", "hearts")
    back_online(phone)
    assert server.log(join) == ["Grandma: deals 6H"]


def test_an_undo_or_an_answer_that_is_waiting_cannot_be_tapped_again(new_phone, table):
    phone = offline(new_phone, table("Grandma: deals 7H", "Ann: 2H", "Ben: 3H", header="House rules: hand=2"))
    phone.tap("Drew 2")
    expect(phone.key("Drew 2")).to_be_disabled()
    expect(phone.key("They did say it")).to_be_disabled()
    phone.tap(UNDO)
    expect(phone.key("Drew 2")).to_be_enabled()
    phone.tap(UNDO)
    expect(phone.key(UNDO)).to_be_disabled()


@pytest.mark.parametrize(
    ("header", "lines", "key", "log"),
    [
        ("Variant: switch", [], "Cleo", ["Cleo: goes out"]),
        ("Variant: draw-one", ["Grandma: deals 7H"], "Draw", ["Grandma: deals 7H", "Ann: draws"]),
        ("Variant: uno", ["Grandma: deals 7R"], "red nine", ["Grandma: deals red 7", "Ann: red 9"]),
        ("", ["Ann: collects 5 points", "Ben: collects 6 points"], UNDO, ["Ann: collects 5 points"]),
    ],
)
def test_the_same_key_a_moment_after_another_phone_is_asked_about(
    new_phone, server, table, header, lines, key, log
):
    join = table(*lines, header=header)
    first, second = new_phone(join, "Ann"), new_phone(join, "Ben")
    first.do(key)
    expect(second.page.locator("#view")).to_have_attribute("data-seq", str(server.report(join)["seq"]))
    second.tap(key)
    second.do(re.compile("^The same|^No, one is enough"))
    assert server.log(join) == log


def test_another_key_a_moment_after_another_phone_simply_follows(new_phone, server, dealt):
    phone = new_phone(dealt, "Ben")
    phone.page.clock.set_fixed_time(0)
    spots = {card: phone.spot(f"seven of {card}") for card in ("spades", "clubs", "diamonds")}
    server.say(dealt, "Ann: 7S")
    phone.sees_turn("Ben")
    assert [phone.spot(f"seven of {card}") for card in ("clubs", "diamonds")] == list(spots.values())[1:]
    phone.do("seven of clubs")
    assert server.log(dealt)[1:] == ["Ann: 7S", "Ben: 7C"]


def test_a_half_typed_heap_does_not_overwrite_a_hand_counted_meanwhile(new_phone, server, table):
    phone = new_phone(join := table(), "Ann")
    phone.tap("Ann", "2", "5")
    server.say(join, "Ann: goes out", "Ben: shows 10 points")
    phone.sees("holds 10")
    phone.tap("Done")
    phone.sees("Ben was left with 10 points", "#accounts")
    phone.do("Keep the table's")
    assert server.log(join) == ["Ann: goes out", "Ben: shows 10 points"]


@pytest.mark.parametrize("keys", [("2", "5"), ranks("king")], ids=["digits", "cards"])
def test_a_half_typed_count_is_not_dropped_in_silence_when_the_round_is_scored(
    new_phone, server, table, keys
):
    phone = new_phone(join := table(), "Ann")
    phone.tap("Ann", *keys)
    server.say(join, "Ben: collects 30 points")
    phone.sees("The round changed before your number was entered")
    phone.shoot("count-overtaken")
    phone.do("Ann", "2", "5", "Done")
    phone.does_not_see("The round changed")
    assert totals(server, join) == [25, 30, 0, 0]


@pytest.mark.parametrize("typed", ["", "3"])
def test_a_count_goes_on_when_this_phones_earlier_round_arrives(new_phone, server, table, typed):
    phone = offline(new_phone, join := table())
    phone.tap("Ann", "1", "0", "Done", "Ben", *typed)
    back_online(phone)
    phone.sees("Round 2")
    phone.does_not_see("The round changed")
    phone.do(*"34".removeprefix(typed), "Done")
    assert totals(server, join) == [10, 34, 0, 0]


def test_a_double_tap_on_an_answer_does_not_press_the_key_beneath_it(new_phone, server, table):
    phone = offline(new_phone, join := table())
    x, y = phone.spot("Listen")
    phone.tap("Ben", "2", "0", "Done")
    server.say(join, "Ben: collects 25 points")
    phone.context.set_offline(False)
    expect(phone.key("Both happened")).to_be_enabled()
    phone.page.evaluate("addEventListener('click', ({ target }) => (window.pressed = target.id))")
    at = time.time()
    for moment in at, at + 0.2:  # dated taps, since the machine may be slow between them
        for kind in "mousePressed", "mouseReleased":
            tap = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": moment}
            phone.context.new_cdp_session(phone.page).send("Input.dispatchMouseEvent", tap)
        phone.settle()
    expect(phone.page.locator("#load-listen")).to_be_visible()
    assert (phone.page.evaluate("pressed"), totals(server, join)) == ("", [0, 45, 0, 0])


def test_after_back_the_form_starts_the_game_that_it_shows(new_phone, server):
    phone = new_phone("/")
    phone.page.locator(".variants summary").tap()
    phone.page.locator("[name=variant][value=uno]").check()
    phone.sees("UNO", ".variants summary")
    phone.follow("Enter a code", scroll=True)
    phone.page.go_back()
    shown = phone.page.locator(".variants summary b").inner_text()
    phone.field("Player 1").fill("Ann")
    phone.field("Player 2").fill("Ben")
    phone.follow("Start the match", scroll=True)
    assert f"Variant: {shown.lower()}\n" in server.ask("GET", f"{phone.path}/log.txt").text
