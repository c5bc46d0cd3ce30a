"""A formula's numbers: in float64 where that is enough, and with more care where it is not."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from objectives.base import Array, sigmoid_slope
from objectives.formula.letters import CONSTANTS
from objectives.formula.readings import Role, Roles, bind, bind_logits
from objectives.formula.tree import Dual, Node, evaluate
from objectives.formula.wide import Wide, rounded, widened
from objectives.margin import sigmoid

_CORNERS = np.array(list(product([-1.0, 1.0], repeat=2)))


class Answers(NamedTuple):
    """The loss of each output, and its derivative by the output and by the logit."""

    value: Array
    by_output: Array
    by_logit: Array


@dataclass(frozen=True)
class Loss:
    """A tree whose every letter has a role or a setting. A setting may be an array."""

    tree: Node
    roles: Roles
    settings: Mapping[str, Array]

    def at(self, y: Array, t: Array, *, differentiate: bool = True) -> Answers:
        """The answers at the outputs y, which at y = ±1 are limits. They broadcast with y and t."""
        troubles: set[str] = set()
        with np.errstate(all="call", call=lambda trouble, _: troubles.add(trouble)):
            variables = bind(self.roles, y, t)
            if not differentiate:
                variables = {name: (value, None) for name, (value, _) in variables.items()}
            value, slope = self._evaluated(variables)
            answers = Answers(value, slope, slope * sigmoid_slope(y))
        if not troubles:
            return answers
        with np.errstate(all="ignore"):
            if troubles & {"overflow", "underflow"}:
                value, slope = self._evaluated(variables, wide=True)
            answers = _rounded(value, slope, slope * sigmoid_slope(y))
            for corner, (edge, target) in enumerate(_CORNERS):
                if np.any(here := (y == edge) & (t == target)):
                    pairs = zip(self._limits, answers, strict=True)
                    answers = Answers(*(np.where(here, new[corner], old) for new, old in pairs))
        return answers

    @cached_property
    def _limits(self) -> Answers:
        """The answers at each of the corners, from three points that lead there."""
        axes = (1,) * max(map(np.ndim, self.settings.values()), default=0)
        edge, t = _CORNERS.T.reshape(2, -1, *axes)
        doubling = np.reshape([1.0, 2.0, 4.0], (3, 1, *axes))

        def from_inside(gap: float) -> Answers:
            y = edge * (1 - gap / doubling)
            value, slope = self._evaluated(bind(self.roles, y, t), wide=True)
            return Answers(*map(_limit, _rounded(value, slope, slope * sigmoid_slope(y))))

        z: Array = Wide(edge * 2**20 * doubling)
        value, slope = self._evaluated(bind_logits(self.roles, z, t), wide=True)
        far = _rounded(value, slope / (2 * sigmoid(z) * sigmoid(-z)), slope)
        limits = Answers(*map(_limit, far))

        # That far out, a difference such as 1 - y rounds to 0, and may leave no answer.
        lost = ~(np.isfinite(value) & np.isfinite(slope)).all(axis=0)
        if lost.any():
            pairs = zip(from_inside(2**-50), limits, strict=True)
            limits = Answers(*(np.where(lost, inside, limit) for inside, limit in pairs))
        if Role.LOGIT in self.roles.values():
            # Where the slope by z cancels to nothing, only a nearer point shows the slope by y.
            nearer = from_inside(2**-18).by_output
            cancelled = (np.abs(limits.by_logit) < 1e-15) & np.isfinite(nearer)
            limits = limits._replace(by_output=np.where(cancelled, nearer, limits.by_output))
        return _rounded(*limits)

    @cached_property
    def _constants(self) -> dict[str, Dual]:
        numbers = {**CONSTANTS, **self.settings}
        return {name: (np.asarray(value, float), None) for name, value in numbers.items()}

    def _evaluated(self, variables: dict[str, Dual], *, wide: bool = False) -> tuple[Array, Array]:
        leaves = self._constants | variables
        if wide:
            leaves = {name: (widened(value), slope) for name, (value, slope) in leaves.items()}
        value, slope = evaluate(self.tree, leaves)
        slope = 0.0 if slope is None else slope
        if wide:
            shapes = (widened(leaf).mantissa.shape for leaf, _ in leaves.values())
            zeros = np.zeros(np.broadcast_shapes(*shapes))
            return widened(value) + zeros, widened(slope) + zeros
        return value, slope


def _rounded(value: Array, *slopes: Array) -> Answers:
    """As float64. Where the value is undefined or infinite, no slope may claim a flat curve."""
    finite, undefined = np.isfinite(value), np.isnan(value)
    checked = (np.where(undefined | (~finite & (s == 0)), np.nan, rounded(s)) for s in slopes)
    return Answers(rounded(value), *checked)


def _limit(values: Array) -> Array:
    """Where three values are heading: to infinity, unless each step is shorter than the last."""
    if len(values) < 3:
        return np.broadcast_to(values[0], (len(_CORNERS), *values.shape[2:]))
    first, second = np.diff(values, axis=0)
    last = values[-1]
    settled = ~np.isfinite(last) | (np.abs(second) <= 1e-9 * np.abs(last))
    growing = (second / first > 0.999) & (np.abs(second) > 1e-9)
    # Steps that shrink by a constant ratio add up to a geometric series (Aitken's method).
    remaining = np.where(np.abs(second / first) < 0.999, second**2 / (first - second), 0)
    return np.where(settled, last, np.where(growing, second * np.inf, last + remaining))
