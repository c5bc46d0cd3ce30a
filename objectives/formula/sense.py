"""Finding the reading under which a formula makes sense as a loss."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import product

import numpy as np

from objectives.formula.letters import starts_tiny
from objectives.formula.loss import Loss
from objectives.formula.parser import FormulaError, choices, parse
from objectives.formula.readings import READINGS, Reading, Roles, sliders
from objectives.formula.tree import Node, names, stabilised

TINY = 1e-12

# A slider's default of 1 may flatten a good loss, as ε = 1 does label smoothing.
_TRIAL_SETTINGS = (1.0, 0.5, 2.0, 0.1)
_MARGINS = np.array([0.07, 0.23, 0.41, 0.6, 0.79, 0.93, 0.99])


class Rewards(IntEnum):
    """For which classes a loss is lower towards the target."""

    NEITHER = 0
    ONE_AND_IGNORES_THE_OTHER = 1
    BOTH = 2


@dataclass(frozen=True)
class Meaning:
    """What a text stands for under one reading."""

    reading: Reading
    tree: Node
    roles: Roles
    defaults: dict[str, float]
    rewards: Rewards


@lru_cache(maxsize=256)
def meaning(text: str, reading: str = "auto") -> Meaning:
    """The meaning that makes most sense. Of equally good ones, the first is taken."""
    best = None
    for each, roles in choices(text, reading):
        found = _judged(parse(text), each, roles)
        if best is None or found.rewards > best.rewards:
            best = found
        if best.rewards is Rewards.BOTH:
            break
    assert best is not None, "`choices` raises an error rather than offer nothing."
    return best


def meanings(text: str) -> list[Meaning]:
    """The meaning under each reading that can apply."""
    parse(text)
    found = []
    for key in READINGS:
        try:
            found.append(meaning(text, key))
        except FormulaError:
            continue
    return found


@np.errstate(all="ignore")
def rewards(loss: Loss) -> Rewards:
    """Compare each output with its mirror image, and report the best of the loss's settings."""
    t = np.reshape([1.0, -1.0], (2, 1, 1))
    y = np.array([t * _MARGINS, -t * _MARGINS])
    values = loss.at(y, t, differentiate=False).value + np.zeros_like(y)
    right, wrong = values
    level = np.isclose(right, wrong, rtol=1e-9, atol=0)
    lower = ((right < wrong) | level).all(axis=-1) & ~level.all(axis=-1)
    flat = np.ptp(values, axis=(0, -1)) < 1e-9
    if lower.all(axis=0).any():
        return Rewards.BOTH
    one_sided = (lower | flat).all(axis=0) & lower.any(axis=0)
    return Rewards.ONE_AND_IGNORES_THE_OTHER if one_sided.any() else Rewards.NEITHER


def _judged(tree: Node, reading: Reading, roles: Roles) -> Meaning:
    letters = sliders(list(dict.fromkeys(names(tree))), roles)
    defaults = {name: TINY if starts_tiny(name, tree) else 1 for name in letters}
    trials = product(*((TINY,) if defaults[name] == TINY else _TRIAL_SETTINGS for name in letters))
    columns = dict(zip(letters, np.array(list(trials)).T[..., None], strict=True))
    stable = stabilised(tree)
    return Meaning(reading, stable, roles, defaults, rewards(Loss(stable, roles, columns)))
