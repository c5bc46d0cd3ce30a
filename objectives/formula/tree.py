"""An expression as a tree, evaluated together with its exact derivative."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from objectives.base import Array
from objectives.formula.extended_range import where
from objectives.heads import sigmoid


def _times(u: Array, v: Array) -> Array:
    """A product in which 0 × ∞ = 0, as cross-entropy's (1 + t) ln(1 + y) is meant."""
    product = u * v
    if np.isnan(product).any():
        return where(np.isnan(product) & ~np.isnan(u) & ~np.isnan(v), 0.0, product)
    return product


Function = Callable[..., Array]


def _comparison(compare: Function) -> tuple[Function, ...]:
    """1 where it holds and 0 where it does not."""
    return (
        lambda u, v: np.where(np.isnan(u) | np.isnan(v), np.nan, compare(u, v)),
        lambda u, v: 0.0,
        lambda u, v: 0.0,
    )


def _choose(condition: Array, u: Array, v: Array) -> Array:
    return where(np.isnan(condition), np.nan, where(condition != 0, u, v))


# Each operation, followed by its derivative with respect to each of its arguments.
OPERATIONS: dict[str, tuple[Function, ...]] = {
    "add": (np.add, lambda u, v: 1.0, lambda u, v: 1.0),
    "subtract": (np.subtract, lambda u, v: 1.0, lambda u, v: -1.0),
    "multiply": (_times, lambda u, v: v, lambda u, v: u),
    "divide": (np.divide, lambda u, v: 1 / v, lambda u, v: -u / v**2),
    "power": (np.power, lambda u, v: _times(v, u ** (v - 1)), lambda u, v: _times(u**v, np.log(u))),
    "negate": (np.negative, lambda u: -1.0),
    "abs": (np.abs, np.sign),
    "sign": (np.sign, lambda u: 0.0),
    "sqrt": (np.sqrt, lambda u: 0.5 / np.sqrt(u)),
    "exp": (np.exp, np.exp),
    "ln": (np.log, lambda u: 1 / u),
    "log1p": (np.log1p, lambda u: 1 / (1 + u)),
    "log2": (np.log2, lambda u: 1 / (u * np.log(2))),
    "log10": (np.log10, lambda u: 1 / (u * np.log(10))),
    "sin": (np.sin, np.cos),
    "cos": (np.cos, lambda u: -np.sin(u)),
    "arctan": (np.arctan, lambda u: 1 / (1 + u**2)),
    "sinh": (np.sinh, np.cosh),
    "cosh": (np.cosh, np.sinh),
    "tanh": (np.tanh, lambda u: np.cosh(u) ** -2),
    "sigmoid": (sigmoid, lambda u: sigmoid(u) * sigmoid(-u)),
    "max": (np.maximum, lambda u, v: 1.0 * (u >= v), lambda u, v: 1.0 * (u < v)),
    "min": (np.minimum, lambda u, v: 1.0 * (u <= v), lambda u, v: 1.0 * (u > v)),
    "clip": (
        lambda u, low, high: np.minimum(np.maximum(u, low), high),
        lambda u, low, high: 1.0 * ((low <= u) & (u <= high)),
        lambda u, low, high: 1.0 * ((u < low) & (low <= high)),
        lambda u, low, high: 1.0 * (np.maximum(u, low) > high),
    ),
    "<": _comparison(np.less),
    "<=": _comparison(np.less_equal),
    ">": _comparison(np.greater),
    ">=": _comparison(np.greater_equal),
    "==": _comparison(np.equal),
    "!=": _comparison(np.not_equal),
}


@dataclass(frozen=True)
class Call:
    """One of OPERATIONS, or "where", applied to subtrees."""

    operation: str
    arguments: tuple["Node", ...]


# A leaf is a number or the name of a variable.
Node = Call | float | str

# A value with its derivative, which is None for a constant.
Dual = tuple[Array, Array | None]


def evaluate(node: Node, variables: Mapping[str, Dual]) -> Dual:
    """Work up from the leaves, applying the chain rule at every node."""
    if isinstance(node, str):
        return variables[node]
    if not isinstance(node, Call):
        return np.float64(node), None
    values, slopes = zip(*(evaluate(child, variables) for child in node.arguments), strict=True)
    if node.operation == "where":
        # The branch that is not taken may be undefined, so its slope is left out, not scaled by 0.
        branches = (0.0 if slope is None else slope for slope in slopes[1:])
        return _choose(*values), _choose(values[0], *branches)
    function, *partials = OPERATIONS[node.operation]
    terms = [
        _times(partial(*values), slope)
        for partial, slope in zip(partials, slopes, strict=True)
        if slope is not None
    ]
    derivative = sum(terms[1:], terms[0]) if terms else None
    return function(*values), derivative


def stabilised(node: Node) -> Node:
    """The same function, written so that a tiny number is not lost by adding it to 1."""
    if not isinstance(node, Call):
        return node
    call = Call(node.operation, tuple(map(stabilised, node.arguments)))
    match call:
        case Call("divide", (1.0, Call("add", (1.0, Call("exp", (u,)))))):
            return Call("sigmoid", (Call("negate", (u,)),))
        case Call("subtract", (1.0, Call("sigmoid", (u,)))):
            return Call("sigmoid", (Call("negate", (u,)),))
        case Call("ln", (Call("add", (1.0, u) | (u, 1.0)),)):
            return Call("log1p", (u,))
        case Call("ln", (Call("sigmoid", (u,)),)):
            return Call("negate", (Call("log1p", (Call("exp", (Call("negate", (u,)),)),)),))
    return call


def names(node: Node) -> Iterator[str]:
    """The variables in an expression, from left to right."""
    if isinstance(node, Call):
        for child in node.arguments:
            yield from names(child)
    elif isinstance(node, str):
        yield node
