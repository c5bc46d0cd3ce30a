"""Cross-entropy and its extensions to higher orders.

They are written in p = (1 + ty)/2, how far an output has come towards its target, and q = 1 - p.
"""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.polynomial.polynomial import polyval

from objectives.base import Array, Objective
from objectives.errors import InputError
from objectives.heads import ONE, ZERO, log_sigmoid, log_true_class, total, true_class
from objectives.parameter import Domain, tunable

# The work grows in proportion to the order, so it needs an end somewhere.
ORDER = Domain("a whole number from 1 to 100000", lambda n: 1 <= n <= 100_000, whole=True)


def progress(y: Array, t: Array) -> tuple[Array, Array]:
    """p and q, each from y itself, since 1 - p would lose the digits of a small q."""
    half = 0.5 * t * y
    return 0.5 + half, 0.5 - half


@dataclass(frozen=True, kw_only=True)
class Likelihood(Objective):
    """A loss in the probability p of the right answer.

    It has a term for each output under a sigmoid, and only the true class's under a softmax.
    """

    @property
    def has_one_softmax_term(self) -> bool:
        return True

    def _term(self, log_p: Array) -> Array:
        """Cross-entropy's, unless a subclass has its own."""
        return ZERO - log_p

    def _pull(self, log_p: Array) -> Array:
        """-∂term/∂ ln p."""
        return ONE

    def _loss(self, z: Array, t: Array, head: str) -> Array:
        if head == "sigmoid":
            return total(self._term(log_sigmoid(t * z)))
        return total(self._term(log_true_class(z, np.maximum(t, ZERO))))

    def _logit_push(self, z: Array, t: Array, head: str) -> Array:
        if head == "sigmoid":
            log_p = log_sigmoid(t * z)
            return t * np.expm1(log_p) * -self._pull(log_p)
        log_p, slope = true_class(z, np.maximum(t, ZERO))
        return self._pull(log_p) * slope


@dataclass(frozen=True, kw_only=True)
class CrossEntropy(Likelihood):
    """-Σ [(1 + t) ln(1 + y) + (1 - t) ln(1 - y)], which is the first order of Eq. 6.

    The methods hold for any order, so the extensions below only say which order they use.
    """

    key = "ce"
    name = "Cross-entropy"
    short_name = "CE"
    source = "Oh (2012), Eq. 5, after van Ooyen and Nienhuis (1992)"
    latex = r"E = -\sum_k [(1 + t_k) \ln(1 + y_k) \\ + (1 - t_k) \ln(1 - y_k)]"
    sigmoid_latex = r"L = -\sum_k [y_k \ln p_k \\ + (1 - y_k) \ln(1 - p_k)]"
    softmax_latex = r"L = -\ln p_c"
    note = (
        "It pushes hardest on an output at the wrong extreme, so nothing gets stuck there. But it "
        "keeps pushing on samples that are already right, which can over-specialise."
    )
    loss_scale = 1 / 2

    @property
    def order(self) -> Any:
        """The order of all outputs, or an array of one order for each."""
        return 1

    @property
    def equaliser(self) -> Array:
        return (self.order + 1) / 2

    def _value(self, y: Array, t: Array) -> Array:
        _, q = progress(y, t)
        # The constant of integration, head(1), is the one in the paper's Eqs. 12, 15, 19 and 21.
        terms = (_head(1.0, n) - _head(q[..., k], n) for k, n in self._orders(y))
        return 2 * (sum(terms) - np.sum(np.log1p(t * y), axis=-1))

    def _excess(self, y: Array, t: Array) -> Array:
        p, q = progress(y, t)
        return 2 * sum(log_tail(np.log(p[..., k]), q[..., k], n) for k, n in self._orders(y))

    def _gradient(self, y: Array, t: Array) -> Array:
        p, q = progress(y, t)
        return -t * q ** (self.order - 1) / p

    def _error_signal(self, y: Array, t: Array) -> Array:
        # The sigmoid's slope, 2pq, cancels the gradient's 1/p. Multiplying would give inf × 0.
        return 2 * t * (0.5 * (1 - t * y)) ** self.order

    def _orders(self, y: Array) -> "enumerate[int]":
        return enumerate(np.broadcast_to(self.order, y.shape[-1]).tolist())


@dataclass(frozen=True, kw_only=True)
class NthOrderCrossEntropy(CrossEntropy):
    """Cross-entropy whose error signal is raised to the n-th power: 2t qⁿ."""

    key = "nce"
    name = "n-th order cross-entropy"
    short_name = "nCE"
    source = "Oh (2012), Eq. 6, after Oh (1997)"
    latex = r"E = -\sum_k \int \frac{t_k^{n+1} (t_k - y_k)^n}{2^{n-2} (1 - y_k^2)} \, dy_k"
    sigmoid_latex = (
        r"L = -\sum_k [\ln p_t \\ + \sum_{j=1}^{n-1} (1 - p_t)^j / j]"
        r" \\ p_t = y_k p_k + (1 - y_k)(1 - p_k)"
    )
    softmax_latex = r"L = -\ln p_c - \sum_{j=1}^{n-1} \frac{(1 - p_c)^j}{j}"
    note = (
        "It frees a wrong extreme as CE does, and lets go of samples that are already right. But "
        "a high order is slow near the border, and its outputs are underconfident."
    )

    n: int = tunable(symbol="n", meaning="order", default=2, domain=ORDER, low=1, high=16, step=1)

    @property
    def order(self) -> Any:
        return self.n

    def _term(self, log_p: Array) -> Array:
        return log_tail(log_p, -np.expm1(log_p), self.n)

    def _pull(self, log_p: Array) -> Array:
        return (-np.expm1(log_p)) ** (self.n - 1)


@dataclass(frozen=True, kw_only=True)
class TargetNode(CrossEntropy):
    """nCE of order n on the minority class's output y1, and of order m ≥ n on y2."""

    key = "tn"
    name = "Target node method"
    short_name = "TN"
    source = "Oh (2012), Eq. 7, after Oh (2011)"
    latex = (
        r"E = -\int \frac{t_1^{n+1} (t_1 - y_1)^n}{2^{n-2} (1 - y_1^2)} \, dy_1 \\"
        r"-\int \frac{t_2^{m+1} (t_2 - y_2)^m}{2^{m-2} (1 - y_2^2)} \, dy_2"
    )
    sigmoid_latex = (
        r"L = -\sum_k [\ln p_t \\ + \sum_{j=1}^{n_k-1} (1 - p_t)^j / j]"
        r" \\ p_t = y_k p_k + (1 - y_k)(1 - p_k) \\ n_1 = n, \; n_2 = m"
    )
    softmax_latex = ""
    note = (
        "With n < m it trains the rare class's output y₁ harder than y₂. But on its own it does "
        "not move the boundary that an ideal network ends up with."
    )

    n: int = tunable(
        symbol="n", meaning="order of output 1", default=2, domain=ORDER, low=1, high=16, step=1
    )
    m: int = tunable(
        symbol="m", meaning="order of output 2", default=4, domain=ORDER, low=1, high=16, step=1
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.n > self.m:
            raise InputError(f"n must not exceed m, but n = {self.n} and m = {self.m}")

    @property
    def order(self) -> Any:
        return np.concatenate(np.atleast_1d(self.n, self.m), axis=-1)

    def note_for(self, head: str) -> str:
        return self.note if head == "tanh" else self.note.replace("y₁", "p₁").replace("y₂", "p₂")

    def refusal(self, head: str) -> str:
        if head != "softmax":
            return ""
        return "TN needs independent outputs, and a softmax ties them together."

    def dragged(self, name: str, value: float) -> Self:
        value = ORDER.check(name, value)
        both = {"n": min(self.n, value), "m": max(self.m, value)}
        return self.tuned(**both | {name: value})

    def _term(self, log_p: Array) -> Array:
        q = -np.expm1(log_p)
        terms = [log_tail(log_p[..., k], q[..., k], n) for k, n in self._orders(log_p)]
        return np.stack(terms, axis=-1)

    def _pull(self, log_p: Array) -> Array:
        return (-np.expm1(log_p)) ** (self.order - 1)

    def _check_targets(self, t: Array) -> None:
        if t.shape[-1] != 2:
            raise InputError(f"the target node method needs exactly 2 outputs, not {t.shape[-1]}")


def _head(q: Array | float, n: int) -> Array:
    """Σ qᵏ/k over 1 ≤ k < n: the start of the series for -ln p."""
    return q * polyval(q, np.append(1 / np.arange(1, n), 0))


def log_tail(log_p: Array, q: Array, n: int) -> Array:
    """Σ qᵏ/k over k ≥ n: the series for -ln p without its first n - 1 terms."""
    tail = np.array(-log_p - _head(q, n))
    # Near the target that difference cancels to nothing, so there the tail itself is summed,
    # until its terms fall below the last digit.
    near = q < 0.01 ** (1 / n)
    small = q[near]
    terms = math.ceil(math.log(1e-17) / math.log(small.max(initial=0.1)))
    tail[near] = small**n * polyval(small, 1 / np.arange(n, n + terms))
    return tail
