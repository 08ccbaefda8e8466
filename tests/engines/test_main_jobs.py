"""What a family does on most evenings, with Back and Forward along the way."""

from tests.engines.phone import starting


def cards(*ranks):
    """The keys that count these cards."""
    return [starting(f"{rank}, ") for rank in ranks]


def test_two_phones_keep_score_from_the_home_page_to_the_rematch(new_phone):
    ann = new_phone("/")
    for seat, name in enumerate(["Ann", "Ben", "Cleo"], 1):
        ann.type(f"Player {seat}", name)
    ann.shoot("home")
    ann.follow("100", "Start the match")
    ann.sees_scores(Ann=0, Ben=0, Cleo=0)
    join = ann.path
    ann.back()
    ann.sees("Start the match")
    ann.forward()

    ann.follow("Menu", "Pick my name")
    ann.follow("Ann")
    ann.follow("Invite")
    ben = new_phone(join, "Ben")
    ann.sees("A phone has joined")
    ann.shoot("invite")
    ann.back()

    ann.tap("Type the total for Ben", "2", "3")
    ann.shoot("heap")
    ann.do("Give Ben 23")
    for phone in (ann, ben):
        phone.sees_scores(Ann=0, Ben=23, Cleo=0)
    ben.shoot("scores")

    ben.do("Cleo", "Hand by hand")
    ben.do(*cards("eight", "king"), "Ben holds 60")
    ann.sees("60")
    ann.do("Ann", "Cards", *cards("eight", "five"), "Ann holds 55")
    for phone in (ann, ben):
        phone.sees("Cleo wins!")
        phone.sees_scores(Ann=0, Ben=23, Cleo=115)
    ann.shoot("won")

    ann.follow("Score sheet")
    ann.sees("Cleo won")
    ben.do("Rematch")
    ann.back()
    for phone in (ann, ben):
        phone.sees_scores(Ann=0, Ben=0, Cleo=0)
    ann.do("Cleo", "Total", "7", "Give Cleo 7")
    ben.sees_scores(Ann=0, Ben=0, Cleo=7)


def test_a_foul_is_called_let_stand_and_undone(new_phone, table):
    join = table("Cleo: deals 7H")
    ann, ben = new_phone(join, "Ann"), new_phone(join, "Ben")
    ann.do("two of hearts")
    ben.sees("Ben's turn")
    ben.shoot("keys")
    ben.do("Other…", "jack", "clubs")
    for phone in (ann, ben):
        phone.sees("It needed a heart, a two or an eight.")
    ann.shoot("foul")

    ann.do("Let it stand")
    ben.sees("Cleo's turn")
    ben.does_not_see("It needed")
    ann.do(starting("Undo"))
    ben.sees("Ben's turn")
    ben.sees("It needed")

    ben.follow("The rule")
    ben.shoot("rules")
    ann.do("Let it stand")
    ben.back()
    ben.sees("Cleo's turn")
    ben.do("eight of clubs", "spades")
    ann.sees("Ann's turn")
    ann.sees("Spades")


def test_a_score_is_corrected_from_the_score_sheet(new_phone, table):
    join = table("Ann: collects 30 points")
    ann, ben = new_phone(join, "Ann"), new_phone(join, "Ben")
    ann.follow("Menu", "Score sheet")
    ann.shoot("sheet")
    ann.follow("Edit round 1")
    ann.tap("4", "0")
    ann.sees("40")
    ann.shoot("correction")
    ann.follow("Save the correction")
    ben.sees_scores(Ann=40, Ben=0, Cleo=0)

    ann.back()
    ann.sees("Save the correction")
    ann.back()
    ann.sees("Total 40 0 0")
    ann.back()
    ann.sees_scores(Ann=40, Ben=0, Cleo=0)


def test_a_form_that_back_returns_to_saves_what_it_now_says(new_phone, table):
    join = table("Ann: collects 30 points")
    ann, ben = new_phone(f"{join}/sheet"), new_phone(join, "Ben")
    ann.follow("Edit round 1")
    for points in (40, 45, 40):
        ann.tap(*str(points))
        ann.follow("Save the correction")
        ben.sees_scores(Ann=points, Ben=0, Cleo=0)
        ann.back()


def test_the_replay_steps_and_keeps_its_place(new_phone, table):
    phone = new_phone(table("Cleo: deals 7H", "Ann: 7S", "Ben: KD", "Ben: 4S", "Cleo: 4C"), "Ann")
    phone.follow("Menu", starting("Replay"))
    phone.sees("move 5 of 5")
    phone.tap("Previous move")
    phone.sees("move 4 of 5")
    phone.tap("Previous ruling")
    phone.sees("move 3 of 5")
    phone.sees("Not allowed")
    phone.shoot("replay")

    phone.there_and_back("The rule")
    phone.sees("move 3 of 5")
    phone.tap("Next move")
    phone.sees("move 4 of 5")

    phone.back()
    phone.do("two of clubs")
    phone.sees("Ben's turn")
    phone.forward()
    phone.sees("move 4 of")
    phone.tap("Previous move")
    phone.sees("move 3 of 6")


def test_house_rules_are_changed_and_changed_again_after_back(new_phone, table):
    join = table()
    ann, ben = new_phone(join, "Ann"), new_phone(join, "Ben")
    ann.follow("Menu", "House rules")
    ann.shoot("house-rules")
    ann.tap("Points for each card left")
    ann.type("Eight", "25")
    ann.follow("Play by these rules")
    ben.do("Ben", "eight, 25 points", "Give Ben 25")
    ben.sees_scores(Ann=0, Ben=25, Cleo=0)

    ann.back()
    ann.run(
        "for (const fold of document.querySelectorAll('details')) fold.open = true"
    )  # only WebKit remembers
    ann.type("Eight", "20")
    ann.follow("Play by these rules")
    ben.do("Cleo", "eight, 20 points", "Give Cleo 20")
    ben.sees_scores(Ann=0, Ben=25, Cleo=20)


def test_the_big_screen_follows_the_table(new_phone, table):
    join = table("Cleo: deals 7H")
    ann, screen = new_phone(join, "Ann"), new_phone(join, "Ben", width=960, height=540)
    screen.follow("Menu", "Big screen")
    screen.sees("Ann's turn")
    ann.do("two of hearts")
    screen.sees("Ben's turn")
    screen.shoot("big-screen")

    screen.follow("Score sheet")
    ann.do("three of hearts")
    screen.back()
    screen.sees("Cleo's turn")
    ann.do("four of hearts")
    screen.sees("Ann's turn")
