"""The keys of the live page, beyond an ordinary round."""

import re

from playwright.sync_api import expect

from tests.browser.phones import UNDO, ranks

TWO_CARDS = "House rules: hand=2"


def test_an_announcement_can_be_typed(new_phone, table):
    phone = new_phone(table("Grandma: deals 7C", header=TWO_CARDS), "Ann")
    phone.say("queen of clubz")
    phone.sees("clubz", "#note")
    expect(phone.field("Type or dictate a move")).to_have_value("queen of clubz")
    phone.say("queen of clubs, last card")
    phone.sees("Ann played the queen of clubs, and said “last card”")
    expect(phone.page.locator(".call")).to_have_text(["Last card! Ben"])  # not Ann: Ben may call ahead
    phone.does_not_see("clubz")


def test_and_another_adds_a_card_to_the_last_play(new_phone, server, table):
    join = table("Grandma: deals 7H", header="House rules: same-rank=yes")
    phone = new_phone(join, "Ann")
    phone.do("four of hearts")
    phone.do("And another", "four of spades")
    phone.sees("Spades", ".board")
    phone.sees_hands(3, 5, 5, 5)
    assert server.log(join)[1:] == ["Ann: 4H 4S"]


def test_every_tap_on_draw_counts(new_phone, dealt):
    phone = new_phone(dealt, "Ann")
    phone.play("Draw", "Draw", "Draw")
    phone.sees("Ann drew 3 cards")
    phone.say("draws 2")
    phone.sees("Ann drew 5 cards")


def test_an_unanswered_penalty_stops_nobody_else_and_can_be_waived(new_phone, server, table):
    join = table("Grandma: deals 7H", "Ann: 2H", "Ben: 3H, last card", header=TWO_CARDS)
    phone = new_phone(join, "Ann")
    phone.do("four of hearts")
    phone.sees_turn("Grandma")
    phone.do("They did say it")
    phone.does_not_see("did not say")
    assert not server.report(join)["rulings"]


def test_a_foul_can_be_answered_without_scrolling_while_the_last_card_key_shows(new_phone, table):
    phone = new_phone(table("Grandma: deals QD", "Ann: 7D", "Ben: KS", header=TWO_CARDS), "Ann")
    expect(phone.key(re.compile("^Last card!"))).to_be_in_viewport(ratio=1)
    phone.do("Let it stand")
    phone.sees("Spades", ".board")


def test_two_phones_count_their_own_hands_at_once(new_phone, table):
    join = table()
    ann, ben = new_phone(join, "Ann"), new_phone(join, "Ben")
    ben.tap("Refereed")  # a pad that was only opened gives way when the round ends
    ann.do("Cleo", "Hand by hand")
    ann.sees("Ann is left with")
    ben.sees("Ben is left with")
    ann.tap(*ranks("eight", "four"))
    ben.tap(*ranks("king", "nine"), "Erase")
    ann.do("Done")
    ben.sees("holds 54")
    ben.tap(*ranks("ace"))
    ben.sees("10 + 1 = 11")
    ben.do("Done")
    ann.sees("Grandma is left with")
    ann.do("7", "Done")
    ben.sees_scores(Ann=0, Ben=0, Cleo=72, Grandma=0)


def test_a_blocked_round_goes_to_the_lowest_hand(new_phone, server):
    phone = new_phone(server.table("Players: Ann, Ben, Cleo\nRound 1"), "Ann")
    phone.do("Blocked")
    for total in ("5", "20", "30"):
        phone.do(*total, "Done")
    phone.sees_scores(Ann=15 + 25, Ben=0, Cleo=0)


def test_going_out_on_a_jack_doubles_a_round_of_mau_mau(new_phone, server):
    phone = new_phone(server.table("Players: Ann, Ben\nVariant: mau-mau\nRound 1"), "Ben")
    phone.do("Out on a jack: double", "Ann")
    phone.do(*ranks("ace", "queen"), "Done")
    phone.sees_scores(Ann=0, Ben=2 * (11 + 3))


def test_a_joker_is_answered_in_one_tap(new_phone, table):
    phone = new_phone(table("Grandma: deals 9H", "Ann: joker", header="Variant: pesten"), "Ann")
    phone.do("two of clubs")
    phone.do("Draw 7")
    phone.sees_hands(6, 6, 14, 7)


def test_a_refereed_round_drops_to_scores_only_and_loses_nothing(new_phone, server, table):
    join = table("Grandma: deals 7H", "Ann: 7S")
    phone = new_phone(join, "Ann")
    phone.do("Menu", "Scores only from here")
    phone.do("Ben", "4", "0", "Done")
    phone.sees_scores(Ann=0, Ben=40, Cleo=0, Grandma=0)
    assert server.log(join)[:2] == ["Grandma: deals 7H", "Ann: 7S"]


def test_a_phone_left_on_another_pad_follows_the_table(new_phone, server, table):
    join = table(header="Target: 100")
    phone = new_phone(join, "Ann")
    phone.tap("Refereed")
    server.say(join, "Table: hearts called")
    phone.tap("Ben")
    server.say(join, "Ben: collects 100 points")
    phone.do("Rematch")
    phone.sees_scores(Ann=0, Ben=0, Cleo=0, Grandma=0)
    expect(phone.key(UNDO)).to_have_text("Undo starting this match")
