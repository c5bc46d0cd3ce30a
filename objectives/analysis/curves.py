"""What an objective asks of the first of two outputs. Noise is averaged out."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from objectives import heads
from objectives.analysis.plane import target
from objectives.analysis.rounding import without_rounding_error
from objectives.base import Array, Objective
from objectives.entropy import NthOrderCrossEntropy, TargetNode
from objectives.errors import InputError
from objectives.margin import Pairwise
from objectives.search import lowest_point


@np.errstate(under="ignore")
def loss_curve(objective: Objective, logit: ArrayLike, head: str = "tanh") -> tuple[Array, Array]:
    """The loss and its slope by the true class's logit z, whose probability is sigmoid(z).

    It is the loss of one output, unless a softmax or a pairwise objective needs a rival too.
    """
    objective = _averaged(objective, head)
    if head == "softmax":
        along, t = np.array([1.0, 0.0]), target(1)
    elif isinstance(objective, Pairwise):
        along, t = target(1), target(1)
    else:
        along = t = np.ones(1)
    if isinstance(objective, TargetNode):
        objective = NthOrderCrossEntropy(n=objective.n)
    z, t = np.broadcast_arrays(np.asarray(logit, dtype=float)[..., None] * along, t)
    slope = objective.unchecked_loss_gradient(z, t, head) @ along
    return objective.unchecked_loss(z, t, head), slope


def signal_curve(
    objective: Objective, y1: ArrayLike, *, equalised: bool = False, head: str = "tanh"
) -> Array:
    """The error signal of the first output, `y1` on the head's scale, when it is the true class."""
    averaged, y1 = _averaged(objective, head), np.asarray(y1, dtype=float)

    def under_softmax(probabilities: Array) -> Array:
        return averaged.loss_gradient(heads.softmax_logits(probabilities), 0, head)

    if head == "softmax":
        signal = 0.0 - without_rounding_error(under_softmax, np.stack([y1, 1 - y1], -1), (0, 1))
    else:
        scale, y1 = (1, y1) if head == "tanh" else (averaged.loss_scale, 2 * y1 - 1)
        error_signal = partial(averaged.error_signal, t=target(1))
        signal = scale * without_rounding_error(error_signal, _with_rival(objective, y1))
    return (signal * (objective.equaliser if equalised else 1))[..., 0]


def optimal_output(objective: Objective, posterior: ArrayLike, head: str = "tanh") -> Array:
    """The first output with the lowest expected cost, where class 1 has probability `posterior`."""
    averaged, q = (
        _averaged(objective, head),
        np.reshape(np.asarray(posterior, dtype=float), (-1, 1)),
    )
    if not ((q > 0) & (q < 1)).all():
        raise InputError("the posterior must lie strictly between 0 and 1")

    @np.errstate(divide="ignore", under="ignore")
    def cost(y1: Array, t: Array) -> Array:
        if head != "softmax":
            return averaged.excess(_with_rival(objective, y1), t)
        y = y1[..., None] * (1, -1)
        return averaged.loss_at_outputs(y, np.broadcast_to(t, y.shape), head)

    best = lowest_point(lambda y1: q * cost(y1, target(1)) + (1 - q) * cost(y1, target(2)))
    return (best if head == "tanh" else (1 + best) / 2).reshape(np.shape(posterior))


def _averaged(objective: Objective, head: str) -> Objective:
    heads.check_head(head)
    if refusal := objective.refusal(head):
        raise InputError(refusal)
    return objective.averaged


def _with_rival(objective: Objective, y1: ArrayLike) -> Array:
    # A pairwise objective sees only y1 - y2, whose whole range lies along y2 = -y1. In the others
    # y2 only adds a constant; it is not 0, where typed formulas are often undefined.
    y1 = np.asarray(y1, dtype=float)
    return np.stack([y1, -y1 if isinstance(objective, Pairwise) else np.full_like(y1, 0.5)], -1)
