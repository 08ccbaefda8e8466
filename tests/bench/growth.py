"""A move's time to reach four phones: early and late in a match, and in an empty and a full database.

The tables take turns, so that a noisy moment falls on all alike. Exits 1 if a figure misses its mark.
"""

import asyncio
import os
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from referee.notation.write import write_log
from referee.tables.tables import Tables
from tests.bench.tables import classic
from tests.bench.wires import RefereeTable
from tests.servers import Server

MOVES = 200
MATCHES = 10_000
MOST_GROWTH = 1.2


def sync_time(folder):
    with open(folder / "sync", "wb", buffering=0) as file:
        times = []
        for _ in range(200):
            file.write(b"x" * 4096)
            started = perf_counter()
            os.fsync(file.fileno())
            times.append(perf_counter() - started)
    return median(times) * 1000


def fill(url):
    tables, log = Tables(url), write_log(classic(2, 100)).encode()
    for _ in range(MATCHES):
        tables.create_from(log)
    tables.store.close()


async def at_entry(server, entry):
    table = RefereeTable(server.port, classic(1, entry + MOVES))
    head = write_log(classic(1, 1))
    await table.sit_down(server.table(head))
    for _ in range(entry - MOVES // 2):
        await table.move()
    return table


async def compare(empty, full):
    tables = {
        "entry 300": await at_entry(empty, 300),
        "entry 3,000": await at_entry(empty, 3_000),
        f"entry 300 among {MATCHES:,} matches": await at_entry(full, 300),
    }
    times = {name: [] for name in tables}
    for _ in range(MOVES):
        for name, table in tables.items():
            await asyncio.sleep(0.005)
            times[name].append(await table.timed_move())
    return {name: median(taken) for name, taken in times.items()}


def main():
    with TemporaryDirectory() as name:
        folder = Path(name)
        fill(f"sqlite:///{folder}/full.db")
        with Server(f"sqlite:///{folder}/empty.db") as empty, Server(f"sqlite:///{folder}/full.db") as full:
            medians = asyncio.run(asyncio.wait_for(compare(empty, full), 120))
        sync = sync_time(folder)
    for name, figure in medians.items():
        print(f"{name}: {figure:.2f} ms")
    print(f"one disk sync: {sync:.2f} ms")
    first, *others = medians.values()
    return first > 5 + sync or max(others) > first * MOST_GROWTH


if __name__ == "__main__":
    sys.exit(main())
