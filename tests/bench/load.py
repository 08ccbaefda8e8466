"""Referee beside boardgame.io in one run: 500 tables of 4 phones on loopback, the same announcements.

A move is done when all four phones have it. Needs Node.js and npm. Exits 1 if a required mark is missed.
With --hosted, gunicorn with two workers takes its turns too, on SQLite and on PostgreSQL.
With --floor, so does a server that only syncs a byte and passes it on, which shows the machine's own p99.
"""

import asyncio
import gc
import resource
import shutil
import subprocess
import sys
from collections import deque, namedtuple
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil

from referee.tables.tables import Tables
from tests.bench.tables import NAMES, classic
from tests.bench.wires import BareTable, PeerTable, RefereeTable
from tests.hosting.support import Gunicorn, is_up, until
from tests.postgres import Postgres, find_programs
from tests.servers import Server

TABLES = 500
TURNS = 5  # each server has this many turns at each load, so that a noisy moment falls on both
STEADY_RATE, STEADY_MOVES = 50, 300
FLAT_OUT_MOVES, AT_ONCE = 3_000, 50
MEMORY_DISK = Path("/dev/shm")

Figures = namedtuple("Figures", "rate p50 p99 memory")


def matches():
    """Each table has its own cards and names, so that no cache does better than it would in life."""
    return [classic(seed, 120, names=[f"{name} {seed}" for name in NAMES]) for seed in range(TABLES)]


@contextmanager
def running(folder, *command):
    """A server that prints its port."""
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as process:
        try:
            yield process, int(process.stdout.readline())
        finally:
            process.kill()


async def steady(tables):
    """Each move's time in ms."""
    moves, started = [], perf_counter()
    for count in range(STEADY_MOVES):
        await asyncio.sleep(started + count / STEADY_RATE - perf_counter())
        tables.rotate()
        moves.append(asyncio.create_task(tables[0].timed_move()))
    return await asyncio.gather(*moves)


async def flat_out(tables):
    """Moves a second."""

    async def keep_going():
        for _ in range(FLAT_OUT_MOVES // AT_ONCE):
            table = tables.popleft()
            await table.move()
            tables.append(table)

    started = perf_counter()
    await asyncio.gather(*(keep_going() for _ in range(AT_ONCE)))
    return FLAT_OUT_MOVES / (perf_counter() - started)


async def seated(url, port, scripts):
    stored, tables = Tables(url), deque()
    for number in range(TABLES):
        tables.append(table := RefereeTable(port, scripts[number]))
        secret = stored.create(table.match.start)
        stored.remember(stored.find(secret, "join"), "another phone")  # as opening the page would
        await table.sit_down(f"/t/{secret}")
    stored.store.close()
    return tables


async def seated_at_peer(port, scripts):
    tables = deque(PeerTable(port, scripts[number]) for number in range(TABLES))
    for first in range(0, TABLES, AT_ONCE):
        await asyncio.gather(*(tables[n].sit_down(f"table-{n}") for n in range(first, first + AT_ONCE)))
    return tables


async def floor(stack, folder, scripts):
    program = Path(__file__).with_name("bare_sync.py")
    process, port = stack.enter_context(running(folder, sys.executable, program, "synced"))
    tables = deque(BareTable(port, scripts[number]) for number in range(TABLES))
    for table in tables:
        await table.sit_down()
    return process, tables


async def measure(sides):
    gc.freeze()  # the load's own pauses must not count against anyone
    rates, times = {name: [] for name in sides}, {name: [] for name in sides}
    for _, tables in sides.values():
        await flat_out(tables)  # to warm up
    psutil.cpu_times_percent()
    for _ in range(TURNS):
        for name, (_, tables) in sides.items():
            times[name] += await steady(tables)
            rates[name].append(await flat_out(tables))
    stolen = getattr(psutil.cpu_times_percent(), "steal", 0)  # on a virtual machine, this can decide the p99
    print(f"Other machines on this host took {stolen}% of the processor.")
    figures = []
    for name, (process, _) in sides.items():
        family = [it := psutil.Process(process.pid), *it.children()]
        memory = sum(it.memory_info().rss for it in family) / 1e6
        it = Figures(median(rates[name]), median(times[name]), quantiles(times[name], n=100)[98], memory)
        print(
            f"{name:24} {it.rate:6,.0f} moves/s ({min(rates[name]):,.0f} to {max(rates[name]):,.0f}), "
            f"p50 {it.p50:.2f} ms, p99 {it.p99:.2f} ms, {it.memory:.0f} MB"
        )
        figures.append(it)
    return figures


def hosted(stack, folder):
    """Gunicorn with two workers on each database. A table's phones may land on different workers."""
    postgres, found = stack.enter_context(Postgres(find_programs())), {}
    for name, url in ("SQLite", f"sqlite:///{folder / 'hosted.db'}"), ("PostgreSQL", postgres.new_database()):
        Tables(url).close()
        workers = ("--workers", "2", "--worker-class", "gevent", "--worker-connections", "2500")
        server = stack.enter_context(Gunicorn(url, folder / name, *workers, "wsgi:app"))
        until(partial(is_up, server))
        found[f"gunicorn, {name}"] = server, url
    return found


async def compare(folder):
    scripts, url = matches(), f"sqlite:///{folder / 'tables.db'}"
    shutil.copytree(Path(__file__).with_name("peer"), folder / "peer")
    subprocess.run(["npm", "install", "--silent"], cwd=folder / "peer", check=True)
    Tables(url).store.close()  # as on any start but the first, there is nothing to migrate
    with ExitStack() as stack:
        places, peers = {"boardgame.io": folder / "data"}, {}
        if (
            MEMORY_DISK.is_dir()
        ):  # it rewrites its files, which some disks make slow: give it its best case too
            places["boardgame.io, RAM disk"] = stack.enter_context(TemporaryDirectory(dir=MEMORY_DISK))
        for name, data in places.items():
            node = "env", "NODE_ENV=production", "node", "server.js", data
            process, port = stack.enter_context(running(folder / "peer", *node))
            peers[name] = process, await seated_at_peer(port, scripts)
        server = stack.enter_context(Server(url))
        ours = {"Referee": (server.process, await seated(url, server.port, scripts))}
        for name, (server, url) in hosted(stack, folder).items() if "--hosted" in sys.argv else ():
            ours[name] = server.process, await seated(url, server.port, scripts)
        if "--floor" in sys.argv:
            ours["a bare sync"] = await floor(stack, folder, scripts)
        figures = await measure(ours | peers)
        return figures[0], *figures[len(ours) :]


def main():
    resource.setrlimit(resource.RLIMIT_NOFILE, (20_000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with TemporaryDirectory() as folder:
        ours, *theirs = asyncio.run(asyncio.wait_for(compare(Path(folder)), 900))
    rate, p99 = ours.rate / max(it.rate for it in theirs), ours.p99 / min(it.p99 for it in theirs)
    print(f"{rate:.2f} times the peer's best rate (at least 2; the goal is 2)")
    print(f"{p99:.2f} times the peer's best p99 (at most 1; the goal is 0.5)")
    return not (rate >= 2 and p99 <= 1 and ours.memory < min(it.memory for it in theirs))


if __name__ == "__main__":
    sys.exit(main())
