"""Choosing the reading under which a formula makes sense as a loss."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

import numpy as np

from objectives.formula.evaluator import Evaluator
from objectives.formula.letters import TINY, slider_start, without_guards
from objectives.formula.parser import FormulaError, choices, parse
from objectives.formula.readings import READINGS, Reading, Roles, sliders
from objectives.formula.tree import Node, stabilised

# A slider's default of 1 may flatten a good loss, as ε = 1 does label smoothing.
_TRIAL_SETTINGS = (1.0, 0.5, 0.1)
_TRIAL_OUTPUTS = np.array([0.07, 0.23, 0.41, 0.6, 0.79, 0.93, 0.99])


@dataclass(frozen=True)
class Interpretation:
    """A formula under one reading: the role of each letter, and where each slider starts."""

    reading: Reading
    tree: Node
    roles: Roles
    defaults: dict[str, float]


@lru_cache(maxsize=256)
def interpret(text: str, key: str = "auto") -> Interpretation:
    """The first interpretation that rewards both classes, or failing that one, or the first."""
    tree = parse(text)
    # A guard lets the logarithm of a negative score pass for a loss, so it only breaks ties.
    judged = dict.fromkeys([stabilised(without_guards(tree)), stabilised(tree)])
    best, most = None, [-1]
    for reading, roles in choices(text, key):
        defaults = {name: slider_start(name, tree) for name in sliders(tree, roles)}
        found = Interpretation(reading, stabilised(tree), roles, defaults)
        rewarded = [rewarded_classes(_with_trial_settings(replace(found, tree=t))) for t in judged]
        if rewarded > most:
            best, most = found, rewarded
        if most[0] == 2:
            break
    assert best is not None, "`choices` raises an error rather than offer nothing."
    return best


def interpretations(text: str) -> list[Interpretation]:
    """The interpretation under each reading that can apply."""
    parse(text)
    found = []
    for key in READINGS:
        with suppress(FormulaError):
            found.append(interpret(text, key))
    return found


@np.errstate(all="ignore")
def rewarded_classes(loss: Evaluator) -> int:
    """For how many classes a right output costs less than its mirror image, at the best setting.

    The answer is 1 only if the loss is flat for the other class.
    """
    t = np.reshape([1.0, -1.0], (2, 1, 1))
    y = np.array([t * _TRIAL_OUTPUTS, -t * _TRIAL_OUTPUTS])
    values = loss.at(y, t, differentiate=False).value + np.zeros_like(y)
    right, wrong = values
    level = np.isclose(right, wrong, rtol=1e-9, atol=0)
    flat = np.ptp(values, axis=(0, -1)) < 1e-9
    # A tiny ε tilts a flat loss by a trifle, which is no reward.
    lower = ((right < wrong) | level).all(axis=-1) & ~level.all(axis=-1) & ~flat
    return int(np.max(lower.sum(axis=0) * (lower | flat).all(axis=0)))


def _with_trial_settings(found: Interpretation) -> Evaluator:
    """An evaluator with a row for each combination of trial settings."""
    trials = ((TINY,) if start == TINY else _TRIAL_SETTINGS for start in found.defaults.values())
    columns = np.array(list(product(*trials))).T[..., None]
    return Evaluator(found.tree, found.roles, dict(zip(found.defaults, columns, strict=True)))
