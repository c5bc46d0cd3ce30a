"""`python -m benchmarks [suite ...]` prints its results as Markdown."""

import argparse
import asyncio
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from importlib.util import find_spec
from inspect import signature

from benchmarks import api, classes, follow, load, memory, sliders, steps, training, visit
from benchmarks.browser import chromium
from benchmarks.report import machine


async def in_own_process(name: str, needs: str, _browser: object) -> None:
    """Run a suite apart, so that its library and its limit on threads affect no other suite."""
    if find_spec(needs) is None:
        print(f"The suite {name} is left out, because {needs} is not installed.\n", flush=True)
        return
    sys.stdout.flush()
    process = await asyncio.create_subprocess_exec(sys.executable, "-m", f"benchmarks.{name}")
    if await process.wait():
        sys.exit(f"The suite {name} failed.")


SUITES: dict[str, Callable[..., Awaitable[None]]] = {
    "steps": steps.run,
    "sliders": sliders.run,
    "load": load.run,
    "visit": visit.run,
    "training": training.run,
    "stacks": partial(in_own_process, "stacks", "sklearn"),
    "logits": partial(in_own_process, "logits", "torch"),
    "api": api.run,
    "follow": follow.run,
    "memory": memory.run,
    "crowd": classes.run_class,
    "overload": classes.run_overload,
    "throughput": classes.run_throughput,
}


async def run(names: list[str], options: dict[str, object]) -> None:
    async with chromium() as browser:
        print(machine(browser.version), end="\n\n", flush=True)
        for name in names:
            taken = signature(SUITES[name]).parameters
            await SUITES[name](browser, **{key: options[key] for key in options if key in taken})


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description="Time Loss Atlas.",
        epilog="BENCH_SCALE=0.1 shrinks the classes and their times to a tenth, for a quick trial.",
    )
    parser.add_argument("suite", nargs="*", help=f"any of {', '.join(SUITES)}; all by default")
    parser.add_argument("--quick", action="store_true", help="leave out the least telling drags")
    parser.add_argument(
        "--only",
        default="",
        metavar="TEXT",
        help="only the sliders or pages with this in their name",
    )
    options = vars(parser.parse_args())
    names = options.pop("suite") or list(SUITES)
    if unknown := set(names) - set(SUITES):
        parser.error(f"there is no suite {min(unknown)!r}; choose from: {', '.join(SUITES)}")
    asyncio.run(run(names, options))


if __name__ == "__main__":
    main()
