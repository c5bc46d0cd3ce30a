"""The time from a link to its first drawing, and to a page that answers the hand."""

from playwright.async_api import Browser

from benchmarks.apps import ROUND_TRIP, App, served
from benchmarks.browser import Opening, visit
from benchmarks.report import milliseconds, table
from benchmarks.shots import Shot

VISITORS = ["the server's first visitor", "its second"]


async def measure(browser: Browser, app: App, shot: Shot) -> list[Opening]:
    openings = []
    with served(app) as address:
        for _ in VISITORS:
            async with visit(browser, app, address, shot) as page:
                openings.append(await page.opening())
    return openings


def report(results: dict[App, list[Opening]]) -> None:
    print(
        f"Over a {ROUND_TRIP * 1000:.0f} ms round trip, with no limit on bandwidth and nothing in "
        "the browser's cache. Loss Atlas first draws a still picture, and goes live later.\n"
    )
    rows = [
        [app.name, visitor, milliseconds(opening.drawn_ms), milliseconds(opening.live_ms)]
        for app, openings in results.items()
        for visitor, opening in zip(VISITORS, openings, strict=True)
    ]
    table(["app", "visitor", "first drawing, ms", "live, ms"], rows)
