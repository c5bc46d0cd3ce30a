"""The Python API on one pattern and on a million."""

import timeit
from collections.abc import Callable
from functools import partial

import numpy as np
from playwright.async_api import Browser

from benchmarks.report import table
from objectives import CATALOG

METHODS = ["value", "excess", "gradient", "error_signal"]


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


async def run(browser: Browser) -> None:
    print("## Python API\n")
    time_methods(1, calls=200, unit="µs", per_second=1e6)
    time_methods(1_000_000, calls=1, unit="ms", per_second=1e3)
