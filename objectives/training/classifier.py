"""Teaching a network to classify, with one output for each class."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from objectives.base import Array, Indices, Objective
from objectives.errors import InputError
from objectives.training.learning import Recipe, Teacher, learn
from objectives.training.network import Network


@dataclass(frozen=True, eq=False)
class Classifier:
    """A trained network, with the scaling of its features. Output k stands for `classes[k]`."""

    history: Network
    classes: Array
    centre: Array
    spread: Array

    def outputs(self, x: ArrayLike, epoch: Any = -1) -> Array:
        """The outputs (P, classes) after so many epochs. A list of epochs adds a first axis."""
        x = _features(x)
        if x.shape[1] != len(self.centre):
            raise InputError(f"x must have {len(self.centre)} features, not {x.shape[1]}")
        with np.errstate(all="ignore"):
            return self.history[epoch].outputs((x - self.centre) / self.spread)

    def predict(self, x: ArrayLike) -> Array:
        """The class whose output is highest."""
        if self.diverged_at is not None:
            raise InputError(
                f"training diverged in epoch {self.diverged_at}, so it predicts nothing"
            )
        return self.classes[self.outputs(x).argmax(axis=-1)]

    @property
    def diverged_at(self) -> int | None:
        """The first epoch that left a weight infinite or undefined."""
        broken = ~np.isfinite(self.history.weights).all(axis=-1)
        return int(broken.argmax()) if broken.any() else None


def train(
    objective: Objective,
    x: ArrayLike,
    labels: ArrayLike,
    recipe: Recipe | None = None,
    **options: Any,
) -> Classifier:
    """Train one network. `options` are those of `train_together`."""
    return train_together([objective], x, labels, recipe, **options)[0]


def train_together(
    objectives: Sequence[Objective],
    x: ArrayLike,
    labels: ArrayLike,
    recipe: Recipe | None = None,
    *,
    equalised: bool = False,
    class_weights: ArrayLike | None = None,
) -> list[Classifier]:
    """Train a network for each objective, on features `x` (P, inputs) standardised here.

    `class_weights` follow the sorted labels. Only their ratios count.
    """
    x = _features(x)
    classes, indices = np.unique(np.asarray(labels), return_inverse=True)
    if indices.shape != (len(x),) or len(classes) < 2:
        raise InputError(f"labels must be one for each of the {len(x)} rows, of 2 or more classes")
    if (classes != classes).any():
        raise InputError("labels must not be NaN; drop the rows that have none")
    by_class = np.ones(len(classes)) if class_weights is None else np.asarray(class_weights, float)
    if by_class.shape != classes.shape or not (np.isfinite(by_class) & (by_class > 0)).all():
        raise InputError(f"class_weights must be {len(classes)} numbers above 0")

    targets = 2 * np.eye(len(classes))[indices] - 1
    weights = by_class[indices, None] / by_class[indices].mean()
    teachers = [
        teacher(o, targets, weights * (o.equaliser if equalised else 1)) for o in objectives
    ]
    centre, spread = standard_scale(x)
    stages = list(learn(teachers, (x - centre) / spread, len(classes), recipe or Recipe()))
    history = replace(stages[0], weights=np.stack([stage.weights for stage in stages], axis=1))
    return [Classifier(history[i], classes, centre, spread) for i in range(len(objectives))]


def teacher(objective: Objective, targets: Array, gains: Array) -> Teacher:
    """The objective's error signal, times each pattern's gain. Noise is drawn at every step."""
    objective.error_signal(np.zeros_like(targets[0]), targets[0])  # Refuses what it cannot teach.
    push, jitter = objective.averaged.push, objective.jitter()
    weighted = (gains != 1).any()

    def teach(y: Array, rows: Indices) -> Array:
        signal = push(y, jitter(targets.take(rows, axis=0)))
        return signal * gains.take(rows, axis=0) if weighted else signal

    return teach


def standard_scale(x: Array) -> tuple[Array, Array]:
    """Each feature's mean and standard deviation. A constant feature is left unscaled."""
    return x.mean(axis=0), np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), 1)


def _features(x: ArrayLike) -> Array:
    x = np.asarray(x, dtype=float)
    if x.ndim != 2 or not x.size or not np.isfinite(x).all():
        raise InputError("x must be a table of finite numbers, with one row for each pattern")
    return x
