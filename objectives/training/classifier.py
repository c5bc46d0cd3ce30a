"""Teaching a network to classify, with one output for each class."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from objectives import heads
from objectives.base import Array, Indices, Objective, stacked
from objectives.errors import InputError
from objectives.training.calibration import log_probabilities
from objectives.training.learning import Recipe, Task, Teacher, learn
from objectives.training.network import Network


@dataclass(frozen=True, eq=False)
class Classifier:
    """A trained network, with the scaling of its features. Output k stands for `classes[k]`.

    `history` puts out the logits, and has a first axis of epochs.
    """

    history: Network
    classes: Array
    centre: Array
    spread: Array
    head: str

    def logits(self, x: ArrayLike, epoch: Any = -1) -> Array:
        """The logits (P, classes) after so many epochs. A list of epochs adds a first axis."""
        x = _features(x)
        if x.shape[1] != len(self.centre):
            raise InputError(f"x must have {len(self.centre)} features, not {x.shape[1]}")
        with np.errstate(all="ignore"):
            return self.history[epoch].outputs((x - self.centre) / self.spread)

    @np.errstate(all="ignore")
    def outputs(self, x: ArrayLike, epoch: Any = -1) -> Array:
        """What the head makes of the logits."""
        return heads.outputs(self.logits(x, epoch), self.head)

    def probabilities(self, x: ArrayLike, epoch: Any = -1, temperature: float = 1) -> Array:
        """Each class's probability, from the logits divided by `temperature`. They sum to 1."""
        return np.exp(log_probabilities(self.logits(x, epoch) / temperature, self.head))

    def predict(self, x: ArrayLike) -> Array:
        """The class whose output is highest."""
        if self.diverged_at is not None:
            raise InputError(
                f"training diverged in epoch {self.diverged_at}, so it predicts nothing"
            )
        return self.classes[self.logits(x).argmax(axis=-1)]

    @cached_property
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
    **options: Any,
) -> list[Classifier]:
    """Train a network for each objective, on features `x` (P, inputs) standardised here.

    `options` are those of `ClassTask.of`.
    """
    rows, recipe = TrainingRows.of(x, labels), recipe or Recipe()
    return train_all([ClassTask.of(objective, rows, recipe, **options) for objective in objectives])


@dataclass(frozen=True, eq=False)
class TrainingRows:
    """Standardised features, and each row's class as an index into `classes`."""

    x: Array
    indices: Indices
    classes: Array
    centre: Array
    spread: Array

    @classmethod
    def of(cls, x: ArrayLike, labels: ArrayLike) -> Self:
        x = _features(x)
        classes, indices = np.unique(np.asarray(labels), return_inverse=True)
        if indices.shape != (len(x),) or len(classes) < 2:
            raise InputError(
                f"labels must be one for each of the {len(x)} rows, of 2 or more classes"
            )
        if (classes != classes).any():
            raise InputError("labels must not be NaN; drop the rows that have none")
        centre, spread = standard_scale(x)
        return cls((x - centre) / spread, indices, classes, centre, spread)


@dataclass(frozen=True, eq=False)
class ClassTask(Task):
    """Its targets are ±1 for each class, and in a last column the weight of the pattern."""

    objective: Objective
    rows: TrainingRows
    head: str
    equalised: bool

    keeps_history = True

    @classmethod
    def of(
        cls,
        objective: Objective,
        rows: TrainingRows,
        recipe: Recipe,
        *,
        head: str = "tanh",
        equalised: bool = False,
        class_weights: ArrayLike | None = None,
    ) -> Self:
        """`class_weights` follow the sorted labels. Only their ratios count."""
        count = len(rows.classes)
        by_class = np.ones(count) if class_weights is None else np.asarray(class_weights, float)
        if by_class.shape != (count,) or not (np.isfinite(by_class) & (by_class > 0)).all():
            raise InputError(f"class_weights must be {count} numbers above 0")
        heads.check_head(head)
        if reason := refusal(objective, head, count):
            raise InputError(reason)
        weights = by_class / by_class[rows.indices].mean()
        targets = np.column_stack([2 * np.eye(count) - 1, weights])[rows.indices]
        sizes = (rows.x.shape[1], *recipe.hidden, count)
        start = Network.random(sizes, recipe.weight_scale, recipe.seed, linear_output=True)
        return cls(start, rows.x, targets, recipe, objective, rows, head, equalised)

    @cached_property
    def family(self) -> Hashable:
        return self.objective.averaged.family, self.head, self.equalised

    @classmethod
    def teacher(cls, tasks: Sequence[Self], rows: int) -> Teacher:
        objective, head = stacked([task.objective.averaged for task in tasks], rows), tasks[0].head
        equaliser = objective.equaliser if tasks[0].equalised else None

        def teach(logits: Array, targets: Array) -> Array:
            gains = targets[:, -1:] if equaliser is None else targets[:, -1:] * equaliser
            return objective.logit_push(logits, targets[:, :-1], head) * gains

        return teach

    def jitter(self) -> Callable[[Array], Array] | None:
        if self.objective.averaged is self.objective:
            return None
        noisy = self.objective.jitter()
        return lambda targets: np.column_stack([noisy(targets[:, :-1]), targets[:, -1]])


def train_all(tasks: Sequence[ClassTask]) -> list[Classifier]:
    """Classifiers that may differ in anything, trained in as few stacks as they allow."""
    return [
        Classifier(history, task.rows.classes, task.rows.centre, task.rows.spread, task.head)
        for history, task in zip(learn(tasks), tasks, strict=True)
    ]


def refusal(objective: Objective, head: str, classes: int) -> str:
    """Why the objective cannot teach so many classes through this head, or "" if it can."""
    if objective.key == "tn" and classes != 2:
        return f"TN needs two classes, and these data have {classes}."
    return objective.refusal(head)


def standard_scale(x: Array) -> tuple[Array, Array]:
    """Each feature's mean and standard deviation. A constant feature is left unscaled."""
    return x.mean(axis=0), np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), 1)


def _features(x: ArrayLike) -> Array:
    x = np.asarray(x, dtype=float)
    if x.ndim != 2 or not x.size or not np.isfinite(x).all():
        raise InputError("x must be a table of finite numbers, with one row for each pattern")
    return x
