"""An experiment over several seeds, since one run can be luck."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import htpy as h
import numpy as np
from htpy import Node

from layouts.components import readouts
from layouts.engine.jobs import Job
from layouts.engine.settings import Switch
from layouts.figures.curves import Entry
from layouts.figures.training import class_names
from layouts.pages.parts import panels
from layouts.pages.train.settings import seconds_to_train
from objectives.base import Array
from objectives.training.experiment import Experiment

SEEDS = 10
REPEAT = Switch("repeat", f"Repeat over {SEEDS} seeds")
COLUMNS = [
    "Training accuracy",
    "Test accuracy",
    "Recall of class 1",
    "Geometric mean",
    "Incorrectly saturated",
]


@dataclass(frozen=True)
class Repeats(Job[Array]):
    """Its result has the final scores, in the order seed, objective, column."""

    experiment: Experiment

    @property
    def seconds(self) -> float:
        return SEEDS * seconds_to_train(self.experiment)

    @classmethod
    def run_together(cls, jobs: Sequence[Self]) -> Iterable[Array]:
        return (np.array([_final_scores(job.experiment, k) for k in range(SEEDS)]) for job in jobs)


def report(repeats: Repeats | None, entries: Sequence[Entry]) -> Node:
    if repeats is None:
        return h.p(".hint")["One run can be luck. Repeat it before you conclude."]
    rows = [
        [panels.named(entry), *map(mean_and_spread, columns)]
        for entry, columns in zip(entries, repeats.result().transpose(1, 2, 0), strict=True)
    ]
    rarest, first = class_names(repeats.experiment.data)[0], repeats.experiment.recipe.seed
    header = ["Objective", *(column.replace("class 1", rarest) for column in COLUMNS)]
    caption = (
        f"Mean ± standard deviation at the last epoch, over seeds {first} to {first + SEEDS - 1}. "
        "Each seed draws its own samples, weights and batches."
    )
    return readouts.table(header, rows, caption)


def _final_scores(experiment: Experiment, repeat: int) -> list[list[float]]:
    """Each objective's COLUMNS, with the seed moved on by `repeat`."""
    reseeded = experiment.reseeded(experiment.recipe.seed + repeat)
    return [
        [
            trained.accuracy[0],
            tested.accuracy[0],
            tested.recalls[0, 0],
            tested.geometric_mean[0],
            trained.saturated[0],
        ]
        for trained, tested in map(reseeded.scores, reseeded.run())
    ]


def mean_and_spread(shares: Array) -> str:
    mean, spread = shares.mean(), shares.std(ddof=1)
    return "diverged" if np.isnan(mean) else f"{mean:.1%} ± {100 * spread:.1f}"
