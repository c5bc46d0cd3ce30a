"""The functions that a formula may call, as trees of the few operations that are evaluated."""

from collections.abc import Callable

from objectives.formula.tree import OPERATIONS, Call, Node


def _of(operation: str, *arguments: Node) -> Node:
    return Call(operation, arguments)


_SHORTHANDS: dict[str, Callable[..., Node]] = {
    "square": lambda u: _of("power", u, 2.0),
    "log1p": lambda u: _of("ln", _of("add", 1.0, u)),
    "relu": lambda u: _of("max", 0.0, u),
    "softplus": lambda u: _of("ln", _of("add", 1.0, _of("exp", u))),
    "logsigmoid": lambda u: _of("ln", _of("sigmoid", u)),
    "logaddexp": lambda u, v: _of("ln", _of("add", _of("exp", u), _of("exp", v))),
    "where": lambda condition, u, v: _of("where", condition, u, v),
    # The outputs are summed anyway, and every number is a float.
    **dict.fromkeys(["sum", "mean", "float", "tensor"], lambda u: u),
}
_SYNONYMS = {
    "log": "ln", "√": "sqrt", "maximum": "max", "minimum": "min", "pow": "power", "sgn": "sign",
    "absolute": "abs", "fabs": "abs", "expit": "sigmoid", "log_sigmoid": "logsigmoid",
    "clamp": "clip", "clip_by_value": "clip", "clamp_min": "max", "clamp_max": "min",
    "mul": "multiply", "sub": "subtract", "div": "divide", "neg": "negate",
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
