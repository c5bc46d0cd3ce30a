"""A formula rewritten in the logit, so that 1 - p keeps its digits where p rounds to 1."""

from collections.abc import Mapping

from objectives.formula.readings import Role, Roles
from objectives.formula.tree import Call, Node, names, stabilised

# The letters of the rewritten formula. No typed name has a space in it.
PROBABILITY, COMPLEMENT, SIGN = "the probability", "its complement", "the target"
ADDED_ROLES = {PROBABILITY: Role.PROBABILITY, COMPLEMENT: Role.COMPLEMENT, SIGN: Role.SIGN}

_LABEL = Call("divide", (Call("add", (1.0, SIGN)), 2.0))
# What a letter is worth where the probability of class 1 is 0, and where it is 1.
_ENDS: dict[Role, tuple[Node, Node]] = {
    Role.OUTPUT: (-1.0, 1.0),
    Role.PROBABILITY: (0.0, 1.0),
    Role.TRUE_CLASS: (Call("subtract", (1.0, _LABEL)), _LABEL),
}


def for_logits(tree: Node, roles: Roles) -> Node:
    """The same function, with each part f that is linear in P written as f(0)(1 - P) + f(1)P."""
    linear = {name: _ENDS[role] for name, role in roles.items() if role in _ENDS}
    varying = {name for name, role in roles.items() if role not in (Role.SIGN, Role.LABEL)}

    def is_constant(node: Node) -> bool:
        return varying.isdisjoint(names(node))

    def is_linear(node: Node) -> bool:
        match node:
            case Call("add" | "subtract" | "negate", arguments):
                return all(is_constant(u) or is_linear(u) for u in arguments)
            case Call("multiply", (u, v)) if is_constant(u):
                return is_linear(v)
            case Call("multiply" | "divide", (u, v)) if is_constant(v):
                return is_linear(u)
        return isinstance(node, str) and node in linear

    def rewritten(node: Node) -> Node:
        if is_constant(node):
            return node
        if is_linear(node):
            at_0, at_1 = (_with(node, {n: ends[i] for n, ends in linear.items()}) for i in (0, 1))
            parts = Call("multiply", (at_0, COMPLEMENT)), Call("multiply", (at_1, PROBABILITY))
            return Call("add", parts)
        match node:
            case Call("log1p", (u,)) if is_linear(u):
                return rewritten(Call("ln", (Call("add", (1.0, u)),)))
            case Call("ln", (u,)) if is_linear(u):
                whole, above_1 = rewritten(u), rewritten(Call("subtract", (u, 1.0)))
                small = Call("<", (whole, 0.5))
                return Call("where", (small, Call("ln", (whole,)), Call("log1p", (above_1,))))
            case Call(operation, arguments):
                return Call(operation, tuple(map(rewritten, arguments)))
        return node

    return rewritten(stabilised(tree))


def _with(node: Node, values: Mapping[str, Node]) -> Node:
    if isinstance(node, Call):
        return Call(node.operation, tuple(_with(u, values) for u in node.arguments))
    return values.get(node, node) if isinstance(node, str) else node
