"""History, the score sheet, its chart and its CSV all say what happened."""

import json
import re

import pytest
from werkzeug.datastructures import MultiDict

from referee.core.entries import Resume
from referee.tables.stored import Author
from referee.tables.writing.matches import rematch
from referee.web.eights.match_form import match_form
from tests.web.corrections import corrected
from tests.web.support import THREE, WON, Page

TWO = "Players: Ann, Ben\n"


def history(phone):
    """Oldest first, without the start."""
    return re.findall("<li[^>]*>(.*?)<small>", phone.get("/m/1/history").text)[-2::-1]


def csv(phone):
    return phone.get("/m/1/scores.csv").data.decode("utf-8-sig").split()[1:]


def lines(phone):
    """Each player's line on the chart, as (x, y) points."""
    found = sorted(
        re.findall(r'<g class="(p\d)">.*?<polyline points="(.*?)"', phone.get("/sheet").text, re.S)
    )
    return [[tuple(map(int, point.split(","))) for point in line.split()] for _, line in found]


def test_a_hand_is_added_up_under_the_rules_of_its_time_even_once_undone(ann):
    ann.imports(TWO + "Target: 500").says("Ann: collects 8 K A", "Table: house rules values=8:25")
    ann.says("Ann: collects 8 K A")
    ann.tap(do="undo", target=4)
    ann.tap(do="undo", target=3)
    first, _, second, undone, _ = history(ann)
    assert (first, second) == (
        "Ann collected 50 + 10 + 1 = 61 points",
        "Ann collected 25 + 10 + 1 = 36 points",
    )
    assert undone == f"Undid: {second}"


def test_a_draw_keeps_its_count_when_the_card_that_caused_it_is_undone(ann):
    ann.imports(TWO + "Variant: action").says("Ben: deals 7H", "Ann: 2H", "Ben: draws")
    ann.tap(do="undo", target=4)
    ann.tap(do="undo", target=3)
    assert history(ann)[2:4] == ["Ben drew 2 cards", "Undid: Ben drew 2 cards"]


def test_a_correction_is_shown_against_the_version_before_it(ann):
    ann.imports(TWO + "Round 1\nBen: collects 20 points")
    for points in (25, 30):
        ann.post("/m/1/fix/2", **corrected("collect", 2, points=points))
    ann.tap(do="undo", target=4)
    ann.post("/m/1/fix/2", how="strike")
    points = [re.findall(r"\d+", words) for words in history(ann)]
    assert points == [["20"], ["20", "25"], ["25", "30"], ["25", "30"], ["25"]]


def test_a_rename_gives_both_names(ann):
    ann.imports(TWO).says("Ann: is now called Anna")
    assert history(ann) == ["Ann was renamed Anna"]


def test_a_doubled_round_says_so(ann):
    ann.imports(TWO + "Variant: mau-mau\nRound 1\nAnn: goes out on JH\nBen: shows K")
    assert ["doubled" in words for words in history(ann)] == [True, True]
    assert "doubled" in Page(ann.get("/sheet")).words


def test_countdown_counts_down_in_the_csv_and_the_chart(ann):
    ann.imports(TWO + "Variant: countdown\nRound 1\nAnn: goes out")
    assert csv(ann) == ["Start,8,8", "1,-1,0", "Level,7,8"]
    [(_, before), (_, after)], ben = lines(ann)
    assert after > before == ben[0][1] == ben[1][1]  # further down the picture


def test_the_chart_numbers_rounds_as_the_sheet_does(ann):
    ann.imports(TWO + "Round 1\nBen: deals 7H\nRound 2\nAnn: collects K\nRound 3\nAnn: collects K")
    assert "round 3<" in ann.get("/sheet").text
    assert [x for x, _ in lines(ann)[0]] == [0, 667, 1000]


def test_a_latecomers_start_is_shown_so_that_columns_add_up(ann):
    ann.imports(TWO + "Variant: mau-mau").says("Ann: goes out", "Ben: shows J", "Cat: joins")
    ann.says("Ann: goes out", "Ben: shows K", "Cat: shows Q")
    assert csv(ann) == ["Start,0,0,20", "1,0,20,0", "2,0,4,3", "Total,0,24,23"]
    assert "Start" in Page(ann.get("/sheet")).words
    _, ben, cat = lines(ann)
    assert (cat[0], len(cat)) == (ben[1], 2)


def test_teams_and_totals_below_zero_stay_on_the_sheet_and_the_chart(ann):
    ann.imports("Players: Ann, Ben, Cat, Dan\nGame: Whist\nTeams: Ann & Cat, Ben & Dan\nTarget: 2 rounds")
    ann.says("Ann: scores -30", "Ben: scores 5", "Cat: scores -10", "Dan: scores 5", "Ben: adds 30 points")
    words = Page(ann.get("/sheet")).words
    assert "Ann & Cat" in words and re.search("Adjustments ?– ?30 Total ?-40 ?40", words)
    assert lines(ann) == [[(0, 500), (1000, 1000)], [(0, 500), (1000, 0)]]


def test_the_sheet_offers_the_separator_of_the_phones_locale_first_and_then_the_others(ann):
    ann.imports(WON)
    for locale, separators in [("en-GB", ",;\t"), ("de-DE", ";,\t")]:
        sheet = ann.get("/sheet", headers={"Accept-Language": locale}).text
        files = [ann.client.get(link).text for link in re.findall(r'href="(\S*scores.csv[^"]*)', sheet)]
        assert "".join(file.partition("Ann")[2][0] for file in files) == separators


def test_nobody_wins_a_match_that_was_ended_before_a_round(ann):
    ann.imports(TWO).says("Table: ends the match")
    assert "nobody won" in Page(ann.get("/sheet")).words
    assert "Ended with no round played" in Page(ann.get("/book")).words


def test_only_an_unfinished_match_that_is_not_current_can_be_resumed_and_not_by_a_watcher(ann, tables):
    ann.imports(WON)
    for _ in range(2):
        ann.post("/new", name=["Ann", "Ben"])
        ann.says("Ann: collects K")
    paths = ("/book", "/m/1", "/m/2", "/m/3")
    for phone, offered in [(ann, [["2"], [], ["2"], []]), (ann.watcher(), [[]] * 4)]:
        assert [re.findall(r"/m/(\d+)/resume", phone.get(path).text) for path in paths] == offered
    with tables.open(next(tables.all())) as table:
        table.write("resume", Author(), 2, Resume())
    assert re.findall(r"/m/(\d+)/resume", ann.get("/book").text) == ["3"]


def test_a_watcher_cannot_merge_and_a_refused_merge_says_why(ann):
    ann.imports(WON)
    assert ann.watcher().client.post(ann.watcher().join + "/book", data={"player": 1}).status_code == 404
    assert "so they are two people" in Page(ann.post("/book", player=1, into=2)).alert


def test_a_table_remembers_its_house_rules_for_each_variant(ann, tables):
    ann.imports(THREE + "House rules: skip=Q, values=8:25\nRound 1\nAnn: collects K")
    ann.post("/new", name=["Ann", "Ben"], variant="mau-mau")
    with tables.open(next(tables.all())) as table:
        tapped = MultiDict({"variant": "classic", "drawn-for": "mau-mau"})
        assert (
            match_form(tapped, rematch(table), table=table).options
            == table.stored_match(1).match.rules.options
        )


def tap_variant(form, variant, **answers):
    shown = form.rules.chosen | {f"worth-{rank}": worth for rank, worth in form.rules.worth.items()}
    hidden = {"drawn-for": form.variant.name, "changes": form.changed_so_far}
    return match_form(MultiDict(shown | hidden | answers | {"variant": variant}))


def test_changed_rules_outlast_a_tap_on_a_variant_where_they_make_sense():
    form = tap_variant(match_form(), "kids", **{"reverse": "4", "draw-limit": "3", "worth-K": "20"})
    assert (form.options.reverse, form.options.draw_limit, form.rules.worth["K"]) == (("4",), 1, "20")
    form = tap_variant(form, "mau-mau")  # it has no fours, and its own kings
    assert form.options == form.variant.options
    form = tap_variant(form, "classic")
    assert (form.options.reverse, form.options.draw_limit, form.changes) == (("4",), 3, 3)
    assert tap_variant(form, "strict", reverse="none").options.reverse == ()


@pytest.mark.parametrize("changes", ["{", "[]", json.dumps({"hand": ["auto", "x"], "nope": ["a", "b"]})])
def test_nonsense_among_the_changes_is_dropped(changes):
    assert match_form(MultiDict({"variant": "classic", "changes": changes})).changes == 0
