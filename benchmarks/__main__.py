"""`python -m benchmarks [suite ...]` prints its results as Markdown."""

import argparse
import asyncio

from benchmarks import api, gallery, load, sliders, training, visit
from benchmarks.browser import chromium
from benchmarks.report import machine

SUITES = {
    "sliders": sliders.run,
    "gallery": gallery.run,
    "training": training.run,
    "api": api.run,
    "visit": visit.run,
    "load": load.run_class,
    "overload": load.run_overload,
    "throughput": load.run_throughput,
}


async def run(names: list[str]) -> None:
    async with chromium() as browser:
        print(machine(browser.version), end="\n\n", flush=True)
        for name in names:
            await SUITES[name](browser)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description="Time Loss Atlas.",
        epilog="BENCH_SCALE=0.1 shrinks the class and its time to a tenth, for a quick trial.",
    )
    parser.add_argument("suite", nargs="*", help=f"any of {', '.join(SUITES)}; all by default")
    names = parser.parse_args().suite or list(SUITES)
    if unknown := set(names) - set(SUITES):
        parser.error(f"there is no suite {min(unknown)!r}; choose from: {', '.join(SUITES)}")
    asyncio.run(run(names))


if __name__ == "__main__":
    main()
