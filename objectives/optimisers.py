"""Rules that turn a push (minus the gradient) into a move. Descent and training share them."""

from collections.abc import Callable

import numpy as np

from objectives.base import Array
from objectives.errors import InputError

# Called once a step. The caller scales the move by its learning rate.
Optimiser = Callable[[Array], Array]


def plain() -> Optimiser:
    """Move as far as the push says."""
    return lambda push: push


def momentum(keep: float = 0.9) -> Optimiser:
    """Add the push to what is left of the last move."""
    velocity: Array = 0.0

    def move(push: Array) -> Array:
        nonlocal velocity
        velocity = keep * velocity + push
        return velocity

    return move


def adam(keep: float = 0.9, keep_square: float = 0.999, floor: float = 1e-8) -> Optimiser:
    """Divide the recent mean push by its recent size, so that a faint push moves as far."""
    mean: Array = 0.0
    square: Array = 0.0
    steps = 0

    def move(push: Array) -> Array:
        nonlocal mean, square, steps
        steps += 1
        mean = keep * mean + (1 - keep) * push
        square = keep_square * square + (1 - keep_square) * push * push
        # Both averages start from 0, so early on each is scaled up to make good the shortfall.
        return mean / (1 - keep**steps) / (np.sqrt(square / (1 - keep_square**steps)) + floor)

    return move


OPTIMISERS: dict[str, Callable[[], Optimiser]] = {
    "plain": plain,
    "momentum": momentum,
    "adam": adam,
}


def optimiser(name: str) -> Optimiser:
    """A new optimiser with no history."""
    if not isinstance(name, str) or name not in OPTIMISERS:
        raise InputError(f"there is no optimiser {name!r}; choose from: {', '.join(OPTIMISERS)}")
    return OPTIMISERS[name]()
