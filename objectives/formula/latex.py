"""An expression tree as LaTeX, so that its author sees how it was understood."""

import re

from objectives.formula.letters import GREEK
from objectives.formula.tree import Call, Node

_COMPARISON, _SUM, _NEGATIVE, _PRODUCT, _POWER, _ATOM = range(-1, 5)
_LOGARITHMS = {"log2": r"\log_2", "log10": r"\log_{10}"}
_RELATIONS = {"<": r"\lt", "<=": r"\le", ">": r"\gt", ">=": r"\ge", "==": "=", "!=": r"\ne"}
_LETTERS = {"y_hat": r"\hat{y}", "p_hat": r"\hat{p}", "p_t": "p_{t}", "inf": r"\infty "} | {
    name: rf"\{name} " for name in GREEK
}


def latex(node: Node, at_least: int = _SUM) -> str:
    """LaTeX for `node`, in brackets if it binds less tightly than `at_least`."""
    text, binding = _written(node)
    return text if binding >= at_least else rf"\left({text}\right)"


def _name(name: str) -> str:
    if name in _LETTERS:
        return _LETTERS[name]
    words = re.sub(r"[a-z]{2,}", r"\\text{\g<0>}", name)
    return re.sub(r"_(.+)", r"_{\1}", words)


def _written(node: Node) -> tuple[str, int]:
    match node:
        case str():
            return _name(node), _ATOM
        case Call(relation, (u, v)) if relation in _RELATIONS:
            return f"{latex(u)} {_RELATIONS[relation]} {latex(v)}", _COMPARISON
        case Call("add", (u, v)):
            return f"{latex(u)} + {latex(v, _PRODUCT)}", _SUM
        case Call("subtract", (u, v)):
            return f"{latex(u)} - {latex(v, _PRODUCT)}", _SUM
        case Call("negate", (u,)):
            return f"-{latex(u, _PRODUCT)}", _NEGATIVE
        case Call("multiply", (1.0, u)):  # This is what a mean's 1/n leaves behind.
            return _written(u)
        case Call("multiply", (Call("negate", (1.0,)), u)):
            return _written(Call("negate", (u,)))
        case Call("multiply", (u, v)):
            left, right = latex(u, _NEGATIVE), latex(v, _PRODUCT)
            # Side by side, 2 and 3 would read as 23, and 2 and a fraction as a mixed number.
            # Two words would run into one.
            sign = r"\cdot " if re.match(r"\{?\d|\\frac|\\text", right) else r"\,"
            return f"{left}{sign}{right}", _NEGATIVE if left.startswith("-") else _PRODUCT
        case Call("divide", (u, v)):
            return rf"\frac{{{latex(u)}}}{{{latex(v)}}}", _POWER
        case Call("power", (u, v)):
            return f"{{{latex(u, _ATOM)}}}^{{{latex(v)}}}", _POWER
        case Call("abs", (u,)):
            return rf"\left|{latex(u)}\right|", _ATOM
        case Call("sqrt", (u,)):
            return rf"\sqrt{{{latex(u)}}}", _POWER
        case Call(name, arguments):
            function = _LOGARITHMS.get(name, rf"\operatorname{{{name}}}")
            inside = ", ".join(latex(argument, _COMPARISON) for argument in arguments)
            return rf"{function}\left({inside}\right)", _POWER
    digits, _, exponent = repr(node).removesuffix(".0").partition("e")
    if exponent and digits == "1":
        return f"10^{{{int(exponent)}}}", _POWER
    return (rf"{digits} \cdot 10^{{{int(exponent)}}}", _PRODUCT) if exponent else (digits, _ATOM)
