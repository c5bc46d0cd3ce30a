"""Every objective that Loss Atlas knows. Pages, links and tests all read this list."""

from typing import Any

from objectives import relatives
from objectives.base import Objective
from objectives.entropy import CrossEntropy, NthOrderCrossEntropy, TargetNode
from objectives.errors import InputError
from objectives.formula.objective import Formula
from objectives.margin import FigureOfMerit
from objectives.squared import AdditiveNoise, MeanLogSquare, MeanSquaredError

GROUPS: dict[str, tuple[Objective, ...]] = {
    "In the paper": (
        MeanSquaredError(),
        AdditiveNoise(),
        FigureOfMerit(),
        MeanLogSquare(),
        CrossEntropy(),
        NthOrderCrossEntropy(),
        TargetNode(),
    ),
    "Relatives": (
        relatives.Focal(),
        relatives.PolyOne(),
        relatives.GeneralisedCrossEntropy(),
        relatives.LabelSmoothing(),
        relatives.Huber(),
        relatives.PairwiseHinge(),
    ),
    "Your own": (Formula(),),
}

CATALOG = {objective.key: objective for group in GROUPS.values() for objective in group}


def get(key: str, /, **settings: Any) -> Objective:
    """The objective called `key`, with any parameters changed: `get("nce", n=4)`."""
    objective = CATALOG.get(str(key).lower())
    if objective is None:
        raise InputError(f"there is no objective {key!r}; choose from: {', '.join(CATALOG)}")
    return objective.tuned(**settings)
