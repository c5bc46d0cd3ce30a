"""Back-propagation in mini-batches. Classifying and curve fitting both learn this way.

A small network's time goes into numpy's calls rather than into arithmetic. So networks learn in
stacks, in which one call serves them all and whatever differs among them is an array.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, ClassVar, Self

import numpy as np

from objectives.base import Array, Indices
from objectives.errors import InputError
from objectives.optimisers import optimiser
from objectives.parameter import POSITIVE, SEED, Domain
from objectives.training.network import Network
from objectives.training.penalties import Penalty

_COUNT = Domain("a whole number from 1 up", lambda n: n >= 1, whole=True)

# Hidden layers are padded to a multiple of this, so that networks of similar size share a stack.
_UNITS = 4
# A stack with more activities than this in a step outgrows the processor's cache.
_MOST_ACTIVITIES = 250_000

# From outputs and their targets, with a row for each pattern, to the error signal.
Teacher = Callable[[Array, Array], Array]


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """How to build and train. With `anneal`, the rate falls steadily to 0."""

    hidden: tuple[int, ...] = (8,)
    weight_scale: float = 1
    optimiser: str = "plain"
    rate: float = 0.3
    anneal: bool = False
    epochs: int = 200
    batch: int = 32
    penalties: tuple[Penalty, ...] = ()
    seed: int = 0

    def __post_init__(self) -> None:
        if np.ndim(self.hidden) != 1 or not 1 <= len(self.hidden) <= 2:
            raise InputError(f"hidden must list the units of 1 or 2 layers, not {self.hidden!r}")
        checked = {
            "hidden": tuple(_COUNT.check("hidden units", units) for units in self.hidden),
            "weight_scale": POSITIVE.check("weight_scale", self.weight_scale),
            "rate": POSITIVE.check("rate", self.rate),
            "epochs": _COUNT.check("epochs", self.epochs),
            "batch": _COUNT.check("batch", self.batch),
            "seed": SEED.check("seed", self.seed),
            "penalties": tuple(self.penalties),
        }
        vars(self).update(checked)
        optimiser(self.optimiser)  # Refuses a name that it does not know.


@dataclass(frozen=True, eq=False)
class Task(ABC):
    """One network to train. A row of `targets` has all that its teacher needs of a pattern."""

    start: Network
    x: Array
    targets: Array
    recipe: Recipe

    keeps_history: ClassVar[bool] = False

    @property
    @abstractmethod
    def family(self) -> Hashable:
        """Tasks of one family can share a teacher."""

    @classmethod
    @abstractmethod
    def teacher(cls, tasks: Sequence[Self], rows: int) -> Teacher:
        """One teacher for tasks of one family, which gets `rows` patterns of each in turn."""

    def jitter(self) -> Callable[[Array], Array] | None:
        """A function that adds fresh noise to the targets of an epoch, if there is any."""
        return None


def learn(tasks: Sequence[Task]) -> list[Network]:
    """Each task's trained network, which is the same whatever other tasks it learns with.

    Each step follows the batch's mean error signal, plus the penalties. A network that keeps its
    history has a first axis of epochs, where epoch 0 is its start.
    """
    if not tasks:
        raise InputError("training needs at least one objective or error")
    trained: dict[Task, Network] = {}
    for alike in _grouped(tasks, _stack_key):
        first = alike[0]
        activities = min(first.recipe.batch, len(first.x)) * sum(first.start.sizes)
        most = max(4, _MOST_ACTIVITIES // activities)
        in_order = [task for family in _grouped(alike, lambda t: t.family) for task in family]
        for start in range(0, len(in_order), most):
            stack = in_order[start : start + most]
            trained |= zip(stack, _learn_stack(stack), strict=True)
    return [trained[task] for task in tasks]


def padded(hidden: tuple[int, ...]) -> tuple[int, ...]:
    """The sizes that hidden layers have in a stack."""
    return tuple(_UNITS * math.ceil(units / _UNITS) for units in hidden)


def stack_recipe(recipe: Recipe) -> Recipe:
    """The part of a recipe that all networks in a stack must share."""
    return Recipe(
        hidden=padded(recipe.hidden),
        optimiser=recipe.optimiser,
        anneal=recipe.anneal,
        # At a constant rate, a shorter run is the start of a longer one.
        epochs=recipe.epochs if recipe.anneal else 1,
        batch=recipe.batch,
        penalties=tuple(replace(penalty, strength=1) for penalty in recipe.penalties),
    )


def _stack_key(task: Task) -> Hashable:
    shapes = task.x.shape, task.targets.shape, task.start.sizes[-1], task.start.linear_output
    return type(task), shapes, stack_recipe(task.recipe)


def _grouped(tasks: Sequence[Task], key: Callable[[Task], Hashable]) -> list[list[Task]]:
    groups: dict[Hashable, list[Task]] = {}
    for task in tasks:
        groups.setdefault(key(task), []).append(task)
    return list(groups.values())


# A run that overflows ends in NaN weights, which its reader can see and report.
@np.errstate(all="ignore")
def _learn_stack(tasks: Sequence[Task]) -> list[Network]:
    recipes, shared = [task.recipe for task in tasks], stack_recipe(tasks[0].recipe)
    starts, own_weights = zip(*(task.start.widened(shared.hidden) for task in tasks), strict=True)
    weights = np.array([start.weights for start in starts])
    network = replace(starts[0], weights=weights)
    rates = np.array([[recipe.rate] for recipe in recipes])
    strengths = np.array([[p.strength for p in recipe.penalties] for recipe in recipes])
    move = optimiser(shared.optimiser)
    size, epochs = len(tasks[0].x), max(recipe.epochs for recipe in recipes)
    lengths = {min(shared.batch, size), size % shared.batch} - {0}
    teachers = {rows: _stack_teacher(tasks, rows) for rows in lengths}

    wanted = range(epochs + 1) if tasks[0].keeps_history else {r.epochs for r in recipes}
    stages = {0: weights.copy()}
    for epoch, batches in zip(range(epochs), _epochs(tasks), strict=False):
        rate = rates * (1 - epoch / epochs) if shared.anneal else rates
        for x, targets in batches:
            rows = targets.shape[-1]
            activities = network.forward(x)
            push = network.backward(activities, teachers[rows](activities[-1], targets))
            push /= rows
            for k, penalty in enumerate(shared.penalties):
                push += strengths[:, k, None] * penalty.push(network)
            weights += rate * move(push)
        if epoch + 1 in wanted:
            stages[epoch + 1] = weights.copy()

    def result(i: int) -> Array:
        if not tasks[i].keeps_history:
            return stages[recipes[i].epochs][i, own_weights[i]]
        history = np.array([stages[epoch][i] for epoch in range(recipes[i].epochs + 1)])
        return history.take(own_weights[i], axis=1)

    return [replace(task.start, weights=result(i)) for i, task in enumerate(tasks)]


def _stack_teacher(tasks: Sequence[Task], rows: int) -> Teacher:
    """From outputs (networks, rows, M) and targets (columns, networks, rows) to their signal."""
    parts, start = [], 0
    for _, members in groupby(tasks, lambda task: task.family):
        family = list(members)
        end = start + rows * len(family)
        parts.append((slice(start, end), family[0].teacher(family, rows)))
        start = end

    def teach(outputs: Array, targets: Array) -> Array:
        by_unit = outputs.transpose(2, 0, 1)
        y, t = by_unit.reshape(-1, start).T, targets.reshape(-1, start).T
        signal = np.empty(by_unit.shape)
        by_pattern = signal.reshape(-1, start).T
        for part, teacher in parts:
            by_pattern[part] = teacher(y[part], t[part])
        return signal.transpose(1, 2, 0)

    return teach


def _epochs(tasks: Sequence[Task]) -> Iterator[Iterator[tuple[Array, Array]]]:
    """Each epoch's batches: inputs (networks, rows, inputs), targets (columns, networks, rows)."""
    size, batch = len(tasks[0].x), tasks[0].recipe.batch
    seeds, seed_of = np.unique([task.recipe.seed for task in tasks], return_inverse=True)
    shufflers = [np.random.RandomState([seed, 1]) for seed in seeds]
    x, x_starts = _joined([task.x for task in tasks])
    all_targets, target_starts = _joined([task.targets for task in tasks])
    columns = np.ascontiguousarray(all_targets.T)
    jitters = {i: jitter for i, task in enumerate(tasks) if (jitter := task.jitter())}
    # Networks that all see the same inputs need only one copy of each batch.
    distinct = slice(1 if len(seeds) == 1 and len(x) == size else None)
    while True:
        orders = np.array([shuffler.permutation(size) for shuffler in shufflers])[seed_of]
        rows, targets = (
            orders[distinct] + x_starts[distinct],
            columns.take(orders + target_starts, 1),
        )
        for i, jitter in jitters.items():
            targets[:, i] = jitter(targets[:, i].T).T
        yield (
            (x.take(rows[:, start : start + batch], axis=0), targets[..., start : start + batch])
            for start in range(0, size, batch)
        )


def _joined(tables: Sequence[Array]) -> tuple[Array, Indices]:
    """The distinct tables end to end, and a column with the first row of each."""
    distinct: dict[int, Any] = {id(table): table for table in tables}
    starts = {key: i * len(tables[0]) for i, key in enumerate(distinct)}
    joined = np.concatenate([*distinct.values()]) if len(distinct) > 1 else tables[0]
    return joined, np.array([[starts[id(table)]] for table in tables])
