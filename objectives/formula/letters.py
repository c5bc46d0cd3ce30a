"""The names that a formula may use."""

import math

from objectives.formula.tree import Call, Node

CONSTANTS = {"e": math.e, "pi": math.pi, "inf": math.inf, "undefined": math.nan}
GREEK = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "lambda": "λ",
    "mu": "μ", "sigma": "σ", "tau": "τ", "theta": "θ", "pi": "π", "eta": "η",
}  # fmt: skip

LABELS = (
    "y_true", "y_actual", "y_train", "y_test", "y_batch", "actual", "target", "targets", "label",
    "labels",
)  # fmt: skip
PROBABILITIES = ("p_hat", "p(x)", "y_prob", "y_proba", "prob", "probs", "proba")
LOGITS = ("logit", "logits", "score", "scores", "y_score", "f(x)")
# These stand for a probability in one textbook and for a score in the next.
PREDICTIONS = (
    "y_hat", "y_pred", "y_predicted", "h(x)", "pred", "preds", "predicted", "prediction",
    "predictions", "out", "output", "outputs", "input", "inputs",
)  # fmt: skip
_SLIDER_WORDS = (*GREEK, "eps", "margin", "smooth", "pos_weight", "w_0", "w_1")
WORDS = (
    *LABELS, *PROBABILITIES, *LOGITS, *PREDICTIONS, *_SLIDER_WORDS, *CONSTANTS.keys() - {"e"},
    "p_t", "alpha_t",
)  # fmt: skip


def can_slide(name: str) -> bool:
    return name in _SLIDER_WORDS or (len(name) == 1 and name not in "yt")


def symbol(name: str) -> str:
    """A name as it is shown in plain text."""
    return {**GREEK, "y_hat": "ŷ", "p_hat": "p̂"}.get(name, name)


def starts_tiny(name: str, node: Node, in_logarithm: bool = False) -> bool:
    """Whether `name` is an ε that is only there to keep a number away from 0."""
    if name not in ("eps", "epsilon") or not isinstance(node, Call):
        return False
    guards = ("add", "max", "clip") if in_logarithm else ("clip",)
    bounds = node.arguments[1:2] if node.operation == "clip" else node.arguments
    if node.operation in guards and name in bounds:
        return True
    if node.operation == "divide" and starts_tiny(name, node.arguments[1], in_logarithm=True):
        return name == "eps" or in_logarithm
    in_logarithm = in_logarithm or node.operation in ("ln", "log2", "log10")
    return any(starts_tiny(name, child, in_logarithm) for child in node.arguments)
