"""Does one table's longest work hold up another table? And does that work grow faster than its size?

While each case runs, a second table makes a move every few milliseconds; its slowest move is the stall.
Each case runs at its full size and at a tenth, on a server just started. Exits 1 if a mark is missed.
Name cases to run only those.
"""

import http.client
import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import msgspec
from msgspec.structs import replace

from referee.core.entries import Insert, Replace, Undo
from referee.games.eights.moves import Deal, Draw, Play
from referee.games.eights.practice.dealer import dealer_for
from referee.games.eights.practice.table import deal
from referee.games.eights.rules.setup import new_start
from referee.notation.read import read_log
from referee.notation.write import write_log
from referee.tables.access import seats
from referee.tables.policy import policy_of
from referee.tables.stored import Author
from referee.tables.tables import Tables
from referee.web.request.cookies import _hashed
from tests.bench.tables import classic, history, told
from tests.events.support import lock_out_writers, outsider
from tests.hosting.support import TWO, Page, say
from tests.servers import Server

LONGEST_STALL = 100  # ms
MOST_GROWTH = 15  # at ten times the size
PHONE = "b" * 32
DEALT = f"{TWO}\nRound 1\nBen: deals 7H\nAnn: 2H\n"
ids = count()


def ask(server, path, body=None, headers=None, status=200):
    """Gives the size of the answer."""
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)) as connection:
        usual = {"Cookie": f"phone={PHONE}; me=1", "Accept-Encoding": "gzip"}
        connection.request("POST" if body else "GET", path, body, usual | (headers or {}))
        response = connection.getresponse()
        assert response.status == status, (path, response.status, response.read()[:300])
        return len(response.read())


def opening(data, *paths):
    """A case that stores a table, and then asks for some of its pages."""

    def case(tables, size):
        join = f"/t/{tables.create_from(data(size))}"
        return lambda server: [ask(server, join + path) for path in paths]

    return case


def corrected(corrections):
    return lambda size: history([*told(read_log(DEALT.encode())), *corrections(size)])


def replaced(times):
    return [Replace(target=3, move=Play(1, (f"{2 + n % 5}H",))) for n in range(times)]


def undone_oldest_first(size):
    return [*replaced(size // 2), *(Undo(4 + n) for n in range(size // 2))]


def inserted(size):
    return [Insert(move=Draw(1), target=3, after=False)] * size


def fouls(size):
    return (DEALT + "Ann: 9C\n" * size).encode()


def big_draws(size):
    round = "Ann: draws 400\nAnn: passes\nBen: passes\nAnn: goes out\nBen: shows 1 points\n"
    rounds = "".join(f"Round {n + 1}\nBen: deals 7H\n{round}" for n in range(size // 6))
    return f"{TWO}\nVariant: strict\nHouse rules: packs=8\nTarget: 100000\n{rounds}".encode()


def long_match(size):
    return write_log(classic(1, size)).encode()


def hint(tables, size):
    start = new_start(["Ann", "Ben"], "classic", {"packs": "8", "same-rank": "yes"})
    secret = tables.create(replace(start, practice=True, refereed=True))
    with tables.open(tables.find(secret, "join")) as table:
        seats.take(table, _hashed(PHONE), 1)
        match = table.current.match
        for move in (deal(match, policy_of(table).seed), *[Draw(1)] * size):
            table.write(str(next(ids)), Author(), 1, match.said(move))
        assert len(dealer_for(policy_of(table).seed, match.rounds[-1]).hands[1]) >= size
    return lambda server: ask(server, f"/t/{secret}/hint")


def correction(tables, size):
    """Of the first deal, in a match that is all one round."""
    join = f"/t/{tables.create_from(fouls(size))}"
    command = {"do": "change", "target": 2, "move": msgspec.to_builtins(Deal(2, "9H"))}
    return lambda server: ask(server, f"{join}/tap", json.dumps([{"id": "a", "command": command}]))


def uploading(data, status):
    def case(tables, size):
        head = b'--b\r\nContent-Disposition: form-data; name="file"; filename="f"\r\n\r\n'
        body, form = head + data(size) + b"\r\n--b--\r\n", {"Content-Type": "multipart/form-data; boundary=b"}
        return lambda server: ask(server, "/import", body, form, status)

    return case


def backup(size):
    one = told(classic(1, 1000))
    return history(*[one] * (size // len(history(one))))


def bad_lines(size):
    return (DEALT + "Ann: what was that\n" * size).encode()


PAGES = ("", "/sheet", "/replay", "/m/1/history", "/log.txt", "/m/1/history.jsonl", "/report.json", "/book")
CASES = {
    "a move replaced": (40_000, opening(corrected(replaced), "")),
    "undone oldest first": (40_000, opening(corrected(undone_oldest_first), "")),
    "inserts at one place": (20_000, opening(corrected(inserted), "")),
    "a hint": (400, hint),
    "a report of fouls": (49_900, opening(fouls, "/report.json")),
    "hindsight over big draws": (12_000, opening(big_draws, "/report.json")),
    "a correction": (49_900, correction),
    "every record page": (49_000, opening(long_match, *PAGES)),
    "an import, in bytes": (32_000_000, uploading(backup, 303)),
    "bad lines": (49_900, uploading(bad_lines, 422)),
}


def beside_another_table(server, work, other_tables_step):
    """The work's time, and the other table's longest, in ms."""
    done, longest = threading.Event(), 0

    def keep_playing():
        nonlocal longest
        while not done.is_set():
            started = perf_counter()
            other_tables_step()
            longest = max(longest, perf_counter() - started)
            sleep(0.005)

    with ThreadPoolExecutor() as pool:
        other, started = pool.submit(keep_playing), perf_counter()
        try:
            work(server)
        finally:
            done.set()
        taken = perf_counter() - started
        other.result()
    return taken * 1000, longest * 1000


def measure(url, case, size):
    with closing(Tables(url)) as tables:
        work = case(tables, size)
    with Server(url) as server, Page(server, join := server.table(DEALT)) as page:
        for path in PAGES:  # a template is compiled on first use
            ask(server, join + path)
        page.say("Ann: last card", "first")
        return beside_another_table(server, work, lambda: page.say("Ann: last card", str(next(ids))))


def locked_database(url):
    """No table can write, so here the other table only reads."""
    with Server(url) as server, outsider(url) as connection, ThreadPoolExecutor() as pool:
        join, other = server.table(TWO), server.table(TWO)
        ask(server, other)
        lock_out_writers(url, connection)

        def work(server):
            writes = [pool.submit(say, server, join, "Ann: passes", id) for id in "abcd"]
            ask(server, f"{join}/report.json")
            assert [it.result().status for it in writes] == [503] * 4

        return beside_another_table(server, work, lambda: ask(server, other))


def main(wanted):
    missed = []
    with TemporaryDirectory() as folder:
        urls = (f"sqlite:///{Path(folder, f'{n}.db')}" for n in count())
        for name, (size, case) in CASES.items():
            if name in wanted or not wanted:
                (small, _), (large, stall) = (measure(next(urls), case, it) for it in (size // 10, size))
                print(f"{name:26} {size:10,}: {large:6,.0f} ms, {large / small:4.1f}×; stall {stall:3.0f} ms")
                missed += [name] * (stall > LONGEST_STALL or large / small > MOST_GROWTH)
        if not wanted:
            taken, stall = locked_database(next(urls))
            print(f"four writers and a reader on a locked database: {taken:,.0f} ms; stall {stall:.0f} ms")
            missed += ["locked"] * (stall > LONGEST_STALL)
    return f"Missed: {', '.join(missed)}" if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
