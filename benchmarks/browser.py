"""A visit to one app in real Chromium, with a hand on one of its sliders."""

import asyncio
import json
import sys
import time
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

from playwright.async_api import Browser, CDPSession, Page, Request, async_playwright

from benchmarks.apps import ATLAS, BARE
from benchmarks.cases import Case
from benchmarks.traces import Trace
from tests.chromium import find

MOVES_PER_SECOND = 60  # The hand also takes a second to cross a whole track.
DRAG_SECONDS = 1.5
REACH = 0.3  # Seconds for a hand to get to a slider.
PATIENCE = 70  # Seconds for a page to open, on the slowest network.
LONGEST_SWEEP = 15
AT_REST = "() => document.body?.dataset.state === 'rest'"


class CannotDragError(Exception):
    """The app does not have this view, or its slider does not move the picture."""


@asynccontextmanager
async def chromium() -> AsyncIterator[Browser]:
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(
            executable_path=find(playwright.chromium.executable_path)
        ) as browser,
    ):
        yield browser


@dataclass(frozen=True)
class Slider:
    """Its place on the screen, in pixels."""

    left: float
    right: float
    thumb: float
    y: float
    stops: int

    def to_and_fro(self) -> Iterator[float]:
        """The pointer's places, from the thumb towards the farther end and then back and forth."""
        width = self.right - self.left
        share = (self.thumb - self.left) / width
        phase = share if share < 0.5 else 2 - share
        while True:
            yield self.left + width * (1 - abs(phase % 2 - 1))
            phase += 1 / MOVES_PER_SECOND

    def stops_reached(self, places: list[float]) -> int:
        gap = (self.right - self.left) / (self.stops - 1)
        return sum(a != b for a, b in pairwise(round((x - self.left) / gap) for x in places))


class Visit:
    def __init__(self, browser: Browser, page: Page, devtools: CDPSession, case: Case) -> None:
        self.browser, self.page, self.devtools, self.case = browser, page, devtools, case
        self.requests: set[Request] = set()
        page.on("request", lambda request: self.requests.add(request))
        page.on("requestfinished", self._ended)
        page.on("requestfailed", lambda request: self.requests.discard(request))
        self.last_answer = 0.0

    def _ended(self, request: Request) -> None:
        self.requests.discard(request)
        self.last_answer = time.monotonic()

    async def until(self, condition: str, argument: Any = None) -> None:
        await self.page.wait_for_function(condition, arg=argument, timeout=1000 * PATIENCE)

    async def watch(self) -> None:
        """Wait for the plots, and from then on mark each new picture."""
        watcher = "watchLayers" if self.case.app in (ATLAS, BARE) else "watchBokeh"
        await self.until(f"plots => window.camera?.{watcher}(plots)", self.case.bokeh_plots)

    async def rest(self) -> None:
        """Wait until the last edit is drawn. For Bokeh, wait until it has stopped painting."""
        if self.case.app == ATLAS:
            await self.until(AT_REST)
        elif self.case.app != BARE:
            await self.until(
                "() => performance.now() > 700 + "
                "(performance.getEntriesByType('mark').at(-1)?.startTime ?? 0)"
            )
        await asyncio.sleep(REACH)

    async def await_sweeps(self) -> None:
        deadline = time.monotonic() + LONGEST_SWEEP
        while time.monotonic() < deadline:
            if not self.requests and time.monotonic() > self.last_answer + REACH:
                return
            await asyncio.sleep(0.05)

    async def slow_down(self, times: int) -> None:
        await self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": times})

    async def slider(self) -> Slider:
        """Put the pointer on the thumb."""
        place = await self.page.evaluate("key => camera.findSlider(key)", self.case.key)
        if not place:
            raise CannotDragError(f"the page shows no slider “{self.case.key}”")
        await self.page.mouse.move(place["thumb"], place["y"])
        return Slider(**place)

    async def check(self) -> None:
        """A link that opens with a notice is not the view that was meant."""
        if self.case.app != ATLAS:
            return
        start = json.loads(await self.page.evaluate("document.body.dataset.start"))
        if notices := start["view"]["notices"]:
            raise CannotDragError(notices[0])
        never = f'[data-slider="{self.case.key}"][data-sweeping="never"]'
        if await self.page.locator(never).count():
            raise CannotDragError("it acts only on release")

    async def drag(self, categories: list[str]) -> Trace:
        await self.browser.start_tracing(categories=categories)
        try:
            slider = await self.slider()
            places = list(islice(slider.to_and_fro(), round(DRAG_SECONDS * MOVES_PER_SECOND)))
            await self.stroke(places, slider.y)
            await asyncio.sleep(0.1)  # The last frames are still on their way to the screen.
        finally:
            events = json.loads(await self.browser.stop_tracing())["traceEvents"]
        return Trace(events, slider.stops_reached(places))

    async def stroke(self, places: Iterable[float], y: float) -> None:
        """Press, move and let go. Playwright's own mouse waits for the page; a hand does not."""
        start = time.monotonic()
        async with asyncio.TaskGroup() as group:

            def send(kind: str, x: float, held: int) -> None:
                event = {"type": kind, "x": x, "y": y, "button": "left", "buttons": held}
                group.create_task(self.devtools.send("Input.dispatchMouseEvent", event))

            for i, x in enumerate(places):
                send("mouseMoved" if i else "mousePressed", x, 1)
                await asyncio.sleep(start + (i + 1) / MOVES_PER_SECOND - time.monotonic())
            send("mouseReleased", x, 0)


@asynccontextmanager
async def visit(browser: Browser, case: Case, address: str) -> AsyncIterator[Visit]:
    """Open the case's link with an empty cache, and yield as soon as the first bytes arrive."""
    camera = Path(__file__).with_name("camera.js").read_text("utf-8")
    async with await browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        await context.add_init_script(f"{{\n{camera}\n}}")
        page = await context.new_page()
        page.on("pageerror", lambda error: print(f"{case.name}: {error}", file=sys.stderr))
        visitor = Visit(browser, page, await context.new_cdp_session(page), case)
        await page.goto(address + case.link, wait_until="commit")
        yield visitor
