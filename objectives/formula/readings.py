"""The conventions by which a formula's letters get their roles, and the roles their values."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np

from objectives.base import Array, sigmoid_slope
from objectives.formula import letters
from objectives.formula.letters import CONSTANTS, LABELS, can_slide
from objectives.formula.tree import Dual
from objectives.margin import sigmoid

MOST_SLIDERS = 3


class Role(Enum):
    """What a letter can stand for, in the words that are shown for it."""

    OUTPUT = "the output, from −1 to 1"
    PROBABILITY = "the predicted probability of class 1"
    LOGIT = "the score before the sigmoid (the logit)"
    TRUE_CLASS = "the probability given to the true class"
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

    def choices(self, names: Sequence[str]) -> Iterator[Roles]:
        """Each way to give roles to `names`. At most one of them is the prediction."""
        fixed = {name: self.target_role for name in self.targets if name in names}
        # Without a target beside them, letters such as a are far likelier to be sliders.
        candidates = [
            (name, role)
            for name, role in self.predictions
            if name in names and (fixed or name in "pz" or not can_slide(name))
        ]
        if "p_t" in names:
            fixed["p_t"] = Role.TRUE_CLASS
        if "p" in names and "y" not in self.targets and ("y" in names or self.key == "paper"):
            fixed["p"] = Role.TRUE_CLASS
        if self.key == "paper" or "p_t" in names:
            yield fixed
        for name, role in candidates:
            yield {name: role, **fixed}


def _as(role: Role, *names: str) -> tuple[tuple[str, Role], ...]:
    return tuple((name, role) for name in names)


_PROBABILITY_OR_LOGIT = (
    *_as(Role.PROBABILITY, *letters.PROBABILITIES, *letters.PREDICTIONS, "p"),
    *_as(Role.LOGIT, *letters.LOGITS, "z"),
    *_as(Role.PROBABILITY, *"ahoq", "f(x)"),
    *_as(Role.LOGIT, *"fxs"),
)
_OUTPUTS = (("y", Role.PROBABILITY), *_PROBABILITY_OR_LOGIT)
_SCORES = _as(Role.LOGIT, *letters.LOGITS, *letters.PREDICTIONS, *"fzsxha")
_LABELS = ("y", "t", *LABELS)

READINGS = {
    reading.key: reading
    for reading in (
        Reading("paper", "The paper's: target t = ±1", ("t",), Role.SIGN, _as(Role.OUTPUT, "y")),
        Reading("output", "Target t is 0 or 1", ("t", *LABELS), Role.LABEL, _OUTPUTS),
        Reading("label", "Label y is 0 or 1", _LABELS, Role.LABEL, _PROBABILITY_OR_LOGIT),
        Reading("score", "Label y is ±1, with a score", _LABELS, Role.SIGN, _SCORES),
    )
}


def sliders(names: Sequence[str], roles: Roles) -> list[str]:
    """The names that are left over once the roles are given."""
    return [name for name in names if name not in roles and name not in CONSTANTS]


def misfits(names: Sequence[str], roles: Roles) -> list[str]:
    """The names that have no role and cannot be sliders either."""
    left = sliders(names, roles)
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
            case Role.TRUE_CLASS:
                return (1 + t * y) / 2, t / 2
        return (t if role is Role.SIGN else (1 + t) / 2), None

    return {name: value(role) for name, role in roles.items()}


def bind_logits(roles: Roles, z: Array, t: Array) -> dict[str, Dual]:
    """Each letter's value at the logits z, with its derivative by z."""
    slope = sigmoid(z) * sigmoid(-z)
    values: dict[Role, Dual] = {
        Role.OUTPUT: (np.tanh(z / 2), 2 * slope),
        Role.PROBABILITY: (sigmoid(z), slope),
        Role.LOGIT: (z, 1.0),
        Role.TRUE_CLASS: (sigmoid(t * z), t * slope),
        Role.SIGN: (t, None),
        Role.LABEL: ((1 + t) / 2, None),
    }
    return {name: values[role] for name, role in roles.items()}
