"""Each objective once more, in mpmath, as its source defines it.

A definition gives only the value and the best output. The excess is a plain subtraction and the
derivatives are numerical, with so many digits that no cancellation reaches a float.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from math import comb

import mpmath
import numpy as np

mp = mpmath.mp.clone()
# 308 digits reach the smallest float; the binomial sum in `eq_6` spends another 0.3 per order.
mp.dps = 480


def mse(y, t):
    return sum((tk - yk) ** 2 for yk, tk in zip(y, t, strict=True))


def noisy_targets(t, sigma, seed):
    draw = np.random.RandomState(seed).standard_normal(len(t))
    return [tk + mp.mpf(sigma) * float(nk) for tk, nk in zip(t, draw, strict=True)]


def additive_noise(y, t, sigma, seed):
    return mse(y, noisy_targets(t, sigma, seed))


def nearest_to_noisy_targets(t, sigma, seed):
    return [max(-1, min(1, goal)) for goal in noisy_targets(t, sigma, seed)]


def cfm(y, t, beta):
    c = t.index(1)
    return sum(1 / (1 + mp.exp(-beta * (y[c] - yk))) for k, yk in enumerate(y) if k != c)


def mls(y, t):
    return sum(mp.log(1 + (tk - yk) ** 2 / 2) for yk, tk in zip(y, t, strict=True))


def ce(y, t):
    def weighted_log(weight, x):
        return weight * mp.log(x) if weight else 0

    return -sum(
        weighted_log(1 + tk, 1 + yk) + weighted_log(1 - tk, 1 - yk)
        for yk, tk in zip(y, t, strict=True)
    )


@cache
def eq_6(y, t, n):
    """One output's integral, done as the paper does it for n = 2 and 4.

    In u = 1 + ty it is -2 ∫ (1 - u/2)ⁿ⁻¹/u du. Expand the power and integrate term by term.
    """
    u = 1 + t * y
    total, power = mp.log(u), 1
    for j in range(1, n):
        power *= -u / 2
        total += comb(n - 1, j) * power / j
    return -2 * total


def nce(y, t, n):
    return sum(eq_6(yk, tk, n) for yk, tk in zip(y, t, strict=True))


def target_node(y, t, n, m):
    return eq_6(y[0], t[0], n) + eq_6(y[1], t[1], m)


def over_p(loss):
    """The sum over the outputs of a loss written in p = (1 + ty)/2."""
    return lambda y, t, **settings: sum(
        loss((1 + tk * yk) / 2, **settings) for yk, tk in zip(y, t, strict=True)
    )


def smoothed_targets(t, epsilon):
    return [(1 - mp.mpf(epsilon)) * tk for tk in t]


def label_smoothing(y, t, epsilon):
    return ce(y, smoothed_targets(t, epsilon))


def huber(y, t, delta):
    errors = (abs(tk - yk) for yk, tk in zip(y, t, strict=True))
    return sum(e**2 / 2 if e <= delta else delta * (e - mp.mpf(delta) / 2) for e in errors)


def hinge(y, t, margin):
    c = t.index(1)
    return sum(max(0, margin - (y[c] - yk)) for k, yk in enumerate(y) if k != c)


def default_formula(y, t, a):
    return sum(abs(tk - yk) ** a for yk, tk in zip(y, t, strict=True))


@dataclass(frozen=True)
class Definition:
    value: Callable
    best_output: Callable = lambda t, **_: t
    maximised: bool = False
    outputs: tuple[int, ...] = (2, 3, 5)
    # Where to start a slider whose lower part does not give a loss.
    lowest: dict[str, float] = field(default_factory=dict)


DEFINITIONS = {
    "mse": Definition(mse),
    "an": Definition(additive_noise, best_output=nearest_to_noisy_targets),
    "cfm": Definition(cfm, maximised=True),
    "mls": Definition(mls),
    "ce": Definition(ce),
    "nce": Definition(nce),
    "tn": Definition(target_node, outputs=(2,)),
    "focal": Definition(over_p(lambda p, gamma: -((1 - p) ** gamma) * mp.log(p))),
    "poly1": Definition(over_p(lambda p, epsilon: -mp.log(p) + epsilon * (1 - p))),
    "gce": Definition(over_p(lambda p, q: (1 - p**q) / q)),
    "smoothing": Definition(label_smoothing, best_output=smoothed_targets),
    "huber": Definition(huber),
    "hinge": Definition(hinge),
    "formula": Definition(default_formula, lowest={"a": 0.5}),
}


class Oracle:
    """The four answers for one pattern. It takes only the key and settings from `objective`."""

    def __init__(self, objective, t):
        self.definition = DEFINITIONS[objective.key]
        self.settings = objective.settings
        self.t = [int(tk) for tk in t]
        self.best = self.value(self.definition.best_output(self.t, **self.settings))

    def value(self, y):
        return self.definition.value([mp.mpf(yk) for yk in y], self.t, **self.settings)

    def excess(self, y):
        return (self.value(y) - self.best) * (-1 if self.definition.maximised else 1)

    def gradient(self, y, side=0):
        return partials(self.value, y, side)

    def error_signal(self, y):
        net_inputs = [2 * mp.atanh(yk) for yk in y]
        return partials(lambda a: -self.excess([mp.tanh(ak / 2) for ak in a]), net_inputs)

    def has_kink(self, y):
        sides = zip(self.gradient(y, side=-1), self.gradient(y, side=1), strict=True)
        return any(abs(left - right) > 1e-30 for left, right in sides)


def partials(function, x, side=0):
    def along(k):
        return lambda xk: function([*x[:k], xk, *x[k + 1 :]])

    return [mp.diff(along(k), mp.mpf(xk), direction=side) for k, xk in enumerate(x)]
