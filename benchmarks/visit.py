"""What a visit costs in time and bytes, on a lecture hall's network and on a poor one."""

import time
from dataclasses import replace

from playwright.async_api import Browser

from benchmarks import openings
from benchmarks.apps import ATLAS, BOKEH, TEXTBOOK, served
from benchmarks.browser import visit
from benchmarks.relay import Traffic
from benchmarks.report import goals, milliseconds, table
from benchmarks.shots import Shot, explore

HALL, POOR = 20e6, 1e6  # Bits a second.
MOST_MEGABYTES = {"first": 2.6, "second": 0.3}
AT_REST = "() => document.body?.dataset.state === 'rest'"
SWEPT = "() => Object.values(sweeps.held).every((sweep) => !sweep.request)"

TWELVE = "mse,an,cfm,mls,ce,nce,tn,focal,poly1,gce,huber,hinge"
# A name, a link, and a typical edit there.
PAGES = [
    ("Explore", "/", "objective", "cfm"),
    ("Explore, with a descent", "/?objective=tn&descent=on", "m", "6"),
    ("Compare, 2 panels", "/compare?panels=mse,ce", "start1", "-0.5"),
    ("Compare, 12 panels", f"/compare?panels={TWELVE}", "start1", "-0.5"),
    ("Train", "/train", "seed", "1"),
    ("Train, largest", "/train?size=2000&hidden=32&layers=2&epochs=1000", "seed", "1"),
    ("Fit", "/fit", "spread", "0.2"),
    ("Fit, largest", "/fit?hidden=32&layers=2", "spread", "0.2"),
    ("A lesson on Explore", "/lessons/flat-corner", "_revealed", "on"),
    ("A lesson that trains", "/lessons/imbalance", "_revealed", "on"),
]


async def megabytes(browser: Browser, query: str) -> list[float]:
    """What one browser moves in each visit, until even the sliders' sweeps are in."""
    traffic, moved = Traffic(), []
    with served(ATLAS, HALL, traffic) as address:
        async with await browser.new_context() as context:
            for _ in MOST_MEGABYTES:
                traffic.size = 0
                async with await context.new_page() as page:
                    await page.goto(address + query)
                    await page.wait_for_function(AT_REST)
                    await page.wait_for_function(SWEPT)
                    await page.wait_for_load_state("networkidle")
                moved.append(traffic.size / 1e6)
    return moved


async def on_a_poor_network(browser: Browser) -> tuple[str, str, bool]:
    with served(ATLAS, POOR) as address:
        async with await browser.new_page() as page:
            start, sign = time.monotonic(), page.locator(".starting")
            await page.goto(address, wait_until="commit")
            await sign.wait_for()
            signed = time.monotonic() - start
            await page.wait_for_function(AT_REST, timeout=90_000)
            seen = f"the sign at {signed:.1f} s, live at {time.monotonic() - start:.1f} s"
            return (
                "at 1 Mbit/s: shows that it is loading, until it is live",
                seen,
                await sign.is_hidden(),
            )


async def time_page(browser: Browser, link: str, key: str, value: str) -> list[float]:
    path, _, query = link.partition("?")
    app = replace(ATLAS, path=path, reader="page")
    with served(app, HALL) as address:
        async with visit(browser, app, address, Shot(query, {}, key, ("page",))) as visitor:
            page, opening = visitor.page, await visitor.opening()
            await page.wait_for_function(SWEPT, timeout=90_000)
            start = await page.evaluate(
                "(edit) => (session.edit(...edit), session.sentAt)", [key, value]
            )
            await page.wait_for_function("() => camera.shows(session.count)")
            end, notices = await page.evaluate("[camera.frames.at(-1).time, session.view.notices]")
            assert not notices, f"{link} did not take {key}={value}: {notices}"
            return [opening.drawn_ms, opening.live_ms, end - start]


async def run(browser: Browser) -> None:
    print("## Visit\n\nThe link is `?objective=cfm`.\n")
    shot = explore("cfm", "beta")
    opened = {
        app: await openings.measure(browser, app, shot, HALL) for app in (ATLAS, BOKEH, TEXTBOOK)
    }
    openings.report(opened, HALL)
    verdicts = [
        (
            f"{stage}, {visitor}: half of textbook Dash's time",
            f"{ms / theirs.drawn_ms:.2f}x",
            ms <= theirs.drawn_ms / 2,
        )
        for visitor, ours, theirs in zip(
            openings.VISITORS, opened[ATLAS], opened[TEXTBOOK], strict=True
        )
        for stage, ms in [("first drawing", ours.drawn_ms), ("live", ours.live_ms)]
    ]
    for query in ("", "?objective=tn", "?objective=an", "compare"):
        moved = await megabytes(browser, query)
        verdicts += [
            (f"{which} visit to `/{query}`: at most {most} MB", f"{size:.2f} MB", size <= most)
            for (which, most), size in zip(MOST_MEGABYTES.items(), moved, strict=True)
        ]
    goals([*verdicts, await on_a_poor_network(browser)])

    print("Each page has a new server. An edit is timed until Plotly has drawn it.\n")
    rows = [
        [name, f"`{key}={value}`", *map(milliseconds, await time_page(browser, link, key, value))]
        for name, link, key, value in PAGES
    ]
    table(["page", "edit", "first drawing, ms", "live, ms", "edit, ms"], rows)
