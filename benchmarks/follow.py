"""A class follows the lecturer, and each student then tries a value of their own."""

import math

from playwright.async_api import Browser

from benchmarks.apps import ATLAS
from benchmarks.classes import SCALE, errors
from benchmarks.crowd import Run, new_server
from benchmarks.report import goals, table

STUDENTS = math.ceil(100 * SCALE)
WITHIN, LONGEST = 5, 25  # Seconds for all to make their edit, and until the lecture moves on.
MOST_SLOWING = 3
EDITS = {"train": "Train: a learning rate", "compare": "Compare: a start"}
WAITS = ["edit", "sweep, first pass", "sweep, untouched", "Explore meanwhile", "Explore, idle"]


def report(runs: dict[str, Run]) -> None:
    table(
        ["class", "wait", "count", "cut short", "p50, ms", "p95, ms", "longest, ms"],
        [[EDITS[page], wait, *run.waits(wait)] for page, run in runs.items() for wait in WAITS],
    )
    verdicts = []
    for page, run in runs.items():
        slowing = run.percentile("Explore meanwhile", 95) / run.percentile("Explore, idle", 95)
        answered = sum(record.outcome == "done" for record in run.named("edit"))
        seen = f"{answered} of {STUDENTS}, with {errors(run)}"
        goal = f"Explore's p95 within {MOST_SLOWING}x of idle"
        verdicts += [
            (f"{EDITS[page]}; every edit is answered", seen, answered == STUDENTS),
            (f"{EDITS[page]}; {goal}", f"{slowing:.1f}x", slowing <= MOST_SLOWING),
        ]
    goals(verdicts)


def lecture(page: str) -> Run:
    with new_server(ATLAS) as server:
        plan = f"{page} {STUDENTS} {WITHIN} {LONGEST}"
        return server.face("Lecture", 1, 1, LONGEST + 120, BENCH_LECTURE=plan)


async def run(browser: Browser) -> None:
    print(
        f"## Follow\n\n{STUDENTS} students have one view open. Within {WITHIN} s each makes one "
        "edit, and their page then fetches its sweeps. A wait includes its retries, and one that "
        f"lasts beyond {LONGEST} s into the class is cut short. Meanwhile one visitor keeps "
        "editing Explore, until the class has all its answers and sweeps.\n"
    )
    report({page: lecture(page) for page in EDITS})
