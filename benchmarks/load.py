"""The time from a link until a drag changes the picture, beside Bokeh."""

import asyncio
from itertools import takewhile
from statistics import median

from playwright.async_api import Browser

from benchmarks.apps import ROUND_TRIP, served
from benchmarks.browser import visit
from benchmarks.cases import BETA, Case
from benchmarks.report import table, verdict

HALL, POOR = 20e6, 1e6  # Bits a second.
VISITS = 3
SHARE_OF_BOKEH, MOST_SECONDS_IF_POOR = 0.25, 3.4
FIRST_PICTURE = "() => performance.getEntriesByName('picture')[0]?.startTime"


async def seconds_to_live(browser: Browser, case: Case, address: str) -> float:
    """The hand takes the slider as soon as the page shows, and moves until the picture does."""
    async with visit(browser, case, address) as page:
        await page.watch()
        slider = await page.slider()
        live = asyncio.create_task(page.until(FIRST_PICTURE))
        await page.stroke(takewhile(lambda _: not live.done(), slider.to_and_fro()), slider.y)
        await live
        return float(await page.page.evaluate(FIRST_PICTURE)) / 1000


async def measure(browser: Browser, case: Case, speed: float, visits: int) -> list[float]:
    with served(case.app, speed) as address:
        return [await seconds_to_live(browser, case, address) for _ in range(visits)]


async def run(browser: Browser) -> None:
    print(
        f"## Load\n\nSeconds until a drag of β changes Explore's picture, over a "
        f"{1000 * ROUND_TRIP:.0f} ms round trip, with nothing in the browser's cache.\n"
    )
    apps = (BETA, BETA.in_bokeh)
    atlas, bokeh = [await measure(browser, case, HALL, 1 + VISITS) for case in apps]
    [poor], [poor_bokeh] = [await measure(browser, case, POOR, 1) for case in apps]
    hall = f"{HALL / 1e6:g} Mbit/s"
    results = [
        (f"{hall}, a new server", atlas[0], bokeh[0], None),
        (f"{hall}, median of the next {VISITS}", median(atlas[1:]), median(bokeh[1:]), None),
        (f"{POOR / 1e6:g} Mbit/s, a new server", poor, poor_bokeh, MOST_SECONDS_IF_POOR),
    ]
    rows = []
    for name, ours, theirs, most in results:
        goal = f"{most} s" if most else f"{SHARE_OF_BOKEH}x"
        met = verdict(ours <= (most or SHARE_OF_BOKEH * theirs))
        rows.append([name, f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.2f}x", goal, met])
    table(["visit", "Loss Atlas", "Bokeh", "ratio", "at most", "met"], rows)
