"""The contract that every objective keeps.

Outputs `y` lie in [-1, 1] and come from net inputs `a` by y = tanh(a/2). Targets `t` are +1 for
the correct class and -1 elsewhere. Both have shape (..., M) for M outputs, and their leading
axes broadcast.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from objectives.errors import InputError
from objectives.parameter import Parameter

# numpy's own annotations give Any for most arithmetic, and a sum over all axes is a scalar.
Array = NDArray[np.float64] | Any
Indices = NDArray[np.intp]


def sigmoid_slope(y: Array) -> Array:
    """∂y/∂a = (1 - y²)/2, factored so that it keeps its digits near ±1."""
    return (1 - y) * (1 + y) / 2


@dataclass(frozen=True, kw_only=True)
class Objective(ABC):
    """An objective function with its parameters set.

    A subclass describes itself in the class variables, declares its parameters with `tunable`,
    and writes `_value` and `_gradient`, which may trust their arguments.
    """

    key: ClassVar[str]
    name: ClassVar[str]
    short_name: ClassVar[str]
    source: ClassVar[str]
    latex: ClassVar[str]
    note: ClassVar[str]
    maximised: ClassVar[bool] = False

    def __post_init__(self) -> None:
        for field in fields(self):
            if parameter := field.metadata.get("parameter"):
                checked = parameter.domain.check(field.name, getattr(self, field.name))
                object.__setattr__(self, field.name, checked)

    def value(self, y: ArrayLike, t: ArrayLike) -> Array:
        """The number that the defining equation gives, constants included. Shape (...)."""
        return self._answer(self._value, y, t)

    def excess(self, y: ArrayLike, t: ArrayLike) -> Array:
        """Distance from the best value in reach of the outputs; lower is better. Shape (...)."""
        return self._answer(self._excess, y, t)

    def gradient(self, y: ArrayLike, t: ArrayLike) -> Array:
        """∂value/∂y. Shape (..., M)."""
        return self._answer(self._gradient, y, t)

    def error_signal(self, y: ArrayLike, t: ArrayLike) -> Array:
        """-∂excess/∂a, where back-propagation starts. Shape (..., M)."""
        return self._answer(self._error_signal, y, t)

    @property
    def parameters(self) -> dict[str, Parameter]:
        """What can be tuned, by name."""
        return {f.name: f.metadata["parameter"] for f in fields(self) if f.metadata}

    @property
    def settings(self) -> dict[str, float]:
        """The value of each parameter, by name."""
        return {name: getattr(self, name) for name in self.parameters}

    def tuned(self, **settings: Any) -> Self:
        """A copy with some parameters changed."""
        if unknown := sorted(settings.keys() - self.parameters.keys()):
            allowed = ", ".join(self.parameters) or "none"
            raise InputError(f"{self.key} has no parameter {unknown[0]!r}; it takes: {allowed}")
        return replace(self, **self._fields_for(settings))

    def dragged(self, name: str, value: float) -> Self:
        """Like `tuned`, but other parameters give way where they would forbid the change."""
        return self.tuned(**{name: value})

    @property
    def family(self) -> Self:
        """This objective with its default parameters."""
        return self.tuned(**{name: p.default for name, p in self.parameters.items()})

    # Learning, whether by one sample's descent or by a network, asks for these.

    def push(self, y: Array, t: Array) -> Array:
        """`error_signal` without the checks, for a loop that made y and t itself."""
        return self._error_signal(y, t)

    def unchecked_value(self, y: Array, t: Array) -> Array:
        """`value` without the checks, for fitting a curve, where y and t may be any numbers."""
        return self._value(y, t)

    def unchecked_gradient(self, y: Array, t: Array) -> Array:
        """`gradient` without the checks, likewise."""
        return self._gradient(y, t)

    def noise(self, outputs: int, draws: int = 1) -> Array:
        """What is added to the targets at successive steps, shape (draws, outputs)."""
        return np.zeros((draws, outputs))

    def jitter(self) -> Callable[[Array], Array]:
        """A function that adds the next of those draws to each of some targets."""
        return lambda t: t

    @property
    def averaged(self) -> "Objective":
        """The objective that is left, up to a constant, when that noise is averaged out."""
        return self

    @property
    def equaliser(self) -> Array:
        """The factor that gives nCE's error signal the same mean at every order."""
        return 1.0

    @abstractmethod
    def _value(self, y: Array, t: Array) -> Array: ...

    @abstractmethod
    def _gradient(self, y: Array, t: Array) -> Array: ...

    def _excess(self, y: Array, t: Array) -> Array:
        """Right as it stands for an objective whose minimum is 0."""
        return self._value(y, t)

    def _error_signal(self, y: Array, t: Array) -> Array:
        """Right as it stands for an objective whose gradient is finite at ±1."""
        return self._gradient(y, t) * sigmoid_slope(y) * (1 if self.maximised else -1)

    def _fields_for(self, settings: Mapping[str, Any]) -> Mapping[str, Any]:
        return settings

    def _check_targets(self, t: Array) -> None:
        if (np.abs(t) != 1).any():
            raise InputError("targets t must be +1 or -1; convert 0/1 targets with 2*t - 1")

    def _answer(self, ask: Callable[[Array, Array], Array], y: ArrayLike, t: ArrayLike) -> Array:
        y, t = _numbers("outputs y", y), _numbers("targets t", t)
        pairs = zip(reversed(y.shape), reversed(t.shape), strict=False)
        if y.shape[-1] != t.shape[-1] or any(i != j and 1 not in (i, j) for i, j in pairs):
            raise InputError(
                f"y has shape {y.shape} and t has shape {t.shape}; both must be (..., M) "
                "with the same number of outputs M and leading axes that broadcast"
            )
        if not (np.abs(y) <= 1).all():
            raise InputError("outputs y must lie in [-1, 1]; from net inputs a, use tanh(a/2)")
        self._check_targets(t)
        # An infinite cost at the wrong extreme is the right answer, not an accident.
        with np.errstate(divide="ignore", under="ignore"):
            return ask(*np.broadcast_arrays(y, t))


def stacked(objectives: Sequence[Objective]) -> Objective:
    """Members of one family as one objective, whose `push` gives each its own row."""
    first = objectives[0]
    columns = {name: np.array([[o.settings[name]] for o in objectives]) for name in first.settings}
    stack = copy(first)
    # What the first member has cached holds for its own settings only, so only fields are kept.
    vars(stack).clear()
    vars(stack).update({f.name: getattr(first, f.name) for f in fields(first)})
    vars(stack).update(first._fields_for(columns))
    return stack


def _numbers(what: str, given: ArrayLike) -> Array:
    complaint = f"{what} must be an array of real numbers of shape (..., M), with M at least 1"
    try:
        array = np.asarray(given).astype(np.float64, casting="same_kind", copy=False)
    except (TypeError, ValueError) as error:
        raise InputError(complaint) from error
    if array.ndim == 0 or array.shape[-1] == 0:
        raise InputError(complaint)
    return array
