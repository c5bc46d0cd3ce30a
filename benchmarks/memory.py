"""A worker's settled memory, with that of its helper processes."""

import math

from playwright.async_api import Browser

from benchmarks.apps import ATLAS
from benchmarks.classes import SCALE, errors
from benchmarks.crowd import new_server
from benchmarks.report import goals, table

REQUESTS = math.ceil(15_000 * SCALE)
USERS = 6
MOST_MEGABYTES = 300
LEVEL = 1.05  # Memory has settled if it grows by no more in the last sixth of a run.
LONGEST = 600


async def run(browser: Browser) -> None:
    print(
        f"## Memory\n\nOne worker answers {REQUESTS:,} requests for pages, edits and sweeps, from "
        "Explore, Compare, Train and Fit. PSS splits a shared page between the processes that "
        "use it, RSS counts it whole for each, and USS leaves it out.\n"
    )
    with new_server(ATLAS, ATLAS_WORKERS="1") as server:
        run = server.face("Wanderer", USERS, 0.5, LONGEST, BENCH_REQUESTS=str(REQUESTS))
        [worker] = server.process.children()
        family = {"the worker": worker}
        family |= {f"its helper at niceness {p.nice()}": p for p in worker.children(recursive=True)}
        sizes = {name: process.memory_full_info() for name, process in family.items()}
        total = server.megabytes()[worker.pid]
        sizes["gunicorn's own process, one for all workers"] = server.process.memory_full_info()
    table(
        ["process", "PSS, MB", "RSS, MB", "USS, MB"],
        [[name, *(f"{n / 1e6:.0f}" for n in (s.pss, s.rss, s.uss))] for name, s in sizes.items()],
    )
    growth = total / run.memory[len(run.memory) * 5 // 6 - 1][worker.pid]
    count = len(run.named("request"))
    goals(
        [
            (
                "all answered",
                f"{count:,}, with {errors(run)}",
                count >= REQUESTS and not run.errors,
            ),
            (
                f"under {MOST_MEGABYTES} MB with its helpers",
                f"{total:.0f} MB",
                total < MOST_MEGABYTES,
            ),
            (f"settled: {LEVEL}x in the last sixth of the time", f"{growth:.2f}x", growth <= LEVEL),
        ]
    )
