"""The frames that reach the screen in a drag on a slow device, beside a bare slider and Bokeh."""

from typing import NamedTuple

from playwright.async_api import Browser

from benchmarks.apps import ROUND_TRIP, served
from benchmarks.browser import REACH, CannotDragError, visit
from benchmarks.cases import BARE_SLIDER, CASES, Case
from benchmarks.report import row, table_head, verdict
from benchmarks.traces import FRAMES

SHARE_OF_BARE, TIMES_BOKEH = 0.8, 2


class Drag(NamedTuple):
    frames: int
    stops: int
    seconds: float

    @property
    def rate(self) -> float:
        return self.frames / self.seconds

    @property
    def shows_every_stop(self) -> bool:
        # The last stop is reached as the button goes up, so its frame may fall outside the drag.
        return self.frames >= self.stops - 1


async def measure(browser: Browser, case: Case, slowdowns: list[int]) -> list[Drag]:
    """A drag at each of these slowdowns of the CPU, one after another on one new server."""
    with served(case.app) as address:
        async with visit(browser, case, address) as page:
            await page.watch()
            await page.check()
            drags: list[Drag] = []
            for slowdown in slowdowns:
                await page.rest()
                if drags:
                    await page.await_sweeps()
                await page.slow_down(slowdown)
                trace = await page.drag(FRAMES)
                await page.slow_down(1)
                drags.append(Drag(trace.frames(), trace.stops, trace.seconds))
            return drags


async def all_drags(browser: Browser, case: Case, *, quick: bool) -> list[Drag | None]:
    """The first drag and a later one at half speed, and the same at a quarter."""
    first, later, slower = await measure(browser, case, [2, 2, 4])
    first_slower = None if quick else (await measure(browser, case, [4]))[0]
    return [first, later, first_slower, slower]


def verdicts(ours: list[Drag], bare: list[Drag], bokeh: list[Drag]) -> list[str]:
    keeps_up = [
        drag.shows_every_stop or drag.rate >= SHARE_OF_BARE * best.rate > 0
        for drag, best in zip(ours, bare, strict=True)
    ]
    outruns = [
        verdict(drag.shows_every_stop or drag.rate > TIMES_BOKEH * peer.rate)
        if TIMES_BOKEH * peer.rate <= best.rate
        else "no room"
        for drag, best, peer in zip(ours, bare, bokeh, strict=False)
    ]
    return [", ".join(map(verdict, keeps_up)), ", ".join(outruns)]


def rates(drags: list[Drag | None]) -> list[str]:
    stops = max(drag.stops / drag.seconds for drag in drags if drag)
    return [f"{stops:.0f}", *(f"{drag.rate:.1f}" if drag else "" for drag in drags)]


def at_half_speed(drags: list[Drag | None]) -> list[Drag]:
    return list(filter(None, drags[:2]))


async def run(browser: Browser, *, quick: bool = False, only: str = "") -> None:
    print(
        f"## Sliders\n\nFrames a second that reach the screen, over a {1000 * ROUND_TRIP:.0f} ms "
        f"round trip. The first drag starts {REACH} s after the page has loaded, on a new server. "
        "The verdicts are for the first and the later drag with the CPU at half speed.\n"
    )
    speeds = [f"{speed} speed, {drag}" for speed in "½¼" for drag in ("first", "later")]
    goals = [f"{SHARE_OF_BARE}x bare, or every stop", f"{TIMES_BOKEH}x Bokeh"]
    table_head(["slider", "stops", *speeds, *goals])
    bare = await all_drags(browser, BARE_SLIDER, quick=quick)
    row([BARE_SLIDER.name, *rates(bare), "", ""])
    for case in (case for case in CASES if only.casefold() in case.name.casefold()):
        try:
            ours = await all_drags(browser, case, quick=quick)
        except CannotDragError as error:
            row([case.name, *[""] * 5, f"**cannot be dragged**: {error}", ""])
            continue
        bokeh = await all_drags(browser, case.in_bokeh, quick=quick) if case.bokeh_plots else []
        row([case.name, *rates(ours), *verdicts(*map(at_half_speed, (ours, bare, bokeh)))])
        if bokeh:
            row(["the same in Bokeh", *rates(bokeh), "", ""])
    print()
