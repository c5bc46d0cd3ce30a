"""A typed per-output loss, with the same four methods as any other objective."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from objectives.base import Array, Objective, sigmoid_slope
from objectives.formula.latex import latex
from objectives.formula.parser import CONSTANTS, GREEK, VARIABLES, parse
from objectives.formula.tree import Dual, evaluate, names
from objectives.parameter import REAL, Parameter
from objectives.search import lowest_point

_JUST_INSIDE = 1 - 2**-52


@dataclass(frozen=True, kw_only=True)
class Formula(Objective):
    """Σ of `formula` over the outputs. Its answers are NaN wherever the formula is undefined."""

    key = "formula"
    name = "Your own formula"
    short_name = "Formula"
    source = "The loss of one output, summed over the outputs"
    note = (
        "Use the output y, its target t = ±1, and p = (1 + ty)/2. Up to three other letters "
        "become sliders."
    )

    formula: str = "|t - y|^a"
    letters: tuple[tuple[str, Any], ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.formula, str):
            raise ValueError(f"formula must be text, not {self.formula!r}")
        given = dict(self.letters)
        checked = ((n, REAL.check(n, given.get(n, p.default))) for n, p in self.parameters.items())
        object.__setattr__(self, "letters", tuple(checked))

    @property
    def latex(self) -> str:  # type: ignore[override]
        return rf"E = \sum {latex(parse(self.formula), at_least=1)}"

    @property
    def parameters(self) -> dict[str, Parameter]:
        slider: dict[str, Any] = {"default": 1, "domain": REAL, "low": -2, "high": 8, "step": 0.1}
        return {
            name: Parameter(symbol=GREEK.get(name, name), meaning="in your formula", **slider)
            for name in names(parse(self.formula))
            if name not in (*VARIABLES, *CONSTANTS)
        }

    @property
    def settings(self) -> dict[str, float]:
        return dict(self.letters)

    def tuned(self, **settings: Any) -> Self:
        retyped = replace(self, formula=settings.pop("formula")) if "formula" in settings else self
        return Objective.tuned(retyped, **settings)

    def _fields_for(self, settings: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"letters": tuple({**self.settings, **settings}.items())}

    @np.errstate(all="ignore")
    def _value(self, y: Array, t: Array) -> Array:
        return np.sum(self._loss(y, t, differentiate=False)[0], axis=-1)

    @np.errstate(all="ignore")
    def _excess(self, y: Array, t: Array) -> Array:
        above_best = self._loss(y, t, differentiate=False)[0] - np.where(t > 0, *self._best)
        return np.sum(np.maximum(above_best, 0), axis=-1)

    @np.errstate(all="ignore")
    def _gradient(self, y: Array, t: Array) -> Array:
        loss, slope = self._loss(y, t, differentiate=True)
        return np.where(np.isnan(loss), np.nan, 0.0 if slope is None else slope)

    @np.errstate(all="ignore")
    def _error_signal(self, y: Array, t: Array) -> Array:
        signal = -self._gradient(y, t) * sigmoid_slope(y)
        if np.isnan(signal).any():
            # At ±1 an infinite gradient meets a slope of 0. One float inside gives the limit.
            inside = np.clip(y, -_JUST_INSIDE, _JUST_INSIDE)
            limit = -self._gradient(inside, t) * sigmoid_slope(inside)
            return np.where(np.isnan(signal), limit, signal)
        return signal

    @cached_property
    def _best(self) -> Array:
        """The lowest loss of an output whose target is +1, and of one whose target is -1."""
        t = np.array([[1.0], [-1.0]])
        best_output = lowest_point(lambda y: self._loss(y, t, differentiate=False)[0])
        return self._loss(best_output[:, None], t, differentiate=False)[0].ravel()

    def _loss(self, y: Array, t: Array, *, differentiate: bool) -> Dual:
        variables: dict[str, Dual] = {
            name: (np.asarray(value, float), None)
            for name, value in (*CONSTANTS.items(), *self.letters)
        }
        p = (1 + t * y) / 2
        variables["t"] = (t, None)
        variables["y"] = (y, 1.0 if differentiate else None)
        variables["p"] = (p, t / 2 if differentiate else None)
        loss, slope = evaluate(parse(self.formula), variables)
        return loss + np.zeros_like(p), slope
