"""How closely both views follow a slider, in Loss Atlas and in its peers."""

import asyncio
import math
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

from playwright.async_api import Browser

from benchmarks.apps import ATLAS, BOKEH, FLOOR, ROUND_TRIP, TEXTBOOK, App, served
from benchmarks.browser import Drag, visit
from benchmarks.report import milliseconds, table
from benchmarks.shots import explore

SLIDERS = {"n": "nce", "m": "tn", "beta": "cfm", "sigma": "an"}
APPS = [ATLAS, BOKEH, TEXTBOOK, FLOOR]
REACH = 0.3  # Seconds for a hand to get to a slider.
# Seconds between a settled page and the next key step.
PAUSES = [0.3] * 3 + [0.0] * 4


@dataclass(frozen=True)
class Result:
    first: Drag
    steady: Drag
    steps_ms: list[float]

    @property
    def step_ms(self) -> float:
        return median(self.steps_ms)


async def measure(browser: Browser, app: App, key: str) -> Result:
    print(f"{app.name}: {key}", file=sys.stderr)
    jitter = random.Random(0)  # Or every key would fall at the same point between two frames.
    with served(app) as address:
        async with visit(browser, app, address, explore(SLIDERS[key], key)) as page:
            await asyncio.sleep(REACH)
            first = await page.drag(key)
            steps = []
            for pause in PAUSES:
                await asyncio.sleep(pause + jitter.random() / 60)
                steps.append(await page.step(key))
            await asyncio.sleep(REACH)
            return Result(first, await page.drag(key), steps)


async def measure_m_after_n(browser: Browser, app: App) -> Drag:
    """Moving n makes all that was fetched ahead for m useless."""
    with served(app) as address:
        async with visit(browser, app, address, explore("tn", "m")) as page:
            await asyncio.sleep(2 * REACH)
            await page.move("n", [2 / 15])  # To n = 3, which leaves m's thumb where it is.
            await asyncio.sleep(REACH)
            return await page.drag("m")


def keeps_up(ours: Drag, bokeh: Drag) -> tuple[str, str, bool]:
    # The last stop is reached as the button goes up, so its frame may fall outside the drag.
    met = ours.rate >= 2 * bokeh.rate > 0 or ours.frames >= ours.stops - 1
    return f"{ours.rate:.1f}/s, {ours.frames} of {ours.stops} stops", f"{bokeh.rate:.1f}/s", met


def at_most(share: float, ours: float, bokeh: float) -> tuple[str, str, bool]:
    met = math.isfinite(ours) and ours <= share * bokeh
    return f"{milliseconds(ours)} ms", f"{milliseconds(bokeh)} ms", met


def goals(ours: Result, bokeh: Result) -> Iterator[tuple[str, str, str, bool]]:
    yield "drag: 2x the frames, or every stop", *keeps_up(ours.steady, bokeh.steady)
    yield "the same in the first drag", *keeps_up(ours.first, bokeh.first)
    yield "key step: half the time", *at_most(0.5, ours.step_ms, bokeh.step_ms)
    yield "release: a tenth", *at_most(0.1, ours.steady.settling_ms, bokeh.steady.settling_ms)


async def run(browser: Browser) -> None:
    results = {(key, app): await measure(browser, app, key) for key in SLIDERS for app in APPS}
    after = {app: await measure_m_after_n(browser, app) for app in (ATLAS, BOKEH, TEXTBOOK)}

    print(
        f"## Sliders\n\nOver a {ROUND_TRIP * 1000:.0f} ms round trip. A drag crosses the track "
        f"once a second, at 60 Hz. The first starts {REACH} s after the first picture, on a new "
        f"server. A key step is the median of {len(PAUSES)}, of which {PAUSES.count(0)} follow "
        "the one before as soon as it has settled.\n"
    )
    header = ["slider", "app", "stops/s", "frames/s", "first drag, frames/s"]
    header += ["key step, ms", "slowest step, ms", "release to picture, ms"]
    rows = [
        [f"{key} ({SLIDERS[key]})", app.name]
        + [f"{x:.1f}" for x in (r.steady.stops / r.steady.seconds, r.steady.rate, r.first.rate)]
        + [milliseconds(x) for x in (r.step_ms, max(r.steps_ms), r.steady.settling_ms)]
        for (key, app), r in results.items()
    ]
    table(header, rows)
    table(
        [f"m, {REACH} s after n has moved", "stops/s", "frames/s", "release to picture, ms"],
        [
            [app.name, f"{d.stops / d.seconds:.1f}", f"{d.rate:.1f}", milliseconds(d.settling_ms)]
            for app, d in after.items()
        ],
    )
    verdicts = [
        (key, *goal) for key in SLIDERS for goal in goals(results[key, ATLAS], results[key, BOKEH])
    ]
    verdicts.append(("m", "drag, after n has moved", *keeps_up(after[ATLAS], after[BOKEH])))
    table(
        ["slider", "goal, against Bokeh", ATLAS.name, BOKEH.name, "met"],
        [[*verdict[:-1], "yes" if verdict[-1] else "**no**"] for verdict in verdicts],
    )
