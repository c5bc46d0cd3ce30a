"""An expression as a tree, evaluated together with its exact derivative."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from objectives.base import Array
from objectives.margin import sigmoid


def _times(u: Array, v: Array) -> Array:
    """A product in which 0 × ∞ = 0, as cross-entropy's (1 + t) ln(1 + y) is meant."""
    product = u * v
    if np.isnan(product).any():
        return np.where(np.isnan(product) & ~np.isnan(u) & ~np.isnan(v), 0.0, product)
    return product


Function = Callable[..., Array]

# Each operation, followed by its derivative with respect to each of its arguments.
OPERATIONS: dict[str, tuple[Function, ...]] = {
    "add": (np.add, lambda u, v: 1.0, lambda u, v: 1.0),
    "subtract": (np.subtract, lambda u, v: 1.0, lambda u, v: -1.0),
    "multiply": (_times, lambda u, v: v, lambda u, v: u),
    "divide": (np.divide, lambda u, v: 1 / v, lambda u, v: -u / v**2),
    "power": (np.power, lambda u, v: _times(v, u ** (v - 1)), lambda u, v: _times(u**v, np.log(u))),
    "negate": (np.negative, lambda u: -1.0),
    "abs": (np.abs, np.sign),
    "sqrt": (np.sqrt, lambda u: 0.5 / np.sqrt(u)),
    "exp": (np.exp, np.exp),
    "ln": (np.log, lambda u: 1 / u),
    "log2": (np.log2, lambda u: 1 / (u * np.log(2))),
    "log10": (np.log10, lambda u: 1 / (u * np.log(10))),
    "sin": (np.sin, np.cos),
    "cos": (np.cos, lambda u: -np.sin(u)),
    "cosh": (np.cosh, np.sinh),
    "tanh": (np.tanh, lambda u: np.cosh(u) ** -2),
    "sigmoid": (sigmoid, lambda u: sigmoid(u) * sigmoid(-u)),
    "max": (np.maximum, lambda u, v: 1.0 * (u >= v), lambda u, v: 1.0 * (u < v)),
    "min": (np.minimum, lambda u, v: 1.0 * (u <= v), lambda u, v: 1.0 * (u > v)),
}


@dataclass(frozen=True)
class Call:
    """One of OPERATIONS, applied to subtrees."""

    operation: str
    arguments: tuple["Node", ...]


# A leaf is a number or the name of a variable.
Node = Call | float | str

# A value with its derivative by y, which is None where it does not depend on y.
Dual = tuple[Array, Array | None]


def evaluate(node: Node, variables: Mapping[str, Dual]) -> Dual:
    """Work up from the leaves, applying the chain rule at every node."""
    if isinstance(node, str):
        return variables[node]
    if not isinstance(node, Call):
        return np.float64(node), None
    function, *partials = OPERATIONS[node.operation]
    values, slopes = zip(*(evaluate(child, variables) for child in node.arguments), strict=True)
    terms = [
        _times(partial(*values), slope)
        for partial, slope in zip(partials, slopes, strict=True)
        if slope is not None
    ]
    derivative = sum(terms[1:], terms[0]) if terms else None
    return function(*values), derivative


def names(node: Node) -> Iterator[str]:
    """The variables in an expression, from left to right."""
    if isinstance(node, Call):
        for child in node.arguments:
            yield from names(child)
    elif isinstance(node, str):
        yield node
