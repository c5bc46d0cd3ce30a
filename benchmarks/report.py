"""Results as Markdown."""

import os
import platform
import re
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path

PACKAGES = ["numpy", "dash", "plotly", "gunicorn", "bokeh", "playwright", "locust", "scikit-learn"]


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for cells in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(cells)} |")
    print(flush=True)


def milliseconds(time: float) -> str:
    return "gave up" if time == float("inf") else f"{time:,.0f}"


def goals(rows: Iterable[tuple[str, str, bool]]) -> None:
    table(
        ["goal", "measured", "met"],
        [[goal, seen, "yes" if met else "**no**"] for goal, seen, met in rows],
    )


def machine(browser_version: str) -> str:
    details = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    packages = ", ".join(f"{name} {version(name)}" for name in PACKAGES)
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{platform.system()}. Python {platform.python_version()}, "
        f"headless Chromium {browser_version}, {packages}."
    )
