"""A typed formula, rewritten so that plain floating point keeps it finite at large logits.

The new tree's leaves are the variables of `objectives.pytorch.generator`. Its logarithms of
probabilities are leaves too, which come straight from the logits.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce

import numpy as np

from objectives.base import Array
from objectives.formula.letters import CONSTANTS
from objectives.formula.readings import Role, Roles, bind_logits
from objectives.formula.tree import Call, Node, evaluate, names
from objectives.margin import sigmoid

VARIABLES = {
    Role.OUTPUT: "outputs",
    Role.PROBABILITY: "probs",
    Role.LOGIT: "log_odds",
    Role.TRUE_CLASS: "p_true",
    Role.MARGIN: "margins",
    Role.SIGN: "signs",
    Role.LABEL: "labels",
}

# The far logits tell p from p + 1e-15, and from a clipped p.
_LOGITS = np.array([-690, -3.1, -1.3, -0.2, 0.5, 1.7, 2.9, 690])
_SIGNS = np.array([[1.0], [-1.0]])
_PROBABILITIES = {
    "log_p_true": sigmoid(_SIGNS * _LOGITS),
    "log_p_wrong": sigmoid(-_SIGNS * _LOGITS),
    "log_probs": sigmoid(_LOGITS),
    "log_1_minus_probs": sigmoid(-_LOGITS),
}


def _of(operation: str, *arguments: Node) -> Node:
    return Call(operation, arguments)


def _negated(node: Node) -> Node:
    match node:
        case Call("negate", (u,)):
            return u
    return _of("negate", node)


@dataclass(frozen=True)
class Rewriter:
    roles: Roles
    settings: Mapping[str, float]

    def stable(self, node: Node) -> Node:
        match node:
            case str() if node in self.roles:
                return VARIABLES[self.roles[node]]
            case Call("negate", (u,)):
                return _negated(self.stable(u))
            case Call("multiply", (1.0, u)):  # This is what a mean's 1/n leaves behind.
                return self.stable(u)
            case Call("multiply", (u, v)):
                return self._product(u, v)
            case Call("exp", (0.0,)):  # This is what logaddexp(0, u) leaves behind.
                return 1.0
            case Call("power", ("e", u)):
                return _of("exp", self.stable(u))
            case Call("ln", (u,)) if log := self._log(u):
                return log
            case Call("log1p", (u,)) if log := self._log(_of("add", 1.0, u)):
                return log
            case Call("log2" | "log10" as operation, (u,)) if log := self._log(u):
                return _of("divide", log, _of("ln", float(operation.removeprefix("log"))))
            # A root's slope is infinite where a probability has rounded to 0.
            case Call("power" | "sqrt") if self._is_root(node) and (log := self._log(node)):
                return _of("exp", log)
            case Call("divide") if self._overflows(node) and (log := self._log(node)):
                return _of("exp", log)
            case Call(operation, arguments):
                return Call(operation, tuple(map(self.stable, arguments)))
        return node

    def _product(self, u: Node, v: Node) -> Node:
        """A label of 0 switches its term off, even where that is infinite, as in y ln y."""
        product = _of("multiply", self.stable(u), self.stable(v))
        for switch, term in ((u, v), (v, u)):
            off = self._samples(switch) == 0
            if (
                not self._predicts(switch)
                and np.isinf(self._samples(term)[:, 1:-1][off[:, 1:-1]]).any()
            ):
                return _of("where", _of("==", self.stable(switch), 0.0), 0.0, product)
        return product

    def _log(self, node: Node) -> Node | None:
        """A stable tree for ln(node), if `node` is positive and one is known."""
        if not self._predicts(node):
            return None
        if log := self._log_probability(node):
            return log
        match node:
            case Call("exp", (u,)) | Call("power", ("e", u)):
                return self.stable(u)
            case Call("sigmoid", (u,)):
                return _of("logsigmoid", self.stable(u))
            case Call("cosh", (u,)):
                both = _of("logaddexp", self.stable(u), _negated(self.stable(u)))
                return _of("subtract", both, _of("ln", 2.0))
            case Call("add", (1.0, u) | (u, 1.0)) if self._overflows(u) and (log := self._log(u)):
                return _negated(_of("logsigmoid", _negated(log)))
            case Call("add", terms):
                # A plain p + ε is finite as it stands, and easier to read.
                log_of = self._log_of_part if self._overflows(node) else self._log
                if all(logs := [log_of(term) for term in terms]):
                    return Call("logaddexp", tuple(filter(None, logs)))
            case Call("sqrt", (u,)) if log := self._log(u):
                return _of("divide", log, 2.0)
            case Call("power", (u, v)) if log := self._log(_of("abs", u) if v == 2.0 else u):
                return _of("multiply", self.stable(v), log)
            case Call("multiply" | "divide" as operation, factors):
                logs = [self._log_of_part(factor) for factor in factors]
                if all(logs):
                    joined = "add" if operation == "multiply" else "subtract"
                    return reduce(lambda u, v: _of(joined, u, v), filter(None, logs))
        return None

    def _log_of_part(self, node: Node) -> Node | None:
        if self._predicts(node):
            return self._log(node)
        return _of("ln", self.stable(node)) if (self._samples(node) >= 0).all() else None

    def _log_probability(self, node: Node) -> Node | None:
        """There are too many ways to spell a multiple of a probability, so its values tell."""
        if self.settings.keys() & set(names(node)):
            return None
        samples = self._samples(node)
        for name, probability in _PROBABILITIES.items():
            scale = float(samples.max())
            if 0 < scale < np.inf and np.allclose(samples, scale * probability, 1e-12, 1e-200):
                return name if scale == 1 else _of("add", name, _of("ln", scale))
        return None

    def _is_root(self, node: Call) -> bool:
        exponent = self._samples(node.arguments[1]) if node.operation == "power" else 0.5
        return bool(np.any((exponent != 0) & (exponent < 1)))

    def _overflows(self, node: Node) -> bool:
        """Whether an exponential lies within it."""
        match node:
            case Call("exp" | "cosh") | Call("power", ("e", _)):
                return True
            case Call(_, arguments):
                return any(map(self._overflows, arguments))
        return False

    def _predicts(self, node: Node) -> bool:
        """Whether it depends on the logits."""
        roles = {self.roles[name] for name in names(node) if name in self.roles}
        return bool(roles - {Role.SIGN, Role.LABEL})

    @np.errstate(all="ignore")
    def _samples(self, node: Node) -> Array:
        """Its values at `_LOGITS`, in a row for each target."""
        bound = bind_logits(self.roles, _LOGITS, _SIGNS)
        leaves = {**CONSTANTS, **self.settings} | {name: bound[name][0] for name in bound}
        value, _ = evaluate(
            node, {name: (np.asarray(v, float), None) for name, v in leaves.items()}
        )
        return value + np.zeros((len(_SIGNS), len(_LOGITS)))
