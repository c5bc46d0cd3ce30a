"""Samples to learn from, made up in two dimensions or split off from a table."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState

from objectives.base import Array, Indices
from objectives.errors import InputError

TEST_SAMPLES = 1000
_CENTRE, _SPREAD = np.array([0.24, 0.24]), 0.26


@dataclass(frozen=True, eq=False)
class Samples:
    """Features (P, inputs) and labels (P), which count from 0 for class 1, the rarest."""

    x: Array
    labels: Indices


# Each shape takes a side for every sample, +1 for class 1 and -1 for class 2.
def _gaussians(side: Array, random: RandomState) -> Array:
    return side[:, None] * _CENTRE + random.normal(0, _SPREAD, (len(side), 2))


def _moons(side: Array, random: RandomState) -> Array:
    moon = _polar(0.55, random.uniform(0, np.pi, len(side))) - (0.275, 0.13)
    return side[:, None] * moon + random.normal(0, 0.08, moon.shape)


def _circles(side: Array, random: RandomState) -> Array:
    radius = np.where(side > 0, 0.3, 0.7) + random.normal(0, 0.09, len(side))
    return _polar(radius, random.uniform(0, 2 * np.pi, len(side)))


def _xor(side: Array, random: RandomState) -> Array:
    across = random.choice([-1, 1], len(side))
    return 0.45 * np.column_stack([across, across * side]) + random.normal(0, 0.19, (len(side), 2))


def _spiral(side: Array, random: RandomState) -> Array:
    along = np.sqrt(random.uniform(0.01, 1, len(side)))
    arm = _polar(0.88 * along, 2.5 * np.pi * along)
    return side[:, None] * arm + random.normal(0, 0.035, arm.shape)


def _three(side: Array, random: RandomState) -> Array:
    """Its third class has the side -3. The three Gaussians lie around the origin."""
    angle = np.pi / 2 + (1 - side) * np.pi / 3
    return _polar(0.42, angle) + random.normal(0, 0.24, (len(side), 2))


SHAPES: dict[str, Callable[[Array, RandomState], Array]] = {
    "gaussians": _gaussians,
    "moons": _moons,
    "circles": _circles,
    "xor": _xor,
    "spiral": _spiral,
    "three": _three,
}


def class_count(shape: str) -> int:
    return 3 if shape == "three" else 2


def make(
    shape: str, size: int = 400, share: float | None = None, flipped: float = 0, seed: int = 0
) -> tuple[Samples, Samples]:
    """Training and test samples. Only training labels are flipped.

    `share` of them are of class 1, by default as many as of any other class.
    """
    classes = class_count(shape)
    share = 1 / classes if share is None else share
    if shape not in SHAPES:
        raise InputError(f"there is no shape {shape!r}; choose from: {', '.join(SHAPES)}")
    if not (size >= 4 and 0 < share <= 0.5 and 0 <= flipped <= 0.5):
        raise InputError("size must be 4 or more, share above 0 up to 0.5, and flipped 0 to 0.5")
    random = RandomState([seed, 2])

    def draw(count: int) -> Samples:
        others = 1 + np.arange(count) % (classes - 1)
        labels = random.permutation(others * (np.arange(count) >= max(2, round(share * count))))
        return Samples(SHAPES[shape](1 - 2 * labels, random), labels)

    test, train = draw(TEST_SAMPLES), draw(size)
    for members in [np.flatnonzero(train.labels == label) for label in range(classes)]:
        wrong = members[: round(flipped * len(members))]
        shifts = 1 + np.arange(len(wrong)) % (classes - 1)
        train.labels[wrong] = (train.labels[wrong] + shifts) % classes
    return train, test


def bayes_boundary(share: float) -> Array:
    """Two far points on the line where the Gaussians' classes are equally probable."""
    # The log odds of class 1 are 2 x·centre / spread² + ln(share / (1 - share)).
    foot = _CENTRE * _SPREAD**2 * np.log((1 - share) / share) / (2 * _CENTRE @ _CENTRE)
    return foot + np.array([[-1.5, 1.5], [1.5, -1.5]])


def split(samples: Samples, seed: int = 0, held_out: float = 0.25) -> tuple[Samples, Samples]:
    """Training and test samples in random order, with a fair share of every class in each."""
    training, test = split_rows(samples.labels, seed, held_out)
    x, labels = samples.x, samples.labels
    return Samples(x[training], labels[training]), Samples(x[test], labels[test])


def split_rows(labels: Indices, seed: int = 0, held_out: float = 0.25) -> tuple[Indices, Indices]:
    """The positions of the samples that `split` gives for training, and for testing."""
    if not 0 < held_out < 1:
        raise InputError(f"held_out must be a share between 0 and 1, not {held_out}")
    order = RandomState([seed, 3]).permutation(len(labels))
    tested = np.zeros(len(labels), dtype=bool)
    for label in np.unique(labels):
        members = np.flatnonzero(labels[order] == label)
        # A class with a single sample keeps it for training.
        tested[members[: max(len(members) > 1, round(held_out * len(members)))]] = True
    return order[~tested], order[tested]


def _polar(radius: Array | float, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
