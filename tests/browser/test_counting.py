"""A round is scored only from what people meant, however many phones count."""

from playwright.sync_api import expect

from tests.browser.phones import UNDO, ranks


def start(new_phone):
    """The phone that makes the table, which has not said who it is."""
    owner = new_phone("/")
    for seat, name in enumerate(["Ann", "Ben", "Cleo", "Dee"], 1):
        owner.field(f"Player {seat}").fill(name)
    owner.follow("Start the match", scroll=True)
    return owner


def double_tap(phone, key):
    spot = phone.spot(key)
    phone.page.wait_for_timeout(600)
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 1)  # however slow this machine is
    phone.page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', {get: () => 1e9})")
    phone.page.touchscreen.tap(*spot)
    phone.settle()
    phone.page.touchscreen.tap(*spot)
    phone.settle()


def test_one_phone_counts_hand_by_hand(new_phone):
    owner = start(new_phone)
    owner.do("Dee", "Hand by hand")
    for digits in ("5", "13", "50"):
        owner.do(*digits, "Done")
    owner.sees_scores(Ann=0, Ben=0, Cleo=0, Dee=68)


def test_three_phones_count_their_own_hands_and_the_owner_is_first(new_phone):
    owner = start(new_phone)
    ann, ben = new_phone(owner.path, "Ann"), new_phone(owner.path, "Ben")
    ben.tap("Dee")
    owner.do("Dee", "Hand by hand")
    owner.tap("5", "0")
    expect(owner.key("Done")).to_be_disabled()
    owner.shoot("whose-cards")
    owner.do("Cleo", "Done")
    ann.do("5", "Done")
    ben.sees("Ben is left with")  # it had opened the heap, but had not begun to count
    ben.do("1", "3", "Done")
    owner.sees_scores(Ann=0, Ben=0, Cleo=0, Dee=68)


def test_a_total_typed_on_the_wrong_keys_is_asked_about(new_phone, server, table):
    phone = new_phone(join := table(), "Ann")
    phone.tap("Ben", "5", "3", "4", "Done")
    phone.sees("534", "#note")
    phone.shoot("impossible-total")
    assert server.log(join) == []
    phone.do("Count again", *ranks("five", "three", "four"), "Done")
    phone.sees_scores(Ann=0, Ben=12, Cleo=0, Grandma=0)


def test_a_total_that_the_cards_could_make_but_hardly_do_is_asked_about(new_phone, server, table):
    phone = new_phone(join := table(header="Target: 500"), "Ann")
    phone.tap("Ben", "3", "4", "5", "Done")
    phone.sees("345 is a lot for one round. Does Ben really collect that much?", "#note")
    assert server.log(join) == []
    phone.do("It is right")
    assert server.log(join) == ["Ben: collects 345 points"]


def test_whoever_joins_in_mid_round_is_not_offered_as_going_out(new_phone, table):
    phone = new_phone(table("Table: hearts called", "Dev: joins"), "Ann")
    expect(phone.page.locator(".seats .whole:visible")).to_have_text(["Ann", "Ben", "Cleo", "Grandma"])


def test_a_double_tap_on_draw_two_does_not_draw_for_the_next_player(new_phone, server, table):
    phone = new_phone(join := table("Grandma: deals 7H", "Ann: 2H", header="Variant: action"), "Ann")
    double_tap(phone, "Draw 2")
    assert server.log(join)[2:] == ["Ben: draws"]


def test_a_double_tap_on_the_winning_done_stays_on_the_winner(new_phone, table):
    phone = new_phone(join := table(header="Target: 50"), "Ann")
    phone.tap("Ben", "6", "0")
    double_tap(phone, "Done")
    phone.sees("Ben wins!")
    assert phone.path == join


def test_a_rematch_is_undone_with_undo(new_phone, table):
    phone = new_phone(table("Ben: collects 60 points", header="Target: 50"), "Ann")
    phone.do("Rematch")
    phone.do(UNDO)
    phone.sees("Ben wins!")


def test_taps_waiting_when_the_links_are_replaced_are_kept_for_the_new_link(new_phone, server):
    owner = start(new_phone)
    ben = new_phone(owner.path, "Ben")
    ben.context.set_offline(True)
    ben.tap("Dee", "7", "Done")
    with server.launch("new-links", owner.path) as command:
        join = "/t/" + command.stdout.read().strip().rpartition("/t/")[2]
    ben.context.set_offline(False)
    ben.sees("Scan its new code on this phone, and these taps go in: Dee collects 7.")
    ben.open(join)
    ben.sees_scores(Ann=0, Ben=0, Cleo=0, Dee=7)


def test_the_tiles_stay_in_view_when_the_last_card_is_played_at_any_height(new_phone, table):
    join = table("Grandma: deals 7H", "Ann: 2H", header="House rules: hand=1")
    phone = new_phone(join, "Ben", width=390)
    phone.sees("Ann still has cards")
    hidden_at = []
    for height in range(560, 900, 13):
        phone.page.set_viewport_size({"width": 390, "height": height})
        tiles, middle = (phone.page.locator(it).bounding_box() for it in (".seats", "#middle"))
        if tiles["y"] + tiles["height"] > middle["y"] + middle["height"]:
            hidden_at.append(height)
    assert hidden_at == []
