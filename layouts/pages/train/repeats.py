"""An experiment over several seeds, since one run can be luck."""

from collections.abc import Sequence

import numpy as np
from htpy import Node

from layouts.components import readouts
from layouts.engine import jobs
from layouts.engine.settings import Switch
from layouts.figures.curves import Entry
from layouts.figures.training import class_names
from layouts.pages.parts import panels
from layouts.pages.train.runs import SECONDS, Training, trainings
from objectives.base import Array
from objectives.training.experiment import Experiment, Trained
from objectives.training.metrics import score

SEEDS = 10
REPEAT = Switch("repeat", f"Repeat over {SEEDS} seeds")
COLUMNS = [
    "Training accuracy",
    "Test accuracy",
    "Recall of class 1",
    "Geometric mean",
    "Incorrectly saturated",
    "Calibration error",
]

# The jobs for each seed.
Repeats = tuple[tuple[Training, ...], ...]


def over_seeds(experiment: Experiment) -> Repeats:
    """As many seeds as fit in twice the time that one run may take, and at least two."""
    first = experiment.recipe.seed
    repeats = [trainings(experiment.reseeded(first + k)) for k in range(SEEDS)]
    while len(repeats) > 2 and Training.seconds_together(flattened(repeats)) > 2 * SECONDS:
        repeats.pop()
    return tuple(repeats)


def flattened(repeats: Sequence[Sequence[Training]]) -> list[Training]:
    return [job for of_seed in repeats for job in of_seed]


def final_scores(repeats: Repeats) -> Array:
    """In the order seed, objective, column."""
    results = jobs.run(flattened(repeats))
    return np.array([[_columns(results[job]) for job in of_seed] for of_seed in repeats])


def report(repeats: Repeats, entries: Sequence[Entry]) -> Node:
    rows = [
        [panels.named(entry), *map(mean_and_spread, shares), mean_and_spread(ece, percent=False)]
        for entry, (*shares, ece) in zip(
            entries, final_scores(repeats).transpose(1, 2, 0), strict=True
        )
    ]
    first, last = (repeats[end][0].experiment for end in (0, -1))
    rarest = class_names(first.data)[0]
    header = ["Objective", *(column.replace("class 1", rarest) for column in COLUMNS)]
    caption = (
        "Mean ± standard deviation at the last epoch, over seeds "
        f"{first.recipe.seed} to {last.recipe.seed}. "
        "Each seed draws its own samples, weights and batches."
    )
    if first.calibrating:
        caption += " The calibration error is after temperature scaling."
    if len(repeats) < SEEDS:
        caption += f" A run of this size leaves time for {len(repeats)} seeds."
    return readouts.table(header, rows, caption)


def _columns(trained: Trained) -> list[float]:
    learned, tested = (
        score(trained.classifier, samples) for samples in (trained.draw.training, trained.draw.test)
    )
    return [
        learned.accuracy[0],
        tested.accuracy[0],
        tested.recalls[0, 0],
        tested.geometric_mean[0],
        learned.saturated[0],
        trained.reliability(-1, trained.temperature(-1)).error,
    ]


def mean_and_spread(shares: Array, *, percent: bool = True) -> str:
    mean, spread = shares.mean(), shares.std(ddof=1)
    if np.isnan(mean):
        return "diverged"
    return f"{mean:.1%} ± {100 * spread:.1f}" if percent else f"{mean:.3f} ± {spread:.3f}"
