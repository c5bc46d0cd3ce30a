"""What the peer of Compare draws: Compare's own objectives and paths."""

import numpy as np

from layouts.pages.compare import PAPER
from layouts.pages.parts.descent import STEP, USUAL, Run
from objectives import Objective
from objectives.base import Array

PANELS = tuple(f"panel-{number}" for number in range(2, 9))  # The first is only a diagram.
PANEL_SIDE = 210  # In pixels, about as on Compare at 1366x768.


def lineup(values: dict[str, float]) -> dict[str, Objective]:
    objectives = dict(zip(PANELS, filter(None, PAPER), strict=True))
    return objectives | {"panel-3": objectives["panel-3"].tuned(beta=values["3.beta"])}


def paths(objective: Objective, values: dict[str, float]) -> tuple[Array, Array]:
    """The whole path and the part travelled, each as a row of y₁ and a row of y₂."""
    step = int(STEP.stops[int(values["step"])])
    followed = Run(objective, USUAL).result()
    whole = followed.corners
    travelled = np.vstack([whole[whole[:, 2] < step, :2], followed.path.outputs[step]])
    return whole[:, :2].T.astype("f4"), travelled.T.astype("f4")
