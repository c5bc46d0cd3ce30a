"""The conventions by which a formula's letters get their roles, and the roles their values."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum

import numpy as np

from objectives.base import Array, sigmoid_slope
from objectives.formula import letters
from objectives.formula.letters import CONSTANTS, LABELS, can_slide
from objectives.formula.tree import Call, Dual, Node, names
from objectives.heads import sigmoid

MOST_SLIDERS = 3


class Role(Enum):
    """What a letter can stand for, in the words that are shown for it."""

    OUTPUT = "the output, from −1 to 1"
    PROBABILITY = "the predicted probability of class 1"
    COMPLEMENT = "1 minus that probability"
    LOGIT = "the score before the sigmoid (the logit)"
    TRUE_CLASS = "the probability given to the true class"
    MARGIN = "the margin: the logit times the target ±1"
    SIGN = "the target, −1 or +1"
    LABEL = "the label, 0 or 1"


Roles = Mapping[str, Role]


@dataclass(frozen=True)
class Reading:
    """Which names are the target, and which may be the prediction, the likeliest first."""

    key: str
    name: str
    targets: tuple[str, ...]
    target_role: Role
    predictions: tuple[tuple[str, Role], ...]

    def choices(self, tree: Node) -> Iterator[Roles]:
        """Each way to give roles to the names in `tree`, with one target and one prediction."""
        used = set(names(tree))
        target = next((name for name in self.targets if name in used), "")
        fixed = {target: self.target_role} if target else {}
        if self.key == "paper":
            fixed |= {name: Role.TRUE_CLASS for name in ("p", "p_t") if name in used}
            yield {"y": Role.OUTPUT, **fixed} if "y" in used else fixed
            return
        if "p_t" in used:
            fixed["p_t"] = Role.TRUE_CLASS
            yield fixed
        for name, role in self.predictions:
            # Without a target beside it, a letter such as a is far likelier to be a slider.
            plausible = fixed or role is Role.MARGIN or name in ("p", "z") or not can_slide(name)
            if name in used - {target} and plausible:
                is_logit = name in _PROBABILITY_OR_LOGIT and _is_exponentiated(name, tree, target)
                yield {name: Role.LOGIT if is_logit else role, **fixed}


def _is_exponentiated(name: str, node: Node, target: str) -> bool:
    """Whether `name` goes through exp or the sigmoid without the target, as only a logit does."""
    match node:
        case Call("exp" | "sigmoid", (u,)) | Call("power", ("e", u)):
            return name in names(u) and target not in names(u)
        case Call(_, arguments):
            return any(_is_exponentiated(name, child, target) for child in arguments)
    return False


def _as(role: Role, *names: str) -> tuple[tuple[str, Role], ...]:
    return tuple((name, role) for name in names)


_PROBABILITY_OR_LOGIT = (*letters.PREDICTIONS, *"yaho")
_PREDICTIONS = (
    *_as(Role.PROBABILITY, *letters.PROBABILITIES, *letters.PREDICTIONS, "p"),
    *_as(Role.LOGIT, *letters.LOGITS, "z"),
    *_as(Role.PROBABILITY, *"ahoq"),
    *_as(Role.LOGIT, *"fxs"),
)
_OUTPUTS = (("y", Role.PROBABILITY), *_PREDICTIONS)
_SCORES = _as(Role.LOGIT, *letters.LOGITS, *letters.PREDICTIONS, *"yfzsxha")

_PAPER = Reading("paper", "The paper's: target t = ±1", ("t",), Role.SIGN, ())
_OUTPUT = Reading("output", "Target t is 0 or 1", ("t",), Role.LABEL, _OUTPUTS)
_LABEL = Reading("label", "Label y is 0 or 1", (*LABELS, "y"), Role.LABEL, _OUTPUTS)
_SCORE = Reading("score", "Label is ±1, with a score", (*LABELS, "t", "y"), Role.SIGN, _SCORES)
READINGS = {reading.key: reading for reading in (_PAPER, _OUTPUT, _LABEL, _SCORE)}

# The same readings are tried again with rarer letters, but only after all the usual ones.
TRIED_IN_ORDER = (
    *READINGS.values(),
    replace(_OUTPUT, predictions=_as(Role.PROBABILITY, "f(x)", *"fxs")),
    replace(_LABEL, predictions=_as(Role.PROBABILITY, "f(x)", *"fxs", "mu", "theta", "pi")),
    replace(_LABEL, predictions=_as(Role.LOGIT, "eta")),
    replace(_OUTPUT, targets=("d", "r")),
    replace(_LABEL, targets=("p",), predictions=_as(Role.PROBABILITY, "p_hat", "q")),
    replace(_LABEL, targets=("z",), predictions=_as(Role.LOGIT, "x")),
    replace(_SCORE, targets=(), predictions=_as(Role.MARGIN, "margin", *"zmvu")),
)


def sliders(tree: Node, roles: Roles) -> list[str]:
    """The names that are left over once the roles are given."""
    return [n for n in dict.fromkeys(names(tree)) if n not in roles and n not in CONSTANTS]


def unusable_names(tree: Node, roles: Roles) -> list[str]:
    """The names that have no role and cannot be sliders either."""
    left = sliders(tree, roles)
    return [name for i, name in enumerate(left) if i >= MOST_SLIDERS or not can_slide(name)]


def bind(roles: Roles, y: Array, t: Array) -> dict[str, Dual]:
    """Each letter's value at the outputs y, with its derivative by y."""

    def value(role: Role) -> Dual:
        match role:
            case Role.OUTPUT:
                return y, 1.0
            case Role.PROBABILITY:
                return (1 + y) / 2, 0.5
            case Role.LOGIT:
                return 2 * np.arctanh(y), 1 / sigmoid_slope(y)
            case Role.MARGIN:
                return 2 * t * np.arctanh(y), t / sigmoid_slope(y)
            case Role.TRUE_CLASS:
                return (1 + t * y) / 2, t / 2
        return (t if role is Role.SIGN else (1 + t) / 2), None

    return {name: value(role) for name, role in roles.items()}


def bind_logits(roles: Roles, z: Array, t: Array) -> dict[str, Dual]:
    """Each letter's value at the logits z, with its derivative by z."""
    probability, complement = sigmoid(z), sigmoid(-z)
    slope = probability * complement
    values: dict[Role, Dual] = {
        Role.OUTPUT: (np.tanh(z / 2), 2 * slope),
        Role.PROBABILITY: (probability, slope),
        Role.COMPLEMENT: (complement, -slope),
        Role.LOGIT: (z, 1.0),
        Role.TRUE_CLASS: (sigmoid(t * z), t * slope),
        Role.MARGIN: (t * z, t),
        Role.SIGN: (t, None),
        Role.LABEL: ((1 + t) / 2, None),
    }
    return {name: values[role] for name, role in roles.items()}
