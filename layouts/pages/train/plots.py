"""The Train page's pictures of an experiment, which is run once for all of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from htpy import Node

from layouts.components import readouts
from layouts.engine.cache import cached
from layouts.engine.formatting import percent
from layouts.engine.jobs import Job
from layouts.engine.settings import Number, with_stops
from layouts.figures import training
from layouts.figures.axes import Axes, output_plane
from layouts.figures.curves import Entry
from layouts.figures.layer import Layer
from layouts.figures.training import DataPlane, TrainingRun
from layouts.pages.train.settings import seconds_to_train, weights_in
from objectives.base import Array
from objectives.training.experiment import Experiment, FromTable, MadeUp


@cached(16)
def epoch_setting(epochs: int) -> Number:
    """It stops at every early epoch, when most happens, and at about 70 more up to the last."""
    later = np.linspace(min(60, epochs), epochs, 71).round().astype(int).tolist()
    stops = tuple(sorted({*range(min(60, epochs)), *later}))
    return with_stops("epoch", "Epoch", epochs, stops, whole=True)


@dataclass(frozen=True)
class Training(Job[TrainingRun]):
    experiment: Experiment

    @property
    def seconds(self) -> float:
        return seconds_to_train(self.experiment)

    @property
    def result_bytes(self) -> int:
        networks = len(self.experiment.objectives) * self.experiment.recipe.epochs
        return 200_000 + 8 * networks * weights_in(self.experiment)

    @classmethod
    def run_together(cls, jobs: Sequence[Self]) -> Iterable[TrainingRun]:
        for job in jobs:
            stops = epoch_setting(job.experiment.recipe.epochs).stops
            yield TrainingRun(job.experiment, job.experiment.run(), [*map(int, stops)])


@cached(16)
def data_plane(experiment: Experiment) -> DataPlane:
    return DataPlane(experiment)


def data_axes(experiment: Experiment) -> Axes:
    return data_plane(experiment).axes()


def decisions(run: Training, index: int, epoch: int) -> Layer:
    return data_plane(run.experiment).decisions(run.result().classifiers[index], epoch)


def output_axes(data: MadeUp | FromTable, sample_class: int) -> Axes:
    axes = output_plane(sample_class, crowded=True)
    x, y = "own output", "best rival"
    if isinstance(data, MadeUp):
        return axes
    if data.classes == 2:
        x, y = (f"output for {name}" for name in training.class_names(data))
    return replace(axes, x=replace(axes.x, title=x), y=replace(axes.y, title=y))


def outputs(run: Training, index: int, epoch: int, sample_class: int) -> Layer:
    return run.result().outputs(index, epoch, sample_class)


def _shares(run: Training, name: str, of_class: int) -> Array:
    """Each objective's score `name` by epoch. Any other name means the recall `of_class`."""
    return np.array(
        [
            {
                "training": trained.accuracy,
                "test": tested.accuracy,
                "saturated": trained.saturated,
                "mean": tested.geometric_mean,
            }.get(name, tested.recalls[:, of_class - 1])
            for trained, tested in run.result().history
        ]
    )


def score_axes(run: Training, name: str, of_class: int) -> Axes:
    return training.score_axes(run.result().epochs, _shares(run, name, of_class))


def score_curves(run: Training, name: str, of_class: int, entries: tuple[Entry, ...]) -> Layer:
    return training.score_curves(entries, run.result().epochs, _shares(run, name, of_class))


def outcome(run: Training, index: int, epoch: int) -> str:
    """How one objective's network stands at this epoch, in words."""
    diverged_at = run.result().classifiers[index].diverged_at
    if diverged_at is not None and epoch >= diverged_at:
        return f"Diverged in epoch {diverged_at}: the formula was undefined or overflowed"
    trained, tested = run.result().scores(index, epoch)
    words = f"Test {percent(tested.accuracy[0])}, training {percent(trained.accuracy[0])}"
    if trained.saturated[0] > 0.02:
        words += f"; {percent(trained.saturated[0])} incorrectly saturated"
    return words


def recalls(run: Training, entries: tuple[Entry, ...], epoch: int) -> Node:
    header = [f"Recall of {name}" for name in training.class_names(run.experiment.data)]
    rows = []
    for index, entry in enumerate(entries):
        tested = run.result().scores(index, epoch)[1]
        rows.append([entry.name, *map(percent, [tested.geometric_mean[0], *tested.recalls[0]])])
    return readouts.table([f"At epoch {epoch}", "Geometric mean", *header], rows)
