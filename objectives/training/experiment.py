"""A fair trial of several objectives: the same data, initial weights and batches for all."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from objectives.base import Array, Indices, Objective
from objectives.tables import Labelled, Table, labelled
from objectives.tables.samples import known_means
from objectives.training import datasets
from objectives.training.classifier import Classifier, standard_scale, train_together
from objectives.training.datasets import Samples
from objectives.training.learning import Recipe
from objectives.training.metrics import Scores, score


@dataclass(frozen=True)
class MadeUp:
    """Samples to be drawn by `datasets.make`."""

    shape: str = "moons"
    size: int = 400
    share: float = 0.5
    flipped: float = 0

    inputs = 2
    classes = 2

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
class Experiment:
    """`weight` is what a sample of any other class counts for, against 1 for class 1."""

    objectives: tuple[Objective, ...]
    data: MadeUp | FromTable = field(default_factory=MadeUp)
    recipe: Recipe = field(default_factory=Recipe)
    equalised: bool = False
    weight: float = 1

    @cached_property
    def samples(self) -> tuple[Samples, Samples]:
        """For training, and for testing."""
        return self.data.samples(self.recipe.seed)

    @property
    def balancing_weight(self) -> float:
        """P₁/P₂: the weight at which class 1 counts for as much as an average other class."""
        counts = np.bincount(self.samples[0].labels)
        return float(counts[0] / counts[1:].mean())

    def reseeded(self, seed: int) -> "Experiment":
        return replace(self, recipe=replace(self.recipe, seed=seed % 2**32))

    def run(self) -> list[Classifier]:
        """One trained classifier for each objective."""
        training = self.samples[0]
        weights = [1] + [self.weight] * (self.data.classes - 1)
        return train_together(
            self.objectives,
            training.x,
            training.labels,
            self.recipe,
            equalised=self.equalised,
            class_weights=weights,
        )

    def scores(
        self, classifier: Classifier, epochs: Sequence[int] = (-1,)
    ) -> tuple[Scores, Scores]:
        """On the training samples, and on the test samples."""
        training, test = self.samples
        return score(classifier, training, epochs), score(classifier, test, epochs)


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
