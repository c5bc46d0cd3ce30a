"""Training beside scikit-learn, and on growing tables."""

import io
import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np
from playwright.async_api import Browser
from sklearn.neural_network import MLPClassifier  # type: ignore[import-untyped]

from benchmarks.peers.scikit_learn import fit_mlp
from benchmarks.report import table, verdict
from layouts.pages.train import PANELS
from objectives import get
from objectives.tables import MOST_BYTES, MOST_COLUMNS, read_table
from objectives.training import Recipe, datasets, train, train_together
from objectives.training.experiment import Experiment, FromTable

FOUR = tuple(map(get, PANELS.default))
WIDE_ROWS = 20_000  # As many rows of the widest table as fit in the largest file.
PARTS = (8, 4, 2, 1)
TABLE_RECIPE = Recipe(epochs=10)
ALLOWANCE = 1.25  # For the noise in one timing, and for data that outgrow the processor's cache.


def time_once(call: Callable[[], object]) -> float:
    return 1000 * timeit.timeit(call, number=1)


def compared(goal: str, ours: float, other: float, *, met: bool) -> list[str]:
    return [goal, f"{ours:,.1f}", f"{other:,.1f}", f"{ours / other:.2f}", verdict(met)]


def race() -> list[list[str]]:
    samples, recipe = datasets.make("moons")[0], Recipe()
    x, labels = (samples.x - samples.x.mean(axis=0)) / samples.x.std(axis=0), samples.labels
    runs: list[Callable[[], object]] = [
        partial(train, get("ce"), x, labels, recipe),
        partial(train_together, FOUR, x, labels, recipe),
        partial(fit_mlp, MLPClassifier, x, np.eye(2)[labels], recipe),
    ]
    # Taking turns spreads any slow spell of the machine over all three.
    one, four, theirs = np.min([[time_once(run) for run in runs] for _ in range(3)], axis=0)
    return [
        compared("one run: a third of MLPClassifier's ms", one, theirs, met=3 * one <= theirs),
        compared("four together: under its ms for one", four, theirs, met=four < theirs),
    ]


def csv(rows: int) -> bytes:
    """Two digits a cell, so that all the rows and columns allowed also nearly fill the bytes."""
    x = np.random.RandomState(0).randint(10, 100, (rows, MOST_COLUMNS - 1))
    header, file = ",".join(f"c{i}" for i in range(MOST_COLUMNS)), io.BytesIO()
    cells = np.column_stack([x, x[:, 0] > x[:, 1]])
    np.savetxt(file, cells, "%d", delimiter=",", header=header, comments="")
    return file.getvalue()


def read_and_train(content: bytes) -> None:
    *features, label = range(MOST_COLUMNS)
    Experiment(FOUR, FromTable(read_table(content), label, tuple(features)), TABLE_RECIPE).run()


def peak_megabytes(call: Callable[[], object]) -> float:
    """In a run of its own, since tracing slows it down."""
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def growth() -> list[list[str]]:
    read_and_train(csv(100))  # Loads whatever is loaded on first use.
    rows, costs = [], []
    for part in PARTS:
        content = csv(WIDE_ROWS // part)
        job = partial(read_and_train, content)
        time, memory = time_once(job), peak_megabytes(job)
        costs.append((time, memory))
        size = [f"{WIDE_ROWS // part:,}", f"{len(content) / 1e6:.1f} of {MOST_BYTES / 1e6:.0f}"]
        rows.append([*size, f"{time:,.0f}", f"{memory:,.0f}"])
    table([f"rows of {MOST_COLUMNS} columns", "file, MB", "ms", "peak memory, MB"], rows)
    goal = f"at the limits: at most {ALLOWANCE}x linear growth from 1/{PARTS[0]}"
    linear = [PARTS[0] * cost for cost in costs[0]]
    return [
        compared(f"{unit} {goal}", largest, expected, met=largest <= ALLOWANCE * expected)
        for unit, largest, expected in zip(("ms", "MB"), costs[-1], linear, strict=True)
    ]


async def run(browser: Browser) -> None:
    print(
        "## Training\n\nA run is the default recipe on the moons; its time is the best of three. "
        f"Each table is read and then trains four objectives for {TABLE_RECIPE.epochs} epochs; "
        "its memory is what Python and numpy allocate.\n"
    )
    table(["goal", "Loss Atlas", "the other", "ratio", "met"], race() + growth())
