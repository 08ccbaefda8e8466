"""Score sheets by thumb. A round takes its digits, and at most one more tap for each player."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import UNDO

ENTER = re.compile("^Enter")


@pytest.fixture
def sheet(table, new_phone):
    """Ann's phone, at a match of this game."""
    return lambda game, *lines: new_phone(table(*lines, header=f"Game: {game}"), "Ann")


def key(phone, name):
    pattern = re.compile(rf"^{re.escape(name)}( |$)") if isinstance(name, str) else name
    return phone.page.locator("#sheet").get_by_role("button", name=pattern)


def press(phone, *names):
    return phone.tap(*(key(phone, name) for name in names))


def number(phone, digits, then=ENTER):
    return press(phone, *("Minus" if it == "-" else it for it in digits), then)


def asks(phone, words):
    expect(phone.page.locator("#entry h2")).to_have_text(words)


def shows(phone, digits):
    expect(phone.page.locator("#entry output")).to_have_text(digits)


def totals(phone, *wanted):
    expect(phone.page.locator(".seats li > b")).to_have_text([str(it) for it in wanted])


def test_a_pad_takes_any_numbers(sheet):
    phone = sheet("Canasta")
    assert sum(number(phone, it) for it in ("120", "-35", "0", "7")) == len("120-3507") + 4
    totals(phone, 120, -35, 0, 7)
    phone.does_not_see("The round changed")


def test_hearts_fills_in_the_last_number(sheet):
    phone = sheet("Hearts")
    taps = sum(number(phone, it) for it in ("5", "13", "0"))
    shows(phone, "8")
    assert taps + press(phone, "Enter 8") == len("5130") + 4
    totals(phone, 5, 13, 0, 8)
    number(phone, "26")
    press(phone, "The rest have 0")
    totals(phone, 5, 39, 26, 34)
    phone.sees("for shooting the moon")


def test_spades_takes_a_tap_for_each_bid_and_each_count_of_tricks(sheet):
    phone = sheet("Spades")
    assert press(phone, "4", "Nil", "3", "5") + press(phone, "5", "0", "3", "Enter 5") == 8
    totals(phone, 71, 150)
    phone.sees("Ben: 100 for making nil.")
    asks(phone, "What does Ben bid?")


def test_wizard_offers_only_the_rounds_tricks(sheet):
    phone = sheet("Wizard")
    expect(key(phone, "2")).to_have_count(0)
    assert press(phone, "1", "0", "0", "1") + press(phone, "1", "The rest have 0") == 6
    totals(phone, 30, 20, 20, -10)
    expect(key(phone, "2")).to_have_count(1)


def test_skyjo_is_told_who_went_out_with_their_number(sheet):
    phone = sheet("Skyjo")
    taps = number(phone, "-2") + number(phone, "9", "Went out") + number(phone, "30") + number(phone, "14")
    assert taps == len("-293014") + 4
    totals(phone, -2, 18, 30, 14)
    phone.sees("9 doubled to 18")
    for digits in "1234":
        number(phone, digits)
    asks(phone, "Who went out?")


def test_rummy_adds_up_cards(sheet):
    phone = sheet("Rummy")
    phone.tap(phone.page.locator("[data-pick]").nth(1))
    assert 1 + press(phone, "K", "A", "Enter 11", "7", ENTER, "Q", "Q", "Enter 20") == 5 + 4
    totals(phone, 0, 38, 0, 0)


def test_yahtzee_offers_open_boxes_and_what_dice_can_give(sheet):
    phone = sheet("Yahtzee")
    press(phone, "Fours")
    expect(phone.page.locator("[data-number]:visible")).to_have_text(["0", "4", "8", "12", "16", "20"])
    assert 1 + press(phone, "12", "Yahtzee", "50", "Chance", "23", "Full house", "0") == 8
    totals(phone, 12, 50, 23, 0)
    expect(key(phone, "Fours 12")).to_be_disabled()
    press(phone, "Ben", "Another Yahtzee")
    totals(phone, 12, 150, 23, 0)


def test_one_tap_puts_a_number_right(sheet):
    phone = sheet("Hearts")
    for digits in ("5", "13", "0", "7"):
        number(phone, digits)
    phone.sees("That makes 25, which is 1 too few")
    press(phone, "Ann: 6, not 5")
    totals(phone, 6, 13, 0, 7)


def test_a_round_that_was_told_wrongly_is_put_right_in_one_tap(sheet):
    phone = sheet("Hearts", "Ann: scores 5", "Ben: scores 13", "Cleo: scores 0", "Grandma: scores 9")
    phone.sees("1 too many")
    phone.do("Ann: 4, not 5")
    totals(phone, 4, 13, 0, 9)
    phone.does_not_see("too many")


def test_a_bad_number_is_explained_and_kept(sheet):
    phone = sheet("Hearts")
    number(phone, "130")
    phone.sees("it must be from 0 to 26, not 130")
    press(phone, "Back", "Erase")
    phone.page.reload()
    shows(phone, "13")
    press(phone, ENTER)
    phone.settle()
    expect(key(phone, "Ann 13")).to_be_visible()


def test_each_phone_enters_its_own_number_and_keeps_its_digits(table, new_phone):
    join = table(header="Game: Canasta")
    ann, cleo = new_phone(join, "Ann"), new_phone(join, "Cleo")
    asks(cleo, "What did Cleo score?")
    press(cleo, "4")
    number(ann, "9")
    totals(cleo, 9, 0, 0, 0)
    number(cleo, "2")
    totals(ann, 9, 0, 42, 0)


@pytest.fixture
def disagreeing(table, new_phone):
    """The first phone gave Ann 9. The second gave her 8, and is being asked."""
    join = table(header="Game: Canasta")
    ann, stale = new_phone(join, "Ann"), new_phone(join, "Ann")
    press(stale, "8")
    number(ann, "9")
    totals(stale, 9, 0, 0, 0)
    press(stale, ENTER)
    stale.sees("Which is right?")
    return ann, stale


def test_two_phones_that_disagree_are_asked(disagreeing):
    ann, stale = disagreeing
    stale.do("Use this phone's")
    totals(ann, 8, 0, 0, 0)


@pytest.mark.parametrize(("answer", "total"), [("Go ahead", 8), ("No", 0)])
def test_another_phones_undo_is_no_answer(disagreeing, answer, total):
    ann, stale = disagreeing
    ann.do(UNDO)
    stale.sees("Do you still want this?")
    stale.page.reload()
    stale.sees("8", "#accounts")
    stale.shoot("still-wanted")
    totals(ann, 0, 0, 0, 0)
    stale.do(answer)
    totals(ann, total, 0, 0, 0)


def test_the_question_goes_when_the_other_phone_comes_to_agree(disagreeing):
    ann, stale = disagreeing
    ann.do(UNDO)
    stale.sees("Do you still want this?")
    number(ann, "8")
    stale.settle()
    totals(stale, 8, 0, 0, 0)


def test_two_phones_that_each_begin_with_their_own_number_are_lined_up(table, new_phone):
    join = table(header="Game: Canasta")
    ann, ben = new_phone(join, "Ann"), new_phone(join, "Ben")
    ben.context.set_offline(True)
    for phone, numbers in (ben, "2 1 3 4 6 5 7 8"), (ann, "1 9 3 4"):
        for digits in numbers.split():
            number(phone, digits)
    ann.settle()
    ben.context.set_offline(False)
    expect(ben.page.locator("#accounts dd").first).to_have_text("Ben scored 9")
    ben.shoot("lined-up")
    ben.do("Keep the table's")
    totals(ann, 6, 15, 10, 12)


def test_a_double_tap_bids_once(sheet):
    phone = sheet("Spades")
    key(phone, "3").dblclick()
    phone.settle()
    asks(phone, "What does Ben bid?")
    phone.page.goto(phone.page.url + "/rules")
    phone.page.go_back()
    asks(phone, "What does Ben bid?")


def test_scoring_goes_on_offline(sheet):
    phone = sheet("Wizard")
    phone.context.set_offline(True)
    press(phone, "1", "0", "0", "1", "1", "The rest have 0")
    asks(phone, "What does Ben bid?")
    press(phone, "2", "0", "0", "1")
    phone.tap(UNDO)
    press(phone, "0", "0", "2", "The rest have 0")
    phone.context.set_offline(False)
    totals(phone, 50, 60, 40, 10)


def test_a_doubt_about_an_offline_round_does_not_shift_the_later_ones(sheet):
    phone = sheet("Hearts")
    phone.context.set_offline(True)
    for digits in ("7", "7", "6", "", "1", "2", "3", ""):  # nobody has the queen in the first round
        number(phone, digits)
    phone.context.set_offline(False)
    phone.tap("Count again")
    press(phone, "Ann")
    number(phone, "13")
    number(phone, "0")
    totals(phone, 14, 9, 9, 20)


def test_one_tap_lets_a_round_stand(sheet):
    phone = sheet("Hearts", "Ann: scores 5", "Ben: scores 13", "Cleo: scores 0")
    number(phone, "7")
    press(phone, "Let it stand")
    totals(phone, 5, 13, 0, 7)
