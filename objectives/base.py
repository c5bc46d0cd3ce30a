"""The contract that every objective keeps.

Outputs `y` lie in [-1, 1] and come from net inputs `a` by y = tanh(a/2). Targets `t` are +1 for
the correct class and -1 elsewhere. Both have shape (..., M) for M outputs, and their leading
axes broadcast.

`loss` and `loss_gradient` start from the net inputs instead, which libraries call the logits z.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from objectives import heads
from objectives.arguments import in_blocks, outputs_and_targets
from objectives.errors import InputError
from objectives.heads import ZERO
from objectives.heads import Array as Array
from objectives.parameter import Parameter

Indices = NDArray[np.intp]


def sigmoid_slope(y: Array) -> Array:
    """∂y/∂a = (1 - y²)/2, factored so that it keeps its digits near ±1."""
    return 0.5 * (1 - y) * (1 + y)


@dataclass(frozen=True, kw_only=True)
class Objective(ABC):
    """An objective function with its parameters set.

    A subclass describes itself in the class variables, declares its parameters with `tunable`,
    and writes `_value` and `_gradient`, which may trust their arguments. `_loss` and
    `_logit_push` follow from those, but a subclass rewrites them to be exact for large logits.
    """

    key: ClassVar[str]
    name: ClassVar[str]
    short_name: ClassVar[str]
    source: ClassVar[str]
    latex: ClassVar[str]
    note: ClassVar[str]
    maximised: ClassVar[bool] = False
    # The loss that libraries use is this multiple of the excess, plus a constant.
    loss_scale: ClassVar[float] = 1.0
    # That loss, in the probabilities p and the labels y. A softmax's is given only if it differs.
    sigmoid_latex: ClassVar[str] = ""
    softmax_latex: ClassVar[str] = ""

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

    def loss(self, logits: ArrayLike, target: ArrayLike, head: str | None = None) -> Array:
        """The loss of each pattern, as a library gives it. Logits (..., M) give shape (...).

        For "sigmoid" the target is zeros and ones in the logits' shape, and for "softmax" a class
        index. For "tanh" it is ±1, and the loss is `excess` at y = tanh(logits/2). Without a
        head, it is `default_head`.
        """
        return self._answer_in_blocks(self.unchecked_loss, logits, target, head)

    def loss_gradient(self, logits: ArrayLike, target: ArrayLike, head: str | None = None) -> Array:
        """∂loss/∂logits for each pattern. Shape (..., M)."""
        return self._answer_in_blocks(self.unchecked_loss_gradient, logits, target, head)

    @property
    def default_head(self) -> str:
        return "sigmoid"

    def refusal(self, head: str) -> str:
        """A sentence on why this objective cannot be used with `head`, or "" if it can."""
        return ""

    def latex_for(self, head: str) -> str:
        """The equation of `value` for the paper's head, and otherwise of `loss`."""
        if head == "tanh":
            return self.latex
        return (head == "softmax" and self.softmax_latex) or self.sigmoid_latex or self.latex

    def note_for(self, head: str) -> str:
        return self.note

    @property
    def has_one_softmax_term(self) -> bool:
        """Whether under a softmax only the true class's probability counts."""
        return False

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

    def logit_push(self, logits: Array, t: Array, head: str) -> Array:
        """-∂loss/∂logits without the checks. Under every head, t is ±1 plus any `noise`."""
        if head == "tanh":
            return self._error_signal(np.tanh(0.5 * logits), t)
        return self._logit_push(logits, t, head)

    def unchecked_loss(self, logits: Array, t: Array, head: str) -> Array:
        """`loss` without the checks. Under every head, t is ±1 in the logits' shape."""
        if head == "tanh":
            above_best = self._loss(logits, t, "sigmoid") - self.lowest_sigmoid_loss(t)
            return np.maximum(above_best, 0) / self.loss_scale
        return self._loss(logits, t, head)

    def unchecked_loss_gradient(self, logits: Array, t: Array, head: str) -> Array:
        """`loss_gradient` likewise. Unlike `logit_push` it is exact where tanh rounds to ±1."""
        if head == "tanh":
            return (0.0 - self._logit_push(logits, t, "sigmoid")) / self.loss_scale
        return ZERO - self._logit_push(logits, t, head)

    def lowest_sigmoid_loss(self, t: Array) -> Array:
        """The loss under a sigmoid where the excess is 0."""
        return 0.0

    def loss_at_outputs(self, y: Array, t: Array, head: str) -> Array:
        """The loss at the probabilities (1 + y)/2, which unlike logits can reach 0 and 1."""
        if head == "softmax" and self.has_one_softmax_term:
            y = heads.total(y * (t > 0))[..., None]
            t = np.ones_like(y)
        return self._sigmoid_loss_at(y, t)

    def loss_slope_at_outputs(self, y: Array, t: Array, head: str) -> Array:
        """Its slope by each of those probabilities."""
        slope = self._gradient(y, t) * self.loss_scale * (-2 if self.maximised else 2)
        one_term = head == "softmax" and self.has_one_softmax_term
        return np.where(t > 0, slope, 0.0) if one_term else slope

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

    def _loss(self, z: Array, t: Array, head: str) -> Array:
        """The loss under a sigmoid or a softmax."""
        return self.loss_at_outputs(2 * heads.outputs(z, head) - 1, t, head)

    def _sigmoid_loss_at(self, y: Array, t: Array) -> Array:
        return self.loss_scale * self._excess(y, t) + self.lowest_sigmoid_loss(t)

    def _logit_push(self, z: Array, t: Array, head: str) -> Array:
        probability, complement = heads.probabilities(z, head)
        slope = self.loss_slope_at_outputs(probability - complement, t, head)
        return heads.by_logits(-slope, probability, complement, head)

    def _fields_for(self, settings: Mapping[str, Any]) -> Mapping[str, Any]:
        return settings

    def _check_targets(self, t: Array) -> None:
        """Refuse targets, already known to be ±1, that this objective has no meaning for."""
        return

    def _answer(self, ask: Callable[[Array, Array], Array], y: ArrayLike, t: ArrayLike) -> Array:
        y, t = outputs_and_targets(y, t)
        self._check_targets(t)
        # An infinite cost at the wrong extreme is the right answer, not an accident.
        with np.errstate(divide="ignore", under="ignore"):
            return ask(*np.broadcast_arrays(y, t))

    def _answer_in_blocks(
        self, ask: Callable[[Array, Array, str], Array], z: Array, target: Array, head: str | None
    ) -> Array:
        head = self.default_head if head is None else head
        heads.check_head(head)
        if refusal := self.refusal(head):
            raise InputError(refusal)
        return in_blocks(ask, self._check_targets, z, target, head)


def stacked(objectives: Sequence[Objective], rows: int = 1) -> Objective:
    """Members of one family as one objective, whose `push` gives each its own `rows` rows."""
    first = objectives[0]
    columns = {
        name: np.repeat([[o.settings[name]] for o in objectives], rows, axis=0)
        for name in first.settings
    }
    stack = copy(first)
    # What the first member has cached holds for its own settings only, so only fields are kept.
    vars(stack).clear()
    vars(stack).update({f.name: getattr(first, f.name) for f in fields(first)})
    vars(stack).update(first._fields_for(columns))
    return stack
