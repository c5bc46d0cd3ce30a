"""Back-propagation in mini-batches. Classifying and curve fitting both learn this way."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from objectives.base import Array, Indices
from objectives.errors import InputError
from objectives.optimisers import optimiser
from objectives.parameter import POSITIVE, SEED, Domain
from objectives.training.network import Network
from objectives.training.penalties import Penalty

_COUNT = Domain("a whole number from 1 up", lambda n: n >= 1, whole=True)

# From one network's outputs, and the rows of the data that they are for, to its error signal.
Teacher = Callable[[Array, Indices], Array]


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


def learn(
    teachers: Sequence[Teacher],
    x: Array,
    outputs: int,
    recipe: Recipe,
    *,
    linear_output: bool = False,
    starts: Sequence[Network] = (),
) -> Iterator[Network]:
    """One network for each teacher, from the same weights and batches, before and after each epoch.

    Each step follows the batch's mean error signal, plus the penalties. `starts`, one for each
    teacher, take the place of the random weights.
    """
    if not teachers:
        raise InputError("training needs at least one objective or error")
    sizes = (x.shape[1], *recipe.hidden, outputs)
    first = Network.random(sizes, recipe.weight_scale, recipe.seed, linear_output=linear_output)
    weights = np.array([start.weights for start in starts or [first] * len(teachers)])
    network = replace(first, weights=weights)
    move = optimiser(recipe.optimiser)
    shuffler = np.random.RandomState([recipe.seed, 1])

    yield replace(network, weights=weights.copy())
    for epoch in range(recipe.epochs):
        rate = recipe.rate * (1 - epoch / recipe.epochs if recipe.anneal else 1)
        order = shuffler.permutation(len(x))
        # A run that overflows ends in NaN weights, which its reader can see and report.
        with np.errstate(all="ignore"):
            for start in range(0, len(x), recipe.batch):
                rows = order[start : start + recipe.batch]
                activities = network.forward(x.take(rows, axis=0))
                signal = np.empty_like(activities[-1])
                for i, teach in enumerate(teachers):
                    signal[i] = teach(activities[-1][i], rows)
                push = network.backward(activities, signal) / len(rows)
                for penalty in recipe.penalties:
                    push += penalty.push(network)
                weights += rate * move(push)
        yield replace(network, weights=weights.copy())
