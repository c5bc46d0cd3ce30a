"""An expression tree as PyTorch code."""

import keyword
import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from objectives.formula.letters import CONSTANTS
from objectives.formula.tree import Call, Node, evaluate, names

_COMPARISON, _SUM, _PRODUCT, _NEGATIVE, _POWER, _ATOM = range(6)
_RELATIONS = ("<", "<=", ">", ">=", "==", "!=")
_OPERATORS = {
    "add": ("+", _SUM),
    "subtract": ("-", _SUM),
    "multiply": ("*", _PRODUCT),
    "divide": ("/", _PRODUCT),
}
_RENAMED = {"ln": "log", "arctan": "atan", "max": "maximum", "min": "minimum", "clip": "clamp"}
_IN_MATH = ("ln", "log2", "log10", "exp", "sqrt")


def number(value: float) -> str:
    if math.isfinite(value):
        return repr(float(value)).removesuffix(".0") if abs(value) < 1e9 else repr(float(value))
    return str(value).replace("inf", "math.inf").replace("nan", "math.nan")


def identifier(letter: str) -> str:
    return f"{letter}_" if keyword.iskeyword(letter) else letter


@dataclass(frozen=True)
class Printer:
    """A name in the tree is a tensor, unless it is a constant or one of the `settings`."""

    settings: Mapping[str, float]

    def constant(self, node: Node) -> float | None:
        """The value of a tree without tensors."""
        known = {**CONSTANTS, **self.settings}
        if not known.keys() >= set(names(node)):
            return None
        with np.errstate(all="ignore"):
            return float(evaluate(node, {n: (np.float64(v), None) for n, v in known.items()})[0])

    def code(self, node: Node, at_least: int = _COMPARISON) -> str:
        """Code for `node`, in brackets if it binds less tightly than `at_least`."""
        text, binding = self._written(node)
        return text if binding >= at_least else f"({text})"

    def operand(self, node: Node) -> str:
        """Code that a method call may follow."""
        return self.code(node, _ATOM)

    def _tensor(self, node: Node) -> str:
        text = self.code(node)
        return text if self.constant(node) is None else f"logits.new_tensor({text})"

    def _condition(self, node: Node) -> str:
        if isinstance(node, Call) and node.operation in _RELATIONS:
            return f" {node.operation} ".join(self.code(u, _SUM) for u in node.arguments)
        return f"{self.code(node, _SUM)} != 0"

    def _written(self, node: Node) -> tuple[str, int]:
        value = self.constant(node)
        if isinstance(node, str):
            is_constant = node in ("e", "pi") and node not in self.settings
            if is_constant or value is None or math.isfinite(value):
                return f"math.{node}" if is_constant else identifier(node), _ATOM
        if value is None:
            assert isinstance(node, Call), "Every leaf is a name or a number."
            return self._called(node)
        # Python raises an error where PyTorch would give infinity or NaN.
        if isinstance(node, Call) and math.isfinite(value):
            inputs = [self.constant(u) or 0.0 for u in node.arguments]
            if all(map(math.isfinite, inputs)) and node.operation in _IN_MATH:
                function = _RENAMED.get(node.operation, node.operation)
                return f"math.{function}({self.code(node.arguments[0])})", _ATOM
            if node.operation in (*_OPERATORS, "negate", "power"):
                return self._called(node)
        return number(value), _NEGATIVE if np.signbit(value) else _ATOM

    def _called(self, node: Call) -> tuple[str, int]:
        match node:
            case Call(operation, (u, v)) if operation in _OPERATORS:
                sign, binding = _OPERATORS[operation]
                return f"{self.code(u, binding)} {sign} {self.code(v, binding + 1)}", binding
            case Call("negate", (u,)):
                return f"-{self.code(u, _POWER)}", _NEGATIVE
            case Call("power", (u, v)):
                return f"{self.code(u, _ATOM)} ** {self.code(v, _NEGATIVE)}", _POWER
            case Call(relation, _) if relation in _RELATIONS:
                return f"({self._condition(node)}).to(logits.dtype)", _ATOM
            case Call("where", (condition, u, v)):
                if (holds := self.constant(condition)) is not None:
                    return self._tensor(u if holds else v), _COMPARISON
                # Of two plain numbers, torch.where would make single precision.
                first = self.code(u) if self.constant(v) is None else self._tensor(u)
                return f"torch.where({self._condition(condition)}, {first}, {self.code(v)})", _ATOM
            case Call("max" | "min" as bound, (u, v)):
                for varying, limit in ((u, v), (v, u)):
                    if self.constant(limit) is not None:
                        side = "min" if bound == "max" else "max"
                        return f"{self.operand(varying)}.clamp({side}={self.code(limit)})", _ATOM
            case Call("clip", (u, low, high)) if None not in map(self.constant, (low, high)):
                return f"{self.operand(u)}.clamp({self.code(low)}, {self.code(high)})", _ATOM
        module = "F" if node.operation == "logsigmoid" else "torch"
        function = _RENAMED.get(node.operation, node.operation)
        return f"{module}.{function}({', '.join(map(self._tensor, node.arguments))})", _ATOM
