"""The time from a link to its first drawing, and to a page that answers the hand."""

from playwright.async_api import Browser

from benchmarks.apps import ROUND_TRIP, App, served
from benchmarks.browser import Opening, visit
from benchmarks.report import milliseconds, table
from benchmarks.shots import Shot

VISITORS = ["the server's first visitor", "its second"]


async def measure(
    browser: Browser, app: App, shot: Shot, bits_per_second: float | None = None
) -> list[Opening]:
    openings = []
    with served(app, bits_per_second) as address:
        for _ in VISITORS:
            async with visit(browser, app, address, shot) as page:
                openings.append(await page.opening())
    return openings


def report(results: dict[App, list[Opening]], bits_per_second: float | None = None) -> None:
    speed = f"at {bits_per_second / 1e6:g} Mbit/s" if bits_per_second else "at any bandwidth"
    print(
        f"Over a {ROUND_TRIP * 1000:.0f} ms round trip, {speed}, with nothing in "
        "the browser's cache. Loss Atlas first draws a still picture, and goes live later.\n"
    )
    rows = [
        [app.name, visitor, milliseconds(opening.drawn_ms), milliseconds(opening.live_ms)]
        for app, openings in results.items()
        for visitor, opening in zip(VISITORS, openings, strict=True)
    ]
    table(["app", "visitor", "first drawing, ms", "live, ms"], rows)
