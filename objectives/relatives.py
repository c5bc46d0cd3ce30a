"""Losses from outside the paper that make the same trade-offs in other ways."""

from dataclasses import dataclass

import numpy as np

from objectives.base import Array
from objectives.entropy import Likelihood, log_tail, progress
from objectives.heads import ZERO, total
from objectives.margin import Pairwise
from objectives.parameter import NON_NEGATIVE, POSITIVE, Domain, tunable
from objectives.squared import Distance


@dataclass(frozen=True, kw_only=True)
class Focal(Likelihood):
    """-Σ q^γ ln p."""

    key = "focal"
    name = "Focal loss"
    short_name = "Focal"
    source = "Lin and others (2017)"
    latex = r"E = -\sum_k (1 - p_k)^\gamma \ln p_k \\ p_k = (1 + t_k y_k)/2"
    sigmoid_latex = r"L = -\sum_k (1 - p_t)^\gamma \ln p_t \\ p_t = y_k p_k + (1 - y_k)(1 - p_k)"
    softmax_latex = r"L = -(1 - p_c)^\gamma \ln p_c"
    note = "It fades on easy samples as nCE does with n = γ + 1, but it is not the same function."

    gamma: float = tunable(
        symbol="γ", meaning="focus", default=2, domain=NON_NEGATIVE, low=0, high=8, step=0.1
    )

    def _value(self, y: Array, t: Array) -> Array:
        return np.sum(self._term(_log(*progress(y, t))), axis=-1)

    def _gradient(self, y: Array, t: Array) -> Array:
        p, q = progress(y, t)
        return -t * self._pull_at(p, q) / (2 * p)

    def _error_signal(self, y: Array, t: Array) -> Array:
        p, q = progress(y, t)
        return t * q * self._pull_at(p, q)

    def _term(self, log_p: Array) -> Array:
        return (-np.expm1(log_p)) ** self.gamma * (0.0 - log_p)

    def _pull(self, log_p: Array) -> Array:
        return self._pull_at(np.exp(log_p), -np.expm1(log_p))

    def _pull_at(self, p: Array, q: Array) -> Array:
        """-p ∂E/∂p = q^γ (1 - γ p ln p / q). The floors give the limits at the two extremes."""
        p, q_above_0 = np.maximum(p, 1e-300), np.maximum(q, 1e-300)
        return q**self.gamma * (1 - self.gamma * p * _log(p, q_above_0) / q_above_0)


@dataclass(frozen=True, kw_only=True)
class PolyOne(Likelihood):
    """Σ (-ln p + εq): cross-entropy with the first term of its series reweighted."""

    key = "poly1"
    name = "Poly-1 loss"
    short_name = "Poly-1"
    source = "Leng and others (2022)"
    latex = r"E = \sum_k [-\ln p_k + \epsilon (1 - p_k)] \\ p_k = (1 + t_k y_k)/2"
    sigmoid_latex = (
        r"L = \sum_k [-\ln p_t + \epsilon (1 - p_t)]"
        r" \\ p_t = y_k p_k + (1 - y_k)(1 - p_k)"
    )
    softmax_latex = r"L = -\ln p_c + \epsilon (1 - p_c)"
    note = "It is half of CE's excess at ε = 0, and half of second-order nCE's at ε = −1."

    epsilon: float = tunable(
        symbol="ε",
        meaning="extra weight",
        default=1,
        domain=Domain("a number from -1 up", lambda epsilon: epsilon >= -1),
        low=-1,
        high=5,
        step=0.1,
    )

    def note_for(self, head: str) -> str:
        return self.note if head == "tanh" else "It is CE at ε = 0, and second-order nCE at ε = −1."

    # Each method is nCE's of order 2 plus a multiple of 1 + ε, so nothing cancels at ε = -1.
    def _value(self, y: Array, t: Array) -> Array:
        return np.sum(self._term(_log(*progress(y, t))), axis=-1)

    def _gradient(self, y: Array, t: Array) -> Array:
        p, q = progress(y, t)
        return -t * (q / p + (1 + self.epsilon)) / 2

    def _error_signal(self, y: Array, t: Array) -> Array:
        p, q = progress(y, t)
        return t * q * (q + (1 + self.epsilon) * p)

    def _term(self, log_p: Array) -> Array:
        q = -np.expm1(log_p)
        return log_tail(log_p, q, 2) + (1 + self.epsilon) * q

    def _pull(self, log_p: Array) -> Array:
        return (1 + self.epsilon) * np.exp(log_p) - np.expm1(log_p)


@dataclass(frozen=True, kw_only=True)
class GeneralisedCrossEntropy(Likelihood):
    """Σ (1 - p^q)/q, which runs from cross-entropy at q → 0 to |t - y|/2 at q = 1."""

    key = "gce"
    name = "Generalised cross-entropy"
    short_name = "GCE"
    source = "Zhang and Sabuncu (2018)"
    latex = r"E = \sum_k \frac{1 - p_k^q}{q} \\ p_k = (1 + t_k y_k)/2"
    sigmoid_latex = r"L = \sum_k \frac{1 - p_t^q}{q} \\ p_t = y_k p_k + (1 - y_k)(1 - p_k)"
    softmax_latex = r"L = \frac{1 - p_c^q}{q}"
    note = "The opposite of nCE: it discounts the hard samples, in case their labels are wrong."

    q: float = tunable(
        symbol="q",
        meaning="discount",
        default=0.7,
        domain=Domain("a number above 0 and at most 1", lambda q: 0 < q <= 1),
        low=0.02,
        high=1,
        step=0.02,
    )

    def _value(self, y: Array, t: Array) -> Array:
        return np.sum(self._term(_log(*progress(y, t))), axis=-1)

    def _gradient(self, y: Array, t: Array) -> Array:
        p, _ = progress(y, t)
        return -t * p ** (self.q - 1) / 2

    def _error_signal(self, y: Array, t: Array) -> Array:
        p, rest = progress(y, t)
        return t * p**self.q * rest

    def _term(self, log_p: Array) -> Array:
        return 0.0 - np.expm1(self.q * log_p) / self.q

    def _pull(self, log_p: Array) -> Array:
        return np.exp(self.q * log_p)


@dataclass(frozen=True, kw_only=True)
class LabelSmoothing(Likelihood):
    """The paper's cross-entropy with the target drawn in to s = (1 - ε)t."""

    key = "smoothing"
    name = "Label smoothing"
    short_name = "Smoothing"
    source = "Szegedy and others (2016)"
    latex = (
        r"E = -\sum_k [(1 + s_k) \ln(1 + y_k) \\ + (1 - s_k) \ln(1 - y_k)] "
        r"\\ s_k = (1 - \epsilon) t_k"
    )
    sigmoid_latex = (
        r"L = -\sum_k [s_k \ln p_k \\ + (1 - s_k) \ln(1 - p_k)] "
        r"\\ s_k = (1 - \epsilon) y_k + \epsilon/2"
    )
    softmax_latex = r"L = -\sum_{k=1}^K s_k \ln p_k \\ s_k = (1 - \epsilon) y_k + \epsilon/K"
    note = "CE with its best point moved off the target: another cure for over-specialising."
    loss_scale = 1 / 2

    epsilon: float = tunable(
        symbol="ε",
        meaning="smoothing",
        default=0.1,
        domain=Domain("a number from 0 to 1", lambda epsilon: 0 <= epsilon <= 1),
        low=0,
        high=0.6,
        step=0.01,
    )

    # With x = ty the weights 1 ± s become 2 - ε and ε. At ε = 0 the second term is absent, even
    # at the target, where it would be 0 × ∞.
    def _value(self, y: Array, t: Array) -> Array:
        x, e = t * y, self.epsilon
        return -np.sum((2 - e) * np.log1p(x) + (e and e * np.log1p(-x)), axis=-1)

    def _excess(self, y: Array, t: Array) -> Array:
        x, e = t * y, self.epsilon
        short = (1 - x) - e
        terms = (2 - e) * _log((1 + x) / (2 - e), short / (2 - e))
        terms += e and e * _log((1 - x) / e, -short / e)
        return np.maximum(-np.sum(terms, axis=-1), 0)

    def _gradient(self, y: Array, t: Array) -> Array:
        x, e = t * y, self.epsilon
        return -2 * t / (1 + x) * (((1 - x) - e) / (1 - x) if e else 1)

    def _error_signal(self, y: Array, t: Array) -> Array:
        return (t - y) - self.epsilon * t

    def lowest_sigmoid_loss(self, t: Array) -> Array:
        """The entropy of the smoothed targets."""
        shares = (self.epsilon / 2, 1 - self.epsilon / 2)
        return -t.shape[-1] * sum(share * np.log(share) for share in shares if share)

    @property
    def has_one_softmax_term(self) -> bool:
        return False

    def loss_at_outputs(self, y: Array, t: Array, head: str) -> Array:
        if head == "sigmoid":
            return super().loss_at_outputs(y, t, head)
        smoothed = (t > 0) - self._taken_from_target(t, head)
        return 0.0 - total(smoothed * np.log(np.where(smoothed > 0, (1 + y) / 2, 1)))

    def loss_slope_at_outputs(self, y: Array, t: Array, head: str) -> Array:
        if head == "sigmoid":
            return super().loss_slope_at_outputs(y, t, head)
        smoothed = (t > 0) - self._taken_from_target(t, head)
        return 0.0 - smoothed / np.where(smoothed > 0, (1 + y) / 2, 1)

    # The loss is cross-entropy plus a part that is linear in the logits.
    def _loss(self, z: Array, t: Array, head: str) -> Array:
        return super()._loss(z, t, head) + total(self._taken_from_target(t, head) * z)

    def _logit_push(self, z: Array, t: Array, head: str) -> Array:
        return super()._logit_push(z, t, head) - self._taken_from_target(t, head)

    def _taken_from_target(self, t: Array, head: str) -> Array:
        even_share = 1 / 2 if head == "sigmoid" else 1 / t.shape[-1]
        return self.epsilon * (np.maximum(t, ZERO) - even_share)


@dataclass(frozen=True, kw_only=True)
class Huber(Distance):
    """Σ of e²/2 up to an error of δ, and δ(|e| - δ/2) beyond it."""

    key = "huber"
    name = "Huber loss"
    short_name = "Huber"
    source = "Huber (1964)"
    latex = r"E = \sum_k c_k (|t_k - y_k| - c_k/2) \\ c_k = \min(|t_k - y_k|, \delta)"
    sigmoid_latex = r"L = \sum_k m_k (|p_k - y_k| - m_k/2) \\ m_k = \min(|p_k - y_k|, \delta/2)"
    note = "Half of MSE up to an error of δ. Then its slope holds, while MLS's peaks and falls."
    loss_scale = 1 / 4

    delta: float = tunable(
        symbol="δ",
        meaning="largest slope",
        default=0.5,
        domain=POSITIVE,
        low=0.05,
        high=2,
        step=0.05,
    )

    def note_for(self, head: str) -> str:
        return self.note if head == "tanh" else self.note.replace("δ", "δ/2")

    def _value(self, y: Array, t: Array) -> Array:
        error = np.abs(t - y)
        capped = np.minimum(error, self.delta)
        return total(capped * (error - capped / 2))

    def _gradient(self, y: Array, t: Array) -> Array:
        return np.maximum(np.minimum(y - t, self.delta), -self.delta)


@dataclass(frozen=True, kw_only=True)
class PairwiseHinge(Pairwise):
    """Σ over the rivals k of max(0, margin - (y_c - y_k))."""

    key = "hinge"
    name = "Pairwise hinge loss"
    short_name = "Hinge"
    source = "Weston and Watkins (1999)"
    latex = r"E = \sum_{k \neq c} \max(0, \mu - (y_c - y_k))"
    sigmoid_latex = r"L = \sum_{k \neq c} \max(0, \mu - 2 (p_c - p_k))"
    note = "CFM's parallel contours, but never flat in a miss. Saturation can still stall it."

    margin: float = tunable(
        symbol="μ",
        meaning="margin",
        default=1,
        domain=Domain("a number from 0 to 2", lambda margin: 0 <= margin <= 2),
        low=0,
        high=2,
        step=0.05,
    )

    def _score(self, lead: Array) -> Array:
        return np.maximum(self.margin - lead, 0)

    def _cost(self, lead: Array, shortfall: Array) -> Array:
        return shortfall if self.margin == 2 else self._score(lead)

    def _slope(self, lead: Array) -> Array:
        # At the kink it still pushes, or a margin of 0 would leave a tie unbroken.
        return np.where(lead <= self.margin, -1.0, 0.0)


def _log(p: Array, q: Array) -> Array:
    """ln p, from whichever of p and q = 1 - p holds more of its digits."""
    return np.where(q < 0.5, np.log1p(-np.minimum(q, 0.5)), np.log(p))
