"""Results as Markdown."""

import os
import platform
import re
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path

PACKAGES = ["numpy", "dash", "plotly", "gunicorn", "bokeh", "playwright", "locust", "scikit-learn"]


def row(cells: Sequence[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def table_head(header: Sequence[str]) -> None:
    row(header)
    row(["---"] * len(header))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table_head(header)
    for cells in rows:
        row(cells)
    print(flush=True)


def verdict(met: bool) -> str:
    return "yes" if met else "**no**"


def goals(rows: Iterable[tuple[str, str, bool]]) -> None:
    table(["goal", "measured", "met"], [[goal, seen, verdict(met)] for goal, seen, met in rows])


def machine(browser_version: str) -> str:
    details = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    packages = ", ".join(f"{name} {version(name)}" for name in PACKAGES)
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{platform.system()}. Python {platform.python_version()}, "
        f"headless Chromium {browser_version}, {packages}."
    )
