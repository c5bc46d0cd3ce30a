"""A fair trial of several objectives: the same data, initial weights and batches for all."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from objectives.base import Array, Indices, Objective
from objectives.tables import Labelled, Table, labelled
from objectives.tables.samples import known_means
from objectives.training import datasets
from objectives.training.calibration import Reliability, fitted_temperature, reliability
from objectives.training.classifier import (
    Classifier,
    ClassTask,
    TrainingRows,
    standard_scale,
    train_all,
)
from objectives.training.datasets import Samples
from objectives.training.learning import Recipe
from objectives.training.metrics import Scores, score


@dataclass(frozen=True)
class MadeUp:
    """Samples to be drawn by `datasets.make`."""

    shape: str = "moons"
    size: int = 400
    share: float | None = None
    flipped: float = 0

    inputs = 2

    @property
    def classes(self) -> int:
        return datasets.class_count(self.shape)

    def samples(self, seed: int) -> tuple[Samples, Samples]:
        return datasets.make(self.shape, self.size, self.share, self.flipped, seed)


@dataclass(frozen=True)
class FromTable:
    """Columns of a table, by number. It raises a TableError if they cannot be used."""

    table: Table
    label: int
    features: tuple[int, ...]
    labelled: Labelled = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "labelled", labelled(self.table, self.label, self.features))

    @property
    def size(self) -> int:
        return len(self.labelled.labels)

    @property
    def inputs(self) -> int:
        return len(self.labelled.feature_names)

    @property
    def classes(self) -> int:
        return len(self.labelled.class_names)

    def samples(self, seed: int) -> tuple[Samples, Samples]:
        """Missing values are filled from the training rows alone, so that the test stays fair."""
        x, missing, labels = self.labelled.x, self.labelled.missing, self.labelled.labels
        training, test = datasets.split_rows(labels, seed)
        means = known_means(x[training], missing[training])

        def filled(rows: Indices) -> Samples:
            features = x[rows]
            np.copyto(features, means, where=missing[rows])
            return Samples(features, labels[rows])

        return filled(training), filled(test)


@dataclass(frozen=True)
class Draw:
    """The samples that a seed draws. For `calibrating`, some training rows are held out."""

    data: MadeUp | FromTable
    seed: int
    calibrating: bool = False

    @cached_property
    def _parts(self) -> tuple[Samples, Samples | None, Samples]:
        training, test = self.data.samples(self.seed)
        if not self.calibrating:
            return training, None, test
        return *datasets.split(training, self.seed), test

    @property
    def training(self) -> Samples:
        return self._parts[0]

    @property
    def held_out(self) -> Samples | None:
        return self._parts[1]

    @property
    def test(self) -> Samples:
        return self._parts[2]


@dataclass(frozen=True)
class Experiment:
    """`weight` is what a sample of any other class counts for, against 1 for class 1."""

    objectives: tuple[Objective, ...]
    data: MadeUp | FromTable = field(default_factory=MadeUp)
    recipe: Recipe = field(default_factory=Recipe)
    equalised: bool = False
    weight: float = 1
    head: str = "tanh"
    calibrating: bool = False

    @cached_property
    def draw(self) -> Draw:
        return Draw(self.data, self.recipe.seed, self.calibrating)

    @property
    def balancing_weight(self) -> float:
        """P₁/P₂: the weight at which class 1 counts for as much as an average other class."""
        counts = np.bincount(self.draw.training.labels)
        return float(counts[0] / counts[1:].mean())

    def reseeded(self, seed: int) -> "Experiment":
        return replace(self, recipe=replace(self.recipe, seed=seed % 2**32))

    def run(self) -> list[Classifier]:
        """One trained classifier for each objective."""
        return [trained.classifier for trained in run_all([self])]

    def scores(
        self, classifier: Classifier, epochs: Sequence[int] = (-1,)
    ) -> tuple[Scores, Scores]:
        """On the training samples, and on the test samples."""
        draw = self.draw
        return score(classifier, draw.training, epochs), score(classifier, draw.test, epochs)


@dataclass(frozen=True, eq=False)
class Trained:
    """One objective's network, with the samples that it can be judged on."""

    objective: Objective
    classifier: Classifier
    draw: Draw

    def diverged(self, epoch: int) -> bool:
        return self.classifier.diverged_at is not None and epoch >= self.classifier.diverged_at

    def temperature(self, epoch: int) -> float:
        """Fitted on the held-out rows. It is 1 if there are none."""
        if (rows := self.draw.held_out) is None:
            return 1
        logits = self.classifier.logits(rows.x, epoch)
        return fitted_temperature(logits, rows.labels, self.classifier.head)

    def reliability(self, epoch: int, temperature: float = 1) -> Reliability:
        """On the test samples."""
        test = self.draw.test
        return reliability(self.classifier.probabilities(test.x, epoch, temperature), test.labels)


def run_all(experiments: Sequence[Experiment]) -> list[Trained]:
    """A network for each objective of each experiment, trained in as few stacks as they allow."""
    # Equal draws are made only once.
    draws = {each.draw: each.draw for each in experiments}
    rows = {draw: TrainingRows.of(draw.training.x, draw.training.labels) for draw in draws.values()}
    runs = [(objective, each) for each in experiments for objective in each.objectives]
    tasks = [
        ClassTask.of(
            objective,
            rows[each.draw],
            each.recipe,
            head=each.head,
            equalised=each.equalised,
            class_weights=[1] + [each.weight] * (each.data.classes - 1),
        )
        for objective, each in runs
    ]
    return [
        Trained(objective, classifier, draws[each.draw])
        for (objective, each), classifier in zip(runs, train_all(tasks), strict=True)
    ]


def principal_plane(x: Array) -> tuple[Array, Array, Array]:
    """A plane on which to show samples: its origin, and the matrices into and out of it.

    Its axes are the standardised features if there are at most two, and else the two directions
    along which those vary most.
    """
    centre, spread = standard_scale(x)
    axes = np.eye(x.shape[1], 2)
    if x.shape[1] > 2:
        _, directions = np.linalg.eigh(np.cov((x / spread).T))
        axes = directions[:, :-3:-1] * np.sign(directions[:, :-3:-1].sum(axis=0) + 1e-12)
    return centre, axes / spread[:, None], axes.T * spread
