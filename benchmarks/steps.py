"""The main thread's time for one step of a drag, as a multiple of a bare slider's."""

from statistics import median

from playwright.async_api import Browser

from benchmarks.apps import served
from benchmarks.browser import visit
from benchmarks.cases import BARE_SLIDER, BETA, EPOCH, PANEL_BETA, Case
from benchmarks.report import table, verdict
from benchmarks.traces import TASKS

MOST_TIMES = {BETA: 6, PANEL_BETA: 6, EPOCH: 8}
DRAGS = 3


async def measure(browser: Browser, case: Case) -> list[float]:
    with served(case.app) as address:
        async with visit(browser, case, address) as page:
            await page.watch()
            await page.rest()
            await page.slider()
            times = []
            for _ in range(DRAGS):
                await page.await_sweeps()
                times.append((await page.drag(TASKS)).step_ms())
                await page.rest()
            return times


async def run(browser: Browser) -> None:
    print(f"## Steps\n\nThe median of {DRAGS} drags, once the slider's frames have arrived.\n")
    results = {case: await measure(browser, case) for case in (BARE_SLIDER, *MOST_TIMES)}
    rows = []
    for case, times in results.items():
        ratio, most = median(times) / median(results[BARE_SLIDER]), MOST_TIMES.get(case)
        spread = f"{min(times):.2f} to {max(times):.2f}"
        goal = [f"{most}x", verdict(ratio <= most)] if most else ["", ""]
        rows.append([case.name, f"{median(times):.2f}", spread, f"{ratio:.1f}x", *goal])
    table(["slider", "ms a step", "range", "of a bare slider's", "at most", "met"], rows)
