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
# Focal loss weighs class 1 by α and the other class by 1 - α.
ALPHA_T = Call("where", (Call(">", ("t", 0.0)), "alpha", Call("subtract", (1.0, "alpha"))))
TINY = 1e-12
_EPSILONS = ("eps", "epsilon")
_LOGARITHMS = ("ln", "log2", "log10")
_LARGEST_GUARD = 0.05


def can_slide(name: str) -> bool:
    return name in _SLIDER_WORDS or (len(name) == 1 and name not in "yt")


def symbol(name: str) -> str:
    """A name as it is shown in plain text."""
    return {**GREEK, "y_hat": "ŷ", "p_hat": "p̂"}.get(name, name)


def slider_start(name: str, tree: Node) -> float:
    if name == "alpha" and _contains(tree, ALPHA_T):
        return 0.5  # At 1, the other class would have no weight.
    return TINY if _starts_tiny(name, tree) else 1


def without_guards(node: Node, in_logarithm: bool = False) -> Node:
    """The formula without the bounds that only keep a logarithm's argument away from 0."""
    if not isinstance(node, Call):
        return node
    inside = in_logarithm or node.operation in _LOGARITHMS
    call = Call(node.operation, tuple(without_guards(child, inside) for child in node.arguments))
    if in_logarithm and call.operation in ("max", "clip"):
        first, second = call.arguments[:2]
        for guarded, bound in [(first, second), (second, first)]:
            if bound in _EPSILONS or (isinstance(bound, float) and 0 <= bound <= _LARGEST_GUARD):
                return guarded
    return call


def _contains(node: Node, part: Node) -> bool:
    children = node.arguments if isinstance(node, Call) else ()
    return node == part or any(_contains(child, part) for child in children)


def _starts_tiny(name: str, node: Node, in_logarithm: bool = False) -> bool:
    """Whether `name` is an ε that is only there to keep a number away from 0."""
    if name not in _EPSILONS or not isinstance(node, Call):
        return False
    guards = ("add", "max", "clip") if in_logarithm else ("clip",)
    bounds = node.arguments[1:2] if node.operation == "clip" else node.arguments
    if node.operation in guards and name in bounds:
        return True
    if node.operation == "divide" and _starts_tiny(name, node.arguments[1], in_logarithm=True):
        return name == "eps" or in_logarithm
    in_logarithm = in_logarithm or node.operation in _LOGARITHMS
    return any(_starts_tiny(name, child, in_logarithm) for child in node.arguments)
