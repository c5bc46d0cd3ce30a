"""A user's own PyTorch loss as an objective."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from objectives.base import Array, Objective, sigmoid_slope
from objectives.errors import InputError
from objectives.heads import check_head
from objectives.search import lowest_point

if TYPE_CHECKING:
    from objectives.pytorch.runner import Runner

# An output of ±1 has an infinite logit, so a nearby one stands in. The gradient by the output
# divides two numbers that vanish there, and needs a wider gap to keep its digits.
_GAP, _GRADIENT_GAP = 1e-13, 1e-8


def from_torch(fn: Callable[..., Any], head: str = "sigmoid", *, name: str = "") -> Objective:
    """The objective whose loss is `fn(logits, target)`, a PyTorch function or module.

    `head` says which target `fn` takes, as in `Objective.loss`. A pattern's loss is the sum of
    whatever `fn` gives for a batch of that pattern alone.
    """
    check_head(head)
    if not callable(fn) or isinstance(fn, type):
        raise InputError("from_torch needs a function, or an instance such as nn.MSELoss()")
    from objectives.pytorch.runner import Runner  # This is what imports PyTorch.

    own_name = getattr(fn, "__name__", type(fn).__name__).replace("<lambda>", "Your loss")
    return TorchLoss(runner=Runner(fn, head), label=name or own_name)


@dataclass(frozen=True, kw_only=True)
class TorchLoss(Objective):
    """Its value at the outputs y is the loss at the logits 2 artanh(y)."""

    key = "torch"
    source = "Your own PyTorch loss"
    latex = r"E = \operatorname{loss}(z, t)"
    note = "PyTorch computes it, and its gradient."

    runner: "Runner"
    label: str

    @property
    def name(self) -> str:  # type: ignore[override]
        return self.label

    @property
    def short_name(self) -> str:  # type: ignore[override]
        return self.label

    @property
    def default_head(self) -> str:
        return "softmax" if self.runner.head == "softmax" else "sigmoid"

    def refusal(self, head: str) -> str:
        if (head == "softmax") == (self.runner.head == "softmax"):
            return ""
        own = self.runner.head
        return (
            f"{self.label} was written for the head {own}, so it has no {head} form. "
            f'Pass head="{own}", or put head={own} in the link.'
        )

    def lowest_sigmoid_loss(self, t: Array) -> Array:
        kinds, kind = np.unique(t.reshape(-1, t.shape[-1]), axis=0, return_inverse=True)
        lowest = np.array([_lowest(self, tuple(row)) for row in kinds])
        return lowest[kind].reshape(t.shape[:-1])

    def loss_at_outputs(self, y: Array, t: Array, head: str) -> Array:
        if head != "softmax":
            return self._value(y, t)
        return self._loss(np.log(np.maximum((1 + y) / 2, _GAP)), t, head)

    def loss_slope_at_outputs(self, y: Array, t: Array, head: str) -> Array:
        if head != "softmax":
            return 2 * self._gradient(y, t)
        probabilities = np.maximum((1 + y) / 2, _GRADIENT_GAP)
        slope = -self._logit_push(np.log(probabilities), t, head) / probabilities
        # Probabilities add up to 1, so only differences between slopes are known. Measured from
        # the rivals' mean, cross-entropy's are the familiar -1/p and zeros.
        return slope - slope.mean(axis=-1, where=t < 0, keepdims=True)

    def _value(self, y: Array, t: Array) -> Array:
        return self._loss(_logits(y, _GAP), t, "tanh")

    def _excess(self, y: Array, t: Array) -> Array:
        return np.maximum(self._value(y, t) - self.lowest_sigmoid_loss(t), 0)

    def _gradient(self, y: Array, t: Array) -> Array:
        inside = np.clip(y, _GRADIENT_GAP - 1, 1 - _GRADIENT_GAP)
        return -self._error_signal(inside, t) / sigmoid_slope(inside)

    def _error_signal(self, y: Array, t: Array) -> Array:
        return self._logit_push(_logits(y, _GAP), t, "tanh")

    def _loss(self, z: Array, t: Array, head: str) -> Array:
        self._check_head(head)
        return self.runner.losses(z, t)

    def _logit_push(self, z: Array, t: Array, head: str) -> Array:
        self._check_head(head)
        return 0.0 - self.runner.gradients(z, t)

    def _check_head(self, head: str) -> None:
        if refusal := self.refusal(head):
            raise InputError(refusal)


def _logits(y: Array, gap: float) -> Array:
    return 2 * np.arctanh(np.clip(y, gap - 1, 1 - gap))


@lru_cache(maxsize=256)
def _lowest(objective: TorchLoss, target: tuple[float, ...]) -> float:
    """The lowest value for one target, searched along one output at a time from that target."""
    t = np.array(target)
    y = t.copy()

    def along(output: int) -> Callable[[Array], Array]:
        is_moved = np.arange(len(t)) == output
        return lambda points: objective.unchecked_value(np.where(is_moved, points[..., None], y), t)

    for output in [*range(len(t))] * 2:
        y[output] = np.nan_to_num(lowest_point(along(output))[0], nan=y[output])
    return float(objective.unchecked_value(y, t))
