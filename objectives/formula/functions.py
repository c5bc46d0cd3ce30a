"""The functions that a formula may call, as trees of the few operations that are evaluated."""

from collections.abc import Callable

from objectives.formula.tree import OPERATIONS, Call, Node


def _of(operation: str, *arguments: Node) -> Node:
    return Call(operation, arguments)


def _cross_entropy(p: Node, label: Node) -> Node:
    others = _of("subtract", 1.0, label), _of("subtract", 1.0, p)
    return _of("negate", _of("add", applied("xlogy", label, p), applied("xlogy", *others)))


def _huber(u: Node, v: Node) -> Node:
    """PyTorch's, which by default turns from a parabola to a line at a distance of 1."""
    distance = applied("l1_loss", u, v)
    parabola = _of("divide", applied("mse_loss", u, v), 2.0)
    return _of("where", _of("<", distance, 1.0), parabola, _of("subtract", distance, 0.5))


_SHORTHANDS: dict[str, Callable[..., Node]] = {
    "square": lambda u: _of("power", u, 2.0),
    "log1p": lambda u: _of("ln", _of("add", 1.0, u)),
    "relu": lambda u: _of("max", 0.0, u),
    "softplus": lambda u: _of("ln", _of("add", 1.0, _of("exp", u))),
    "logsigmoid": lambda u: _of("ln", _of("sigmoid", u)),
    "logaddexp": lambda u, v: _of("ln", _of("add", _of("exp", u), _of("exp", v))),
    "zeros_like": lambda u: 0.0,
    "ones_like": lambda u: 1.0,
    "xlogy": lambda u, v: _of("multiply", u, _of("ln", v)),
    "mse_loss": lambda u, v: applied("square", _of("subtract", u, v)),
    "l1_loss": lambda u, v: _of("abs", _of("subtract", u, v)),
    "huber_loss": _huber,
    "binary_cross_entropy": _cross_entropy,
    "binary_crossentropy": lambda label, p: _cross_entropy(p, label),
    "binary_cross_entropy_with_logits": lambda z, label: _cross_entropy(_of("sigmoid", z), label),
    "where": lambda condition, u, v: _of("where", condition, u, v),
    # The outputs are summed anyway, and every number is a float.
    **dict.fromkeys(["sum", "mean", "average", "float", "bool", "item", "tensor"], lambda u: u),
}
_SYNONYMS = {
    "log": "ln", "√": "sqrt", "maximum": "max", "minimum": "min", "pow": "power", "sgn": "sign",
    "absolute": "abs", "fabs": "abs", "expit": "sigmoid", "log_sigmoid": "logsigmoid",
    "clamp": "clip", "clip_by_value": "clip", "clamp_min": "max", "clamp_max": "min",
    "mul": "multiply", "sub": "subtract", "div": "divide", "neg": "negate",
    "dot": "multiply", "norm": "abs", "atan": "arctan", "squared_difference": "mse_loss",
    "zeta": "softplus", "smooth_l1_loss": "huber_loss", "mseloss": "mse_loss", "l1loss": "l1_loss",
    "bceloss": "binary_cross_entropy", "bcewithlogitsloss": "binary_cross_entropy_with_logits",
    "huberloss": "huber_loss", "smoothl1loss": "huber_loss",
}  # fmt: skip

FUNCTIONS = [name for name in (*OPERATIONS, *_SHORTHANDS, *_SYNONYMS) if name[0] not in "<>=!"]


def arity(function: str) -> int:
    """How many arguments one of FUNCTIONS takes."""
    name = _SYNONYMS.get(function, function)
    if name in _SHORTHANDS:
        return _SHORTHANDS[name].__code__.co_argcount
    return len(OPERATIONS[name]) - 1


def applied(function: str, *arguments: Node) -> Node:
    name = _SYNONYMS.get(function, function)
    return _SHORTHANDS[name](*arguments) if name in _SHORTHANDS else Call(name, arguments)
