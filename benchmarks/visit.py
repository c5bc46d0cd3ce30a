"""What each page costs in time and bytes, on a lecture hall's network."""

from playwright.async_api import Browser

from benchmarks.apps import ATLAS, served
from benchmarks.browser import AT_REST, Visit, visit
from benchmarks.cases import Case
from benchmarks.load import HALL
from benchmarks.relay import Traffic
from benchmarks.report import row, table_head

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
# Any button with a name is a control.
EDIT = """([name, value]) => {
  const button = Object.assign(document.createElement("button"), { name, value });
  document.body.appendChild(button).click();
  return performance.now();
}"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"


async def drawn_at(visitor: Visit) -> float:
    await visitor.until(AT_REST)
    return float(await visitor.page.evaluate("performance.now()"))


async def measure(browser: Browser, case: Case, value: str) -> list[float]:
    traffic = Traffic()
    with served(ATLAS, HALL, traffic) as address:
        async with visit(browser, case, address) as visitor:
            page, drawn = visitor.page, await drawn_at(visitor)
            painted = await page.evaluate(FIRST_PAINT)
            await visitor.await_sweeps()
            first_size = traffic.size
            await page.goto(address + case.link)
            await drawn_at(visitor)
            await visitor.await_sweeps()
            second_size = traffic.size - first_size
            start = await page.evaluate(EDIT, [case.key, value])
            edit = await drawn_at(visitor) - start
            notices = await page.locator("#notices").text_content()
            assert not notices, f"{case.link} did not take {case.key}={value}: {notices}"
    return [painted / 1000, drawn / 1000, edit / 1000, first_size / 1e6, second_size / 1e6]


async def run(browser: Browser, *, only: str = "") -> None:
    print(
        f"## Visit\n\nAt {HALL / 1e6:g} Mbit/s, each page on a new server. An edit is timed until "
        "Plotly has drawn it. A visit's size includes the frames that are fetched ahead.\n"
    )
    sizes = ["first visit, MB", "second visit, MB"]
    table_head(["page", "edit", "first paint, s", "Plotly has drawn, s", "edit, s", *sizes])
    for name, link, key, value in PAGES:
        if only.casefold() in name.casefold():
            results = await measure(browser, Case(name, link, key), value)
            row([name, f"`{key}={value}`", *(f"{result:.2f}" for result in results)])
    print()
