"""From what a student types to an expression tree, or to a message that points at the fault."""

import math
import re
from functools import lru_cache
from typing import Any

from lark import Lark, Token, UnexpectedToken, v_args
from lark.exceptions import VisitError
from lark.visitors import Transformer_NonRecursive

from objectives.errors import InputError
from objectives.formula.functions import applied, arity
from objectives.formula.letters import ALPHA_T, GREEK, can_slide, symbol
from objectives.formula.readings import (
    MOST_SLIDERS,
    READINGS,
    TRIED_IN_ORDER,
    Reading,
    Roles,
    unusable_names,
)
from objectives.formula.spelling import mentions_sum
from objectives.formula.tokens import tokens
from objectives.formula.tree import Call, Node, names

LONGEST, DEEPEST, TALLEST = 200, 16, 40

# A product needs no sign, except before a number: "2y" is clear and "y2" is not.
_GRAMMAR = """
?start: choice
?choice: test | test _IF test _ELSE choice -> conditional
?test: sum | sum RELATION sum -> compare
?sum: product | sum "+" product -> add | sum "-" product -> subtract
?product: signed | product "*" signed -> multiply | product "/" signed -> divide
        | product raised{group} -> multiply
?signed: run{group} | run{number} | "-" signed -> negate | "+" signed
?run{base}: raised{base} | run{base} _JOIN raised{simple} -> multiply
?raised{base}: base | base _POWER signed -> power
?group: simple | "(" choice ")" | applied | group METHOD "(" _arguments? ")" -> method
        | _FRAC "(" sum ")" "(" sum ")" -> divide
?applied: FUNCTION "(" _arguments ")" -> call | FUNCTION run{simple} -> call
        | FUNCTION run{number} -> call | FUNCTION applied -> call
        | FUNCTION _FRAC "(" sum ")" "(" sum ")" -> call_on_fraction
_arguments: argument ("," argument)*
?argument: choice | BOUND sum -> bound
?simple: NAME -> name | _OPENING_BAR sum _CLOSING_BAR -> abs
number: NUMBER
%declare NAME NUMBER FUNCTION METHOD BOUND RELATION
%declare _IF _ELSE _FRAC _JOIN _POWER _OPENING_BAR _CLOSING_BAR
"""
_PARSER = Lark(_GRAMMAR, parser="lalr", lexer="basic")
_GREEK_NAMES = {letter: name for name, letter in GREEK.items()}


class FormulaError(InputError):
    """Says what is wrong, and shows the text with ▶ before the place."""

    def __init__(self, text: str, position: int, complaint: str) -> None:
        excerpt = f"{text[max(0, position - 30) : position]}▶{text[position : position + 15]}"
        super().__init__(f"{complaint} at character {position + 1}: {excerpt}")


def parse(text: str) -> Node:
    """The tree of a formula to which at least one reading applies."""
    choices(text)
    return _parsed(text)[0]


@lru_cache(maxsize=256)
def choices(text: str, key: str = "auto") -> list[tuple[Reading, Roles]]:
    """Each way in which one reading, or any, gives every name a role or a slider."""
    tree, places = _parsed(text)
    readings = [reading for reading in TRIED_IN_ORDER if key in ("auto", reading.key)]
    ways = [(READINGS[each.key], roles) for each in readings for roles in each.choices(tree)]
    if fitting := [way for way in ways if not unusable_names(tree, way[1])]:
        return fitting
    if not ways:
        raise FormulaError(text, 0, "has no letter that is the prediction in this reading,")
    # The way that got furthest through the formula is most likely the one that was meant.
    name = max((unusable_names(tree, roles)[0] for _, roles in ways), key=[*names(tree)].index)
    complaint = (
        f"goes past the limit of {MOST_SLIDERS} slider letters"
        if can_slide(name)
        else f"has “{symbol(name)}”, which has no role in this reading,"
    )
    raise FormulaError(text, places.get(name, 0), complaint)


@lru_cache(maxsize=256)
def _parsed(text: str) -> tuple[Node, dict[str, int]]:
    """The tree, and the place where each name first stands."""
    if len(text) > LONGEST:
        raise FormulaError(text, LONGEST, f"goes past the limit of {LONGEST} characters")
    parser = _PARSER.parse_interactive("")
    letters = []
    for token, depth in tokens(text):
        if depth > DEEPEST:
            raise _error(text, token, f"goes past the limit of {DEEPEST} nested brackets")
        if token.type == "UNKNOWN" and token in ("softmax", "log_softmax", "cross_entropy"):
            advice = "(choose the softmax under Outputs, and write -ln p for cross-entropy)"
            raise _error(text, token, f"works on one output, so it cannot hold “{token}” {advice}")
        if token.type == "UNKNOWN":
            raise _error(text, token, f"has “{token}”, which is not a known letter or function,")
        if token.type == "NAME":
            letters.append(str(token))
        try:
            parser.feed_token(token)
        except UnexpectedToken:
            raise _error(text, token, f"has an unexpected “{text[token.start_pos or 0]}”") from None
    counts = {n for n in "nm" if letters.count(n) == 1 and mentions_sum(text)}
    builder = _Builder(text, counts)
    try:
        return builder.transform(parser.feed_eof()), builder.places  # type: ignore[no-untyped-call]
    except UnexpectedToken:
        raise FormulaError(text, len(text), "ends too soon") from None
    except VisitError as error:
        raise error.orig_exc from None


def _error(text: str, token: Token, complaint: str) -> FormulaError:
    return FormulaError(text, token.start_pos or 0, complaint)


@v_args(inline=True)
class _Builder(Transformer_NonRecursive[Token, Any]):
    """Builds the tree. `counts` are the letters that may be the number of terms in a mean."""

    def __init__(self, text: str, counts: set[str]) -> None:
        super().__init__()
        self.text, self.counts = text, counts
        self.places: dict[str, int] = {}

    def __default__(self, operation: str, children: list[Node], meta: Any) -> Node:
        return self._call(str(operation), *children)

    def number(self, token: Token) -> Node:
        value = 0.5 if token == "½" else float(token)
        if math.isinf(value):
            raise _error(self.text, token, "has too large a number")
        return value

    def name(self, token: Token) -> Node:
        name = _GREEK_NAMES.get(token, str(token))
        if not name.isascii():
            raise _error(self.text, token, f"has “{name}”, which is not a known letter,")
        self.places.setdefault(name, token.start_pos or 0)
        return ALPHA_T if name == "alpha_t" else name

    def divide(self, u: Node, v: Node) -> Node:
        match v:
            case str(count) if count in self.counts:
                return u
            case Call("multiply", (float(factor), str(count))) if count in self.counts:
                v = factor
        return self._call("divide", u, v)

    def compare(self, u: Node, relation: Token, v: Node) -> Node:
        return self._call(str(relation), u, v)

    def conditional(self, u: Node, condition: Node, v: Node) -> Node:
        return self._call("where", condition, u, v)

    def bound(self, keyword: Token, value: Node) -> tuple[str, Node]:
        return ("min" if "min" in keyword else "max"), value

    def method(self, first: Node, token: Token, *others: Any) -> Node:
        if token == ".where" and others:  # In PyTorch, u.where(c, v) is where(c, u, v).
            return self.call(token, others[0], first, *others[1:])
        return self.call(token, first, *others)

    def call_on_fraction(self, token: Token, u: Node, v: Node) -> Node:
        return self.call(token, self.divide(u, v))

    def call(self, token: Token, *given: Any) -> Node:
        name = token.lstrip(".")
        bounds: dict[str, Node] = dict(each for each in given if isinstance(each, tuple))
        arguments = [each for each in given if not isinstance(each, tuple)]
        is_clip = re.fullmatch("clamp|clip(_by_value)?", name)
        if len(arguments) + len(bounds) < len(given) or (bounds and not is_clip):
            raise _error(self.text, token, f"cannot give {name} these named arguments")
        arguments += [bounds[side] for side in ("min", "max") if side in bounds]
        if is_clip and len(arguments) == 2:
            name = "min" if "max" in bounds else "max"
        if len(arguments) != (needed := arity(name)):
            complaint = f"must give {name} {needed} argument{'s' * (needed > 1)}"
            raise _error(self.text, token, complaint)
        return self._call(name, *arguments)

    def _call(self, function: str, *arguments: Node) -> Node:
        call = applied(function, *arguments)
        if _height(call) > TALLEST:
            complaint = f"goes past the limit of {TALLEST} operations within each other"
            raise FormulaError(self.text, len(self.text), complaint)
        return call


def _height(node: Node) -> int:
    return 1 + max(map(_height, node.arguments)) if isinstance(node, Call) else 0
