"""Compare's seven panels, and a typed formula, beside Explore and the peers."""

import asyncio
import sys
from typing import NamedTuple

from playwright.async_api import Browser

from benchmarks import openings
from benchmarks.apps import ATLAS, ATLAS_GALLERY, BOKEH_GALLERY, TEXTBOOK_GALLERY, App, served
from benchmarks.browser import visit
from benchmarks.report import table
from benchmarks.shots import ALL_PANELS, ONE_PANEL, Shot, explore
from benchmarks.sliders import REACH

FORMULA = "-(1-p)^g ln(p)"
PLAY_SECONDS = 2


class Rates(NamedTuple):
    """Frames a second. The first drag may have to wait for what the server draws ahead."""

    first: float
    steady: float
    play: float


async def measure(browser: Browser, app: App, shot: Shot) -> Rates:
    print(f"{app.name}: {shot.key}", file=sys.stderr)
    with served(app) as address:
        async with visit(browser, app, address, shot) as page:
            rates = []
            for _ in range(2):
                await asyncio.sleep(REACH)
                rates.append((await page.drag(shot.key)).rate)
            await asyncio.sleep(REACH)
            rates.append(await page.play(PLAY_SECONDS) if shot.key in ("step", "epoch") else 0)
            return Rates(*rates)


def verdict(goal: str, ours: float, other: float, *, met: bool) -> list[str]:
    ratio = f"{ours / other:.2f}" if other else "∞"
    return [goal, f"{ours:,.1f}", f"{other:,.1f}", ratio, "yes" if met else "**no**"]


def at_least(times: float, name: str, ours: float, whose: str, other: float) -> list[str]:
    met = ours > 0 and ours >= times * other
    return verdict(f"{name}: {times}x {whose} frames/s", ours, other, met=met)


async def run(browser: Browser) -> None:
    built_in = await measure(browser, ATLAS, explore("cfm", "beta"))
    typed = await measure(browser, ATLAS, explore("formula", "g", formula=FORMULA))
    one, seven, bokeh_one, bokeh_seven = [
        await measure(browser, app, shot)
        for app in (ATLAS_GALLERY, BOKEH_GALLERY)
        for shot in (ONE_PANEL, ALL_PANELS)
    ]
    opened = {
        app: await openings.measure(browser, app, ALL_PANELS)
        for app in (ATLAS_GALLERY, TEXTBOOK_GALLERY)
    }

    print(
        "## Gallery\n\nThe peers draw the seven contours and paths, but not Compare's diagram, "
        "curves and table. A frame counts once every plot that the slider moves has moved. The "
        f"first drag starts {REACH} s after the page is live, on a new server.\n"
    )
    drags = {
        "Explore, CFM's β": built_in,
        f"Explore, g in `{FORMULA}`": typed,
        "Compare, one panel's β": one,
        "Bokeh, one panel's β": bokeh_one,
        "Compare, step": seven,
        "Bokeh, step": bokeh_seven,
    }
    table(
        ["slider", "frames/s", "first drag, frames/s"],
        [[name, f"{rates.steady:.1f}", f"{rates.first:.1f}"] for name, rates in drags.items()],
    )
    openings.report(opened)

    goals = [at_least(0.9, "typed formula", typed.steady, "a built-in's", built_in.steady)]
    for name, ours, bokeh in [
        ("one panel's β", one.steady, bokeh_one.steady),
        ("step", seven.steady, bokeh_seven.steady),
        ("Play", seven.play, bokeh_seven.play),
    ]:
        goals.append(at_least(0.8, name, ours, "Explore's", built_in.steady))
        goals.append(at_least(10, name, ours, "Bokeh's", bokeh))
    for visitor, atlas, textbook in zip(openings.VISITORS, *opened.values(), strict=True):
        goal = f"first drawing, {visitor}: half of textbook Dash's ms"
        met = atlas.drawn_ms <= textbook.drawn_ms / 2
        goals.append(verdict(goal, atlas.drawn_ms, textbook.drawn_ms, met=met))
    table(["goal", ATLAS.name, "the other", "ratio", "met"], goals)
