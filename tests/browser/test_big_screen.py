"""The big screen on a TV: everything fits, and it never stops without saying so."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import written
from tests.browser.test_access import TWELVE
from tests.old_tv import readable

TV = {"width": 1280, "height": 720}
HEARTS_RED = "rgb(200, 32, 42)"
# Whatever is outside the screen, or is cut off by a box around it.
CUT_OFF = """selector => [...document.querySelectorAll(selector)].filter(part => {
    const own = part.getBoundingClientRect();
    const boxes = [document.body, part.parentElement.closest("li, .board, .felt, .tv-halves, main, footer")];
    return !own.height || boxes.map(box => box.getBoundingClientRect()).some(({top, bottom, left, right}) =>
        Math.max(top - own.top, own.bottom - bottom, left - own.left, own.right - right) > 1);
}).map(part => part.outerHTML)"""
PLAYING = ".tv-scores li, .tv-scores b, .tv-name, .board h2, .turn, .board .card, .chart, .tv-ruling, #status"


def watch_link(server, join):
    return re.search("/w/[0-9a-f]{32}", server.ask("GET", f"{join}/invite").text)[0]


def as_an_old_tv(route):
    reply = route.fetch(url=route.request.url.replace("table.test", "127.0.0.1"))
    route.fulfill(response=reply, body=readable(reply.text())[0])


@pytest.mark.parametrize("old", [False, True], ids=["today's styles", "only a 2019 TV's styles"])
def test_two_to_twelve_players_fit_with_a_ruling_and_offline_and_then_the_win(old, new_phone, server):
    tv = new_phone(**TV)
    tv.page.route("**/stream*", lambda route: route.abort())
    if old:
        tv.page.route(re.compile(r"\.css"), as_an_old_tv)
    for count in range(2, 13):
        first, *_, last = names = TWELVE[:count]
        rounds = f"Round 1\n{last}: collects 9 points\nRound 2\n{first}: deals 7H\n{names[1]}: KS"
        join = server.table(f"Players: {', '.join(names)}\nTarget: 100\n{rounds}")
        tv.open(watch_link(server, join))
        tv.page.evaluate("connection.showWaiting(say('offline'))")
        tv.sees("It needed a heart", ".tv-ruling")
        expect(tv.page.locator(".tv-scores li")).to_have_count(count)
        expect(tv.page.locator(".board .card .pip")).to_have_css("background-color", HEARTS_RED)
        tv.shoot(f"tv-{count}-{'old' if old else 'new'}")
        assert tv.page.evaluate(CUT_OFF, PLAYING) == [], count
        assert tv.page.evaluate("document.documentElement.scrollHeight") == TV["height"]
        server.say(join, f"{first}: collects 100 points")
        tv.page.reload()
        assert tv.page.evaluate(CUT_OFF, "#winner, .podium li, .chart, .tally") == [], count


@pytest.mark.parametrize("count", [2, 4, 6])
def test_a_leaders_name_and_what_they_need_are_read_in_full(count, new_phone, server):
    names = ["Christopher A", "Christopher B", "Ann", "Ben", "Cleo", "Grandma"][:count]
    join = server.table(f"Players: {', '.join(names)}\nTarget: 500\nRound 1\n{names[0]}: collects 188 points")
    tv = new_phone(watch_link(server, join), **TV)
    tv.shoot(f"tv-leader-{count}")
    parts = tv.page.locator(".tv-name, .tv-scores small")
    assert (
        parts.evaluate_all("all => all.filter(it => it.scrollWidth > it.clientWidth).map(it => it.innerText)")
        == []
    )


def test_it_says_when_the_server_has_gone_and_catches_up_when_it_is_back(new_phone, own_server):
    join = own_server.table(written("Grandma: deals 7H"))
    tv = new_phone(watch_link(own_server, join), at=own_server, **TV)
    expect(tv.page.locator("#stuck")).to_be_hidden()
    own_server.kill()
    tv.sees("Offline")
    own_server.start()
    own_server.say(join, "Ann: 7S")
    tv.sees_turn("Ben")
    tv.does_not_see("Offline")


def test_it_says_so_when_its_requests_get_no_answer_at_all(new_phone, server, dealt):
    tv = new_phone(**TV)
    tv.page.clock.install()
    tv.page.route("**/stream*", lambda route: None)
    tv.open(watch_link(server, dealt))
    tv.page.clock.run_for(6000)
    tv.sees("Offline")


def test_it_says_so_when_its_script_cannot_run(new_phone, server, dealt):
    tv = new_phone(**TV)
    tv.page.route(re.compile(r"\.js"), lambda route: route.abort())
    tv.open(watch_link(server, dealt))
    expect(tv.page.get_by_text("Not updating live")).to_have_css("opacity", "1")
    tv.sees("Not updating live")


def test_without_streams_it_says_so_and_reloads_itself(new_phone, server, dealt):
    tv = new_phone(**TV)
    tv.page.clock.install()
    tv.page.add_init_script("delete window.EventSource")
    tv.open(watch_link(server, dealt))
    tv.sees("Not updating live")
    server.say(dealt, "Ann: 7S")
    tv.page.clock.run_for(11000)
    tv.sees_turn("Ben")
    assert all("EventSource" in error for error in tv.errors)
    tv.errors.clear()


def test_the_tab_follows_a_rename(new_phone, server, table):
    tv = new_phone(**TV)
    tv.open(watch_link(server, join := table()))
    server.say(join, "Ann: is now called A<b>&e")
    expect(tv.page).to_have_title("A<b>&e, Ben, Cleo and Grandma · Referee")
