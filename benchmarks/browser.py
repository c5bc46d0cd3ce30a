"""A visit to one app in real Chromium, with a hand on its sliders and a camera on its views."""

import asyncio
import json
import math
import operator
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from playwright.async_api import Browser, Locator, Page, async_playwright
from playwright.async_api import TimeoutError as TooSlow

from benchmarks.apps import App
from benchmarks.shots import Shot
from tests.chromium import find

MOVES_PER_SECOND = 60  # The hand also takes a second to cross a whole track.
PATIENCE_MS = 20_000  # A picture that takes longer is given an infinite time.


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
class Drag:
    seconds: float
    stops: int  # Mouse moves that reached another stop: no app can show more frames than this.
    frames: int
    settling_ms: float

    @property
    def rate(self) -> float:
        return self.frames / self.seconds


@dataclass(frozen=True)
class Opening:
    """Only Loss Atlas draws before it is live, so a peer's two times are the same."""

    drawn_ms: float
    live_ms: float


class Visit:
    def __init__(self, page: Page, app: App, shot: Shot) -> None:
        self.page, self.app = page, app
        self.parameters = shot.sliders
        self.values = {key: p.default for key, p in self.parameters.items()}

    async def opening(self) -> Opening:
        return Opening(*await self.page.evaluate("[camera.drawn, camera.live]"))

    async def play(self, seconds: float) -> float:
        """Press Play, and return the frames a second over so long."""
        await self.page.get_by_role("button", name="Play", exact=True).click()
        await asyncio.sleep(seconds)
        film = await self.page.evaluate("({ frames: camera.frames, ...camera.inputs })")
        start = film["pointerup"]
        return _count(film["frames"], start, start + 1000 * seconds) / seconds

    async def step(self, key: str) -> float:
        """Press the right arrow, and return the milliseconds until all views show that stop."""
        self.values[key] += self.parameters[key].step
        await self._slider(key).locator("[role=slider]").focus()
        await self.page.keyboard.press("ArrowRight")
        return await self._delay("keydown", self.values[key])

    async def drag(self, key: str) -> Drag:
        """Drag to the top and then to the bottom, a value that no lagging view shows earlier."""
        stops = await self.move(key, [1, 0])
        settling = await self._delay("pointerup", self.values[key])
        film = await self.page.evaluate("({ frames: camera.frames, ...camera.inputs })")
        start, end = film["pointerdown"], film["pointerup"]
        return Drag((end - start) / 1000, stops, _count(film["frames"], start, end), settling)

    async def move(self, key: str, shares: list[float]) -> int:
        """Press the thumb, go to these shares of the track, let go, and count the stops reached."""
        p = self.parameters[key]
        corners = [(self.values[key] - p.low) / (p.high - p.low), *shares]
        path = corners[:1]
        for start, end in pairwise(corners):
            moves = math.ceil(abs(end - start) * MOVES_PER_SECOND)
            path += np.linspace(start, end, moves + 1)[1:].tolist()

        track = await self._slider(key).locator(self.app.track).bounding_box()
        assert track, f"{self.app.name} shows no slider for {key}"
        xs = [track["x"] + share * track["width"] for share in path]
        # The track's right edge is just outside it, so a press there would miss the thumb.
        xs[0] = min(xs[0], track["x"] + track["width"] - 1)
        await self._stroke(xs, track["y"] + track["height"] / 2)
        stops = np.rint(np.array(path) * (p.high - p.low) / p.step)
        self.values[key] = float(p.low + stops[-1] * p.step)
        return int(np.count_nonzero(np.diff(stops)))

    async def _stroke(self, xs: list[float], y: float) -> None:
        # Playwright's own mouse waits for the page to take each move. A hand does not.
        devtools = await self.page.context.new_cdp_session(self.page)
        await self.page.mouse.move(xs[0], y)
        kinds = ["mousePressed", *["mouseMoved"] * (len(xs) - 1), "mouseReleased"]
        start = time.monotonic()
        async with asyncio.TaskGroup() as group:
            for i, (kind, x) in enumerate(zip(kinds, [*xs, xs[-1]], strict=True)):
                await asyncio.sleep(start + i / MOVES_PER_SECOND - time.monotonic())
                held = int(kind != "mouseReleased")
                event = {"type": kind, "x": x, "y": y, "button": "left", "buttons": held}
                group.create_task(devtools.send("Input.dispatchMouseEvent", event))

    async def _delay(self, input_type: str, value: float) -> float:
        """Milliseconds from the last such input until all views show `value`; 0 if they did."""
        try:
            await self.page.wait_for_function(
                "value => camera.shows(value) && camera.settled()", arg=value, timeout=PATIENCE_MS
            )
        except TooSlow:
            seen = await self.page.evaluate("[camera.frames.at(-1).values, camera.settled()]")
            print(f"gave up on {value} at {self.page.url}; shown, settled: {seen}", file=sys.stderr)
            return math.inf
        since = "type => camera.frames.at(-1).time - camera.inputs[type]"
        return max(0.0, float(await self.page.evaluate(since, input_type)))

    def _slider(self, key: str) -> Locator:
        return self.page.locator(f'[data-slider="{key}"]')


@asynccontextmanager
async def visit(browser: Browser, app: App, address: str, shot: Shot) -> AsyncIterator[Visit]:
    """Open the app with an empty cache, start the camera, and yield once the page is live."""
    here = Path(__file__).parent
    scripts = [(here / name).read_text("utf-8") for name in ("readers.js", "camera.js")]
    subject = json.dumps({"key": shot.key, "plots": shot.plots, "depth": shot.depth})
    start = f"window.camera = film(readers.{app.reader}, {subject});"
    async with await browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        await context.add_init_script("\n".join(["{", *scripts, start, "}"]))
        page = await context.new_page()
        page.on("pageerror", lambda error: print(f"{app.name}: {error}", file=sys.stderr))
        await page.goto(f"{address}?{shot.query}", wait_until="commit")
        await page.wait_for_function("() => window.camera?.live", timeout=90_000)
        yield Visit(page, app, shot)


def _count(frames: list[dict[str, Any]], start: float, end: float) -> int:
    """How many frames from `start` to `end` have all views moved on since the last one counted."""
    count, counted = 0, frames[0]["values"]
    for frame in frames:
        if frame["time"] < start:
            counted = frame["values"]
        elif frame["time"] <= end and all(map(operator.ne, frame["values"], counted)):
            count, counted = count + 1, frame["values"]
    return count
