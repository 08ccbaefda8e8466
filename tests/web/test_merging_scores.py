"""Two phones enter the same rounds, each in its own order. Ann's phone was offline, and Ben's online."""

from random import Random

import pytest

from tests.web.support import THREE

NAMES = ["Ann", "Ben", "Cat"]
PAD = THREE + "Game: Scrabble\n"
LONG_AGO = 60_000


def merged(ann, header, on_phone, at_table, age=LONG_AGO):
    """The phone's taps, and the reply to them."""
    ben, seen = ann.imports(header).another(), ann.sees()
    for text in at_table:
        assert ben.taps(ben.request(text, sure=True)).status_code == 200
    taps = [ann.request(text, age=age, sure=True, **seen) for text in on_phone]
    return taps, ann.taps(*taps)


def scores(text):
    """From “B12 A5”."""
    return [f"{NAMES['ABC'.index(it[0])]}: scores {it[1:]}" for it in text.split()]


def accounts(response):
    return {it["whose"]: it["moves"] for it in response.json["question"]["accounts"]}


def grid(phone):
    _, *rows, _ = phone.get("/m/1/scores.csv").text.splitlines()
    return [[int(cell) for cell in row.split(",")[1:]] for row in rows]


@pytest.mark.parametrize("age", [0, LONG_AGO])
def test_rounds_entered_in_another_order_count_once_and_a_further_one_goes_in(ann, age):
    _, reply = merged(
        ann, PAD, scores("B22 A11 C33 B55 A44 C66 B8 A7 C9"), scores("A11 B22 C33 A44 B55 C66"), age
    )
    assert reply.json["question"] is None
    assert (grid(ann), len(ann.moves())) == ([[11, 22, 33], [44, 55, 66], [7, 8, 9]], 9)


@pytest.mark.parametrize(("answer", "bens"), [("Keep", 15), ("Use", 12)])
def test_only_the_number_that_differs_is_asked_about(ann, answer, bens):
    taps, asked = merged(ann, PAD, scores("B12 A5 C7 B1 A2 C3"), scores("A5 C7 B15"))
    assert (accounts(asked)["The table"], accounts(asked)["This phone"]) == (
        ["Ben scored 15"],
        ["Ben scored 12"],
    )
    assert "Both" not in accounts(asked)
    ann.answer(taps, asked, answer)
    assert grid(ann) == [[5, bens, 7], [2, 1, 3]]


def test_an_answer_does_not_settle_a_number_that_came_after_the_question(ann):
    taps, asked = merged(ann, PAD, scores("B12 A5 C7"), scores("A5 B15"))
    ann.another().tap("Cat: scores 8")
    again = ann.answer(taps, asked, "Use")
    assert accounts(again)["The table"] == ["Ben scored 15", "Cat scored 8"]
    ann.answer(taps, again, "Use")
    assert grid(ann) == [[5, 12, 7]]


@pytest.mark.parametrize("age", [0, LONG_AGO])
@pytest.mark.parametrize("on_phone", ["B20 A90 C30", "B20 A10 C90", "B90 A90 C30"])
def test_both_is_not_offered_for_a_round_that_partly_agrees(ann, on_phone, age):
    _, asked = merged(ann, PAD, scores(on_phone), scores("A10 B20 C30"), age)
    assert list(accounts(asked)) == ["The table", "This phone"]


def test_two_rounds_with_nothing_in_common_may_both_have_happened(ann):
    taps, asked = merged(ann, PAD, scores("B1 A2 C3"), scores("A4 B5 C6"))
    ann.answer(taps, asked, "Both")
    assert grid(ann) == [[2, 1, 3], [4, 5, 6]]


@pytest.mark.parametrize(("answer", "bens"), [("Keep", 25), ("Use", 20), ("Both", 45)])
def test_a_disputed_count_does_not_take_later_rounds_with_it(ann, answer, bens):
    on_phone = ["Ben: collects 20 points", "Cat: collects 31 points", "Ann: collects 5 points"]
    taps, asked = merged(ann, THREE, on_phone, ["Ben: collects 25 points", "Cat: collects 31 points"])
    ann.answer(taps, asked, answer)
    assert ann.report()["totals"] == {"Ann": 5, "Ben": bens, "Cat": 31}


def hands(out, *points):
    return [
        f"{out}: goes out",
        *(f"{it}: shows {n} points" for it, n in zip(NAMES, points, strict=True) if it != out),
    ]


@pytest.mark.parametrize("header", ["", "Game: Rummy\n"])
@pytest.mark.parametrize("age", [0, LONG_AGO])
@pytest.mark.parametrize("phone_is_ahead", [False, True])
@pytest.mark.parametrize(("answer", "first"), [("Keep", [0, 35, 0]), ("Use", [30, 0, 0])])
def test_who_went_out_is_settled_with_that_rounds_hands_and_no_others(
    ann, header, age, phone_is_ahead, answer, first
):
    on_phone, at_table = hands("Ann", 0, 10, 20), hands("Ben", 15, 0, 20)
    (on_phone if phone_is_ahead else at_table).extend(hands("Cat", 3, 4, 0))
    taps, asked = merged(ann, THREE + header, on_phone, at_table, age)
    ann.answer(taps, asked, answer)
    assert (grid(ann), ann.report()["rulings"]) == ([first, [0, 0, 7]], [])


def test_the_same_winner_in_another_round_is_a_coincidence(ann):
    taps, asked = merged(ann, THREE, hands("Ben", 5, 0, 7), hands("Cat", 5, 38, 0) + hands("Ben", 6, 0, 14))
    ann.answer(taps, asked, "Use")
    assert grid(ann) == [[0, 12, 0], [0, 20, 0]]


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("header", ["", "Game: Rummy\n"])
def test_a_truthful_answer_puts_right_any_wrong_winners(ann, header, seed):
    random = Random(seed)
    truth = [(random.choice(NAMES), random.sample(range(5, 30), 3)) for _ in range(3)]
    right, wrong = random.sample(["Keep", "Use"], 2)
    sides = {
        right: truth,
        wrong: [(random.choice(NAMES), points) for _, points in truth[: random.randint(1, 3)]],
    }
    lines = {
        side: [line for out, points in told for line in hands(out, *points)] for side, told in sides.items()
    }
    header = f"{THREE}{header}Target: 5000\n"
    taps, reply = merged(ann, header, lines["Use"], lines["Keep"], random.choice([0, LONG_AGO]))
    if reply.json["question"]:
        ann.answer(taps, reply, right)
    won = [
        [(sum(points) - own) * (name == out) for name, own in zip(NAMES, points, strict=True)]
        for out, points in truth
    ]
    assert (grid(ann), ann.report()["rulings"]) == (won, [])


@pytest.mark.parametrize(("answer", "first"), [("Keep", [0, 25, 0]), ("Use", [20, 0, 0])])
def test_a_heap_given_to_another_player_is_disputed_alone(ann, answer, first):
    on_phone = ["Ann: collects 20 points", "Cat: collects 31 points"]
    taps, asked = merged(ann, THREE, on_phone, ["Ben: collects 25 points"])
    ann.answer(taps, asked, answer)
    assert grid(ann) == [first, [0, 0, 31]]


def test_a_round_that_the_table_missed_goes_in_before_the_one_that_both_have(ann):
    _, reply = merged(ann, PAD, scores("B1 A2 C3 B5 A4 C6"), scores("A4 B5 C6"))
    assert (reply.json["question"], grid(ann)) == (None, [[2, 1, 3], [4, 5, 6]])


def test_a_number_put_right_on_the_phone_is_the_one_that_is_compared(ann):
    taps, asked = merged(ann, PAD, scores("B12 A5 B15 C7"), scores("C7 A5 B12"))
    ann.answer(taps, asked, "Use")
    assert grid(ann) == [[5, 15, 7]]


def sheet_round(random, points, wrong=None):
    lines = [f"{name}: scores {n + 100 * (name == wrong)}" for name, n in zip(NAMES, points, strict=True)]
    return random.sample(lines, len(lines))


def counted_round(random, points, wrong=None):
    """Ann goes out, and the others pay for their hands."""
    shown = [line.replace("scores", "shows") + " points" for line in sheet_round(random, points, wrong)]
    return ["Ann: goes out", *(line for line in shown if not line.startswith("Ann"))]


GAMES = {
    "a pad": (PAD, sheet_round, NAMES),
    "hand by hand": (THREE + "House rules: scoring=losers-pay\nTarget: 5000\n", counted_round, NAMES[1:]),
}


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("game", GAMES)
def test_a_truthful_answer_gives_the_true_score_sheet(ann, game, seed):
    """Either side may be rounds behind, and one of them has some numbers wrong."""
    random, (header, told, players) = Random(seed), GAMES[game]
    truth = [[random.choice([10, 20, 30, 40]) * (name in players) for name in NAMES] for _ in range(4)]
    lengths = dict(zip(random.sample(["Keep", "Use"], 2), (4, random.randint(1, 4)), strict=True))
    right = random.choice(["Keep", "Use"])
    slips = [random.choice([*players, None, None]) for _ in range(min(lengths.values()))] + [None] * 4

    def side(answer):
        rounds = enumerate(truth[: lengths[answer]])
        return [line for n, points in rounds for line in told(random, points, answer != right and slips[n])]

    taps, reply = merged(ann, header, side("Use"), side("Keep"), age=random.choice([0, LONG_AGO]))
    assert bool(reply.json["question"]) == any(slips)
    if any(slips):
        assert len(accounts(reply)["This phone"]) == len(slips) - slips.count(None)
        assert ann.answer(taps, reply, right).status_code == 200
    assert grid(ann) == truth
