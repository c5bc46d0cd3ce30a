"""From what a student types to an expression tree, or to a message that points at the fault."""

import math
import re
from functools import lru_cache
from typing import Any

from lark import Lark, Token, UnexpectedInput, UnexpectedToken, v_args
from lark.exceptions import VisitError
from lark.visitors import Transformer_NonRecursive

from objectives.formula.tree import OPERATIONS, Call, Node

LONGEST, DEEPEST, TALLEST, MOST_LETTERS = 200, 16, 40, 3
VARIABLES = ("y", "t", "p")
CONSTANTS = {"e": math.e, "pi": math.pi}
GREEK = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "lambda": "λ",
    "mu": "μ", "sigma": "σ", "tau": "τ", "theta": "θ", "pi": "π",
}  # fmt: skip

_FUNCTIONS = list(OPERATIONS)[list(OPERATIONS).index("abs") :]
_SYNONYMS = {"log": "ln", "√": "sqrt", "maximum": "max", "minimum": "min", "pow": "power"}
_SHORTHANDS = ["square", "log1p", "relu", "softplus"]
_CALLABLE = sorted([*_FUNCTIONS, *_SYNONYMS, *_SHORTHANDS, "power"], key=len, reverse=True)

# A product needs no sign, except before a number: "2y" is clear and "y2" is not. A function's
# name may run on into one variable, as in "lnp", but into no other letters.
_GRAMMAR = rf"""
?start: sum
?sum: product | sum "+" product -> add | sum "-" product -> subtract
?product: signed | product "*" signed -> multiply | product "/" signed -> divide
        | product raised{{group}} -> multiply
?signed: raised{{group}} | raised{{number}} | "-" signed -> negate | "+" signed
?raised{{base}}: base | base ("^" | "**") signed -> power | base RAISED -> superscript
?group: simple | "(" sum ")" | applied
?applied: FUNCTION "(" sum ("," sum)* ")" -> call | FUNCTION raised{{simple}} -> call
        | FUNCTION applied -> call
?simple: NAME -> name | "⟨" sum "⟩" -> abs
number: NUMBER
FUNCTION.2: /((np|numpy|math|torch)\.)?({"|".join(_CALLABLE)})(?=[ytp]?(?![a-z]))|√/
NAME: /((np|numpy|math)\.)?(?![ytp]{{2,3}}(?![a-z])|[a-z][ytp]{{1,2}}(?![a-z]))[a-z]+|[a-zα-ω]/
NUMBER: /([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]+)?|½/
RAISED: /⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+/
%ignore " "
"""
_PARSER = Lark(_GRAMMAR, parser="lalr", lexer="basic")
_LOOKALIKES = str.maketrans("−–—×·⋅∗÷[{]}ϵµ\t\n\u00a0⟨⟩", "---****/(())εμ   ??")


class FormulaError(ValueError):
    """Says what is wrong, and shows the text with ▶ before the place."""

    def __init__(self, text: str, position: int, complaint: str) -> None:
        excerpt = f"{text[max(0, position - 30) : position]}▶{text[position : position + 15]}"
        super().__init__(f"{complaint} at character {position + 1}: {excerpt}")


@lru_cache(maxsize=256)
def parse(text: str) -> Node:
    """The tree of a formula in y, t, p and up to three other letters."""
    if len(text) > LONGEST:
        raise FormulaError(text, LONGEST, f"goes past the limit of {LONGEST} characters")
    try:
        parsed = _PARSER.parse(_tidied(text))
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise FormulaError(text, len(text), "ends too soon") from None
        at = error.pos_in_stream or 0
        raise FormulaError(text, at, f"has an unexpected “{text[at]}”") from None
    builder = _Builder(text)
    try:
        tree: Node = builder.transform(parsed)
    except VisitError as error:
        raise error.orig_exc from None
    return tree


def _tidied(text: str) -> str:
    """Settle what a grammar cannot see, keeping every character in its place.

    A bar opens or closes according to what stands before it, and a comma between digits is a
    decimal comma unless it can part two arguments.
    """
    text = "".join(c.lower()[0] for c in text).translate(_LOOKALIKES)
    text = re.sub(r"^ *(e|l|f|loss) *(\([ytp, ]+\))? *=", lambda name: " " * len(name[0]), text)
    tidy = ""
    opened: list[str] = []
    for at, c in enumerate(text):
        if c == "|":
            closes = opened[-1:] == ["⟨"] and tidy.rstrip()[-1] not in "+-*/^⟨"
            c = "⟩" if closes else "⟨"
        if c in "(⟨":
            takes_two = c == "(" and re.search(r"(max|min|imum|pow|power) *$", tidy)
            opened.append("," if takes_two else c)
        elif c in ")⟩" and opened:
            opened.pop()
        elif c == "," and opened[-1:] != [","] and re.match(r"\d,\d", text[max(at - 1, 0) :]):
            c = "."
        if len(opened) > DEEPEST:
            raise FormulaError(text, at, f"goes past the limit of {DEEPEST} nested brackets")
        tidy += c
    return tidy


@v_args(inline=True)
class _Builder(Transformer_NonRecursive[Token, Any]):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text
        self.letters: set[str] = set()

    def __default__(self, operation: str, children: list[Node], meta: Any) -> Node:
        return self._call(str(operation), *children)

    def number(self, token: Token) -> Node:
        value = 0.5 if token == "½" else float(token)
        if math.isinf(value):
            raise self._error(token, "has too large a number")
        return value

    def superscript(self, base: Node, token: Token) -> Node:
        exponent = float(token.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")))
        return self._call("power", base, exponent)

    def name(self, token: Token) -> Node:
        name = str(token).rpartition(".")[2]
        name = {symbol: word for word, symbol in GREEK.items()}.get(name, name)
        if name in ("sum", "mean"):
            raise self._error(token, f"needs no “{name}”, since the outputs are summed for you,")
        if name not in GREEK and not re.fullmatch("[a-z]", name):
            known = ", ".join([*_FUNCTIONS, *_SHORTHANDS])
            raise self._error(
                token, f"has “{name}”, which is not a known letter or one of {known},"
            )
        if name not in (*VARIABLES, *CONSTANTS):
            self.letters.add(name)
        if len(self.letters) > MOST_LETTERS:
            raise self._error(token, f"goes past the limit of {MOST_LETTERS} slider letters")
        return name

    def call(self, token: Token, *arguments: Node) -> Node:
        name = str(token).rpartition(".")[2]
        name = _SYNONYMS.get(name, name)
        needed = len(OPERATIONS[name]) - 1 if name in OPERATIONS else 1
        if len(arguments) != needed:
            raise self._error(token, f"must give {name} {needed} argument{'s' * (needed > 1)}")
        if name == "square":
            return self._call("power", *arguments, 2.0)
        if name == "log1p":
            return self._call("ln", self._call("add", 1.0, *arguments))
        if name == "relu":
            return self._call("max", 0.0, *arguments)
        if name == "softplus":
            return self._call("ln", self._call("add", 1.0, self._call("exp", *arguments)))
        return self._call(name, *arguments)

    def _call(self, operation: str, *arguments: Node) -> Node:
        call = Call(operation, arguments)
        if _height(call) > TALLEST:
            complaint = f"goes past the limit of {TALLEST} operations within each other"
            raise FormulaError(self.text, len(self.text), complaint)
        return call

    def _error(self, token: Token, complaint: str) -> FormulaError:
        return FormulaError(self.text, token.start_pos or 0, complaint)


def _height(node: Node) -> int:
    return 1 + max(map(_height, node.arguments)) if isinstance(node, Call) else 0
