"""The Python API on one pattern and on a million, and the time from a link to its picture."""

import timeit
from collections.abc import Callable
from functools import partial

import numpy as np
from playwright.async_api import Browser

from benchmarks.apps import ATLAS, BOKEH, ROUND_TRIP, TEXTBOOK, App, served
from benchmarks.browser import visit
from benchmarks.report import milliseconds, table
from objectives import CATALOG

METHODS = ["value", "excess", "gradient", "error_signal"]
VISITS = 2


def seconds(call: Callable[[], object], calls: int) -> float:
    """The best of three, since other work on the machine only ever adds time."""
    return min(timeit.repeat(call, number=calls, repeat=3)) / calls


def time_methods(patterns: int, calls: int, unit: str, per_second: float) -> None:
    random = np.random.default_rng(0)
    y = random.uniform(-0.999, 0.999, (patterns, 2))
    t = random.choice([-1.0, 1.0], (patterns, 1)) * [1, -1]
    rows = []
    for key, objective in CATALOG.items():
        times = [seconds(partial(getattr(objective, name), y, t), calls) for name in METHODS]
        rows.append([key, *(f"{time * per_second:.0f}" for time in times)])
    table([f"{patterns:,} x 2 outputs, {unit}", *METHODS], rows)


async def time_links(browser: Browser, app: App) -> list[str]:
    times = []
    with served(app) as address:
        for _ in range(VISITS):
            async with visit(browser, app, address, "cfm", "beta") as page:
                times.append(milliseconds(await page.first_picture_ms()))
    return [app.name, *times]


async def run(browser: Browser) -> None:
    print("## Python API\n")
    time_methods(1, calls=200, unit="µs", per_second=1e6)
    time_methods(1_000_000, calls=1, unit="ms", per_second=1e3)
    print(
        f"## From a link to both views\n\n`?objective=cfm` over a {ROUND_TRIP * 1000:.0f} ms "
        "round trip, with no limit on bandwidth and nothing in the browser's cache.\n"
    )
    rows = [await time_links(browser, app) for app in (ATLAS, BOKEH, TEXTBOOK)]
    table(["app", "the server's first visitor, ms", "its second, ms"], rows)
