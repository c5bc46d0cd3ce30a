"""A formula's numbers: in float64 where that is enough, and with more care where it is not."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from objectives.base import Array, sigmoid_slope
from objectives.formula.extended_range import Extended, extended, rounded
from objectives.formula.letters import CONSTANTS
from objectives.formula.logits import ADDED_ROLES, for_logits
from objectives.formula.readings import Role, Roles, bind, bind_logits
from objectives.formula.tree import Dual, Node, evaluate
from objectives.heads import sigmoid

_CORNERS = np.array(list(product([-1.0, 1.0], repeat=2)))


class ValueAndSlopes(NamedTuple):
    """The loss of each output, and its derivative by the output and by the logit."""

    value: Array
    by_output: Array
    by_logit: Array


@dataclass(frozen=True)
class Evaluator:
    """A tree whose every letter has a role or a setting. A setting may be an array."""

    tree: Node
    roles: Roles
    settings: Mapping[str, Array]

    def at(self, y: Array, t: Array, *, differentiate: bool = True) -> ValueAndSlopes:
        """The numbers at the outputs y, which at y = ±1 are limits. They broadcast with y and t."""
        errors: set[str] = set()
        with np.errstate(all="call", call=lambda error, _: errors.add(error)):
            variables = bind(self.roles, y, t)
            if not differentiate:
                variables = {name: (value, None) for name, (value, _) in variables.items()}
            value, slope = self._evaluated(variables)
            by_logit = slope * sigmoid_slope(y) if differentiate else slope
        if not errors:
            return ValueAndSlopes(value, slope, by_logit)
        with np.errstate(all="ignore"):
            if errors & {"overflow", "underflow"}:
                value, slope = self._evaluated(variables, extend=True)
                by_logit = slope * sigmoid_slope(y)
            found = _rounded(value, slope, by_logit)
            if not (on_edge := np.abs(y) == 1).any():
                return found
            for corner, (edge, target) in enumerate(_CORNERS):
                if np.any(here := on_edge & (y == edge) & (t == target)):
                    pairs = zip(self._limits, found, strict=True)
                    found = ValueAndSlopes(
                        *(np.where(here, new[corner], old) for new, old in pairs)
                    )
        return found

    def at_logits(self, z: Array, t: Array, *, differentiate: bool = True) -> tuple[Array, Array]:
        """The loss of each output at the logits z, and its derivative by z."""
        rewritten = self._for_logits

        def evaluated(z: Array) -> tuple[Array, Array]:
            variables = bind_logits(rewritten.roles, z, t)
            if not differentiate:
                variables = {name: (value, None) for name, (value, _) in variables.items()}
            return rewritten._evaluated(variables, extend=isinstance(z, Extended))

        errors: set[str] = set()
        with np.errstate(all="call", call=lambda error, _: errors.add(error)):
            value, slope = evaluated(z)
        with np.errstate(all="ignore"):
            if errors & {"overflow", "underflow"}:
                value, slope = evaluated(Extended(z))
            if errors:
                value, slope, _ = _rounded(value, slope, slope)
        zeros = np.zeros_like(z + t)
        return value + zeros, slope + zeros

    @cached_property
    def _for_logits(self) -> "Evaluator":
        return Evaluator(
            for_logits(self.tree, self.roles), {**self.roles, **ADDED_ROLES}, self.settings
        )

    @cached_property
    def _limits(self) -> ValueAndSlopes:
        """The limits as y goes to ±1 for each target, from three points that lead there."""
        axes = (1,) * max(map(np.ndim, self.settings.values()), default=0)
        edge, t = _CORNERS.T.reshape(2, -1, *axes)
        doubling = np.reshape([1.0, 2.0, 4.0], (3, 1, *axes))
        zeros = np.zeros_like(edge * doubling + sum(self.settings.values()))

        def limits_of(*numbers: Array) -> ValueAndSlopes:
            return ValueAndSlopes(*(_limit(each + zeros) for each in _rounded(*numbers)))

        def from_inside(gap: float) -> ValueAndSlopes:
            y = edge * (1 - gap / doubling)
            value, slope = self._evaluated(bind(self.roles, y, t), extend=True)
            return limits_of(value, slope, slope * sigmoid_slope(y))

        z: Array = Extended(edge * 2**20 * doubling)
        value, slope = self._evaluated(bind_logits(self.roles, z, t), extend=True)
        limits = limits_of(value, slope / (2 * sigmoid(z) * sigmoid(-z)), slope)

        # That far out, a difference such as 1 - y rounds to 0, and may leave no answer.
        lost = ~(np.isfinite(value + zeros) & np.isfinite(slope)).all(axis=0)
        if lost.any():
            pairs = zip(from_inside(2**-50), limits, strict=True)
            limits = ValueAndSlopes(*(np.where(lost, inside, limit) for inside, limit in pairs))
        if {Role.LOGIT, Role.MARGIN} & {*self.roles.values()}:
            # Where the slope by z cancels to nothing, only a nearer point shows the slope by y.
            nearer = from_inside(2**-18).by_output
            cancelled = (np.abs(limits.by_logit) < 1e-15) & np.isfinite(nearer)
            limits = limits._replace(by_output=np.where(cancelled, nearer, limits.by_output))
        return _rounded(*limits)

    @cached_property
    def _constants(self) -> dict[str, Dual]:
        numbers = {**CONSTANTS, **self.settings}
        return {name: (np.asarray(value, float), None) for name, value in numbers.items()}

    def _evaluated(
        self, variables: dict[str, Dual], *, extend: bool = False
    ) -> tuple[Array, Array]:
        leaves = self._constants | variables
        if extend:
            leaves = {name: (extended(value), slope) for name, (value, slope) in leaves.items()}
        value, slope = evaluate(self.tree, leaves)
        return value, 0.0 if slope is None else slope


def _rounded(value: Array, *slopes: Array) -> ValueAndSlopes:
    """As float64. Where the value is undefined or infinite, no slope may claim a flat curve."""
    finite, undefined = np.isfinite(value), np.isnan(value)
    checked = (np.where(undefined | (~finite & (s == 0)), np.nan, rounded(s)) for s in slopes)
    return ValueAndSlopes(rounded(value), *checked)


def _limit(values: Array) -> Array:
    """Where three values are heading: to infinity, unless each step is shorter than the last."""
    first, second = np.diff(values, axis=0)
    last = values[-1]
    settled = ~np.isfinite(last) | (np.abs(second) <= 1e-9 * np.abs(last))
    growing = (second / first > 0.999) & (np.abs(second) > 1e-9)
    # Steps that shrink by a constant ratio add up to a geometric series (Aitken's method).
    remaining = np.where(np.abs(second / first) < 0.999, second**2 / (first - second), 0)
    return np.where(settled, last, np.where(growing, second * np.inf, last + remaining))
