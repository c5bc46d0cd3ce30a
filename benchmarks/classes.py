"""A class on one server, then ten classes, and the most edits a second that it can answer."""

import http.client
import math
import os
import time
from contextlib import closing, suppress
from random import Random

import numpy as np
from playwright.async_api import Browser

from benchmarks.apps import ATLAS, TEXTBOOK, App
from benchmarks.crowd import Run, Server, new_server
from benchmarks.relay import HOST
from benchmarks.report import goals, table
from benchmarks.tab import CALLBACK, Tab, explore_edit

SCALE = float(os.environ.get("BENCH_SCALE", "1"))
STUDENTS = math.ceil(300 * SCALE)
# Seconds. However small the scale, there must be time for an edit.
ARRIVAL, STAY, BRIEF = 60 * SCALE, max(30 * SCALE, 10), max(15 * SCALE, 4)
LONGEST_RECOVERY = 60
SLIDING_USERS = 16


def report(run: Run) -> None:
    names = sorted({record.name for record in run.records} - {"request"})
    rows = [[name, *run.waits(name)] for name in names]
    table(["wait", "count", "cut short", "p50, ms", "p95, ms", "longest, ms"], rows)
    print(
        "A wait includes its retries. One that a later edit or the end of the run cut short counts "
        f"for as long as it lasted. There were {len(run.named('request')):,} requests, with "
        f"{errors(run)}. Locust used {run.generator_cores:.2f} of a core.\n"
    )


def errors(run: Run) -> str:
    kinds = ", ".join(f"{kind}: {count}" for kind, count in run.errors.items())
    return f"{run.errors.total()} errors ({kinds})" if kinds else "no errors"


async def run_class(browser: Browser) -> None:
    print(f"## Crowd\n\n{STUDENTS} students arrive in {ARRIVAL:g} s, and stay {STAY:g} s more.\n")
    with new_server(ATLAS) as server:
        idle = server.face("Alone", 1, 1, BRIEF)
    with new_server(ATLAS) as server:
        busy = server.face("Student", STUDENTS, ARRIVAL, ARRIVAL + STAY)
    report(busy)
    median, alone = (idle.percentile("Explore: edit", rank) for rank in (50, 95))
    print(f"On an idle server, Explore's edits have p50 {median:.0f} ms and p95 {alone:.0f} ms.\n")
    slowing = busy.percentile("Explore: edit", 95) / alone
    goals(
        [
            ("no errors", errors(busy), not busy.errors),
            ("Explore's p95 within 3x of idle", f"{slowing:.1f}x", slowing <= 3),
        ]
    )


def ten_edits(server: Server, seed: int) -> float:
    """The seconds that a newcomer's slowest edit takes; infinite if any fails."""
    tab, random, times = Tab("", objective="cfm"), Random(seed), []
    headers = {"Content-Type": "application/json"}
    door = http.client.HTTPConnection(HOST, server.port, timeout=5)
    with closing(door), suppress(OSError, http.client.HTTPException):
        for _ in range(11):
            start, edit = time.monotonic(), explore_edit(tab, random) if tab.calls else None
            door.request("POST", CALLBACK, tab.message(edit), headers)
            if (response := door.getresponse()).status != 200:
                return math.inf
            tab.receive(response.read())
            times.append(time.monotonic() - start)
        return max(times[1:])
    return math.inf


def recovery(server: Server, quick: float) -> float:
    """The seconds until ten edits in a row begin that are all quick."""
    start = time.monotonic()
    while (waited := time.monotonic() - start) < LONGEST_RECOVERY:
        if ten_edits(server, seed=1000 + round(10 * waited)) <= quick:
            return waited
        time.sleep(0.2)
    return math.inf


async def run_overload(browser: Browser) -> None:
    print(f"## Overload\n\n{10 * STUDENTS:,} students arrive in the first half of {STAY:g} s.\n")
    with new_server(ATLAS) as server:
        quick = 3 * float(np.median([ten_edits(server, seed) for seed in range(5)]))
        assert math.isfinite(quick), "the server failed before any load"
        run = server.face("Student", 10 * STUDENTS, STAY / 2, STAY)
        # Locust takes a while to exit, and the server is already recovering then.
        exiting = time.time() - max(r.start + r.ms / 1000 for r in run.records)
        waited = exiting + recovery(server, quick)
    report(run)
    goal = f"recovers by itself: ten edits in a row within {1000 * quick:.0f} ms, 3x the idle time"
    met = math.isfinite(waited)
    goals([(goal, f"after {waited:.1f} s" if met else "never", met)])


def edits_per_second(app: App, user: str, values: str) -> float:
    with new_server(app) as server:
        run = server.face(user, SLIDING_USERS, 0.5, BRIEF, BENCH_VALUES=values)
    assert not run.errors, f"{app.name} gave {errors(run)}"
    # The first third is for warming up.
    warm = min(record.start for record in run.records) + BRIEF / 3
    ends = [r.start + r.ms / 1000 for r in run.named("edit") if r.outcome == "done"]
    return sum(end > warm for end in ends) / (max(ends) - warm)


async def run_throughput(browser: Browser) -> None:
    print(f"## Throughput\n\n{SLIDING_USERS} users set CFM's β without a pause, for {BRIEF:g} s.\n")
    verdicts = []
    for values, meaning in [("stops", "the slider's stops"), ("any", "values that never repeat")]:
        ours = edits_per_second(ATLAS, "AtlasSlider", values)
        theirs = edits_per_second(TEXTBOOK, "TextbookSlider", values)
        seen = f"{ours:.0f}/s against {theirs:.0f}/s, {ours / theirs:.1f}x"
        verdicts.append((f"4x textbook Dash's edits, on {meaning}", seen, ours >= 4 * theirs))
    goals(verdicts)
