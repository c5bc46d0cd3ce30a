"""What the camera films: a link, one of its sliders, and the plots which that slider moves."""

from dataclasses import dataclass
from urllib.parse import urlencode

import objectives
from layouts.pages.parts.descent import STEP
from layouts.pages.train.plots import epoch_setting
from objectives import Objective
from objectives.training import Recipe

PANELS = tuple(f"panel-{number}" for number in range(2, 9))  # The first is only a diagram.


@dataclass(frozen=True)
class Track:
    low: float
    high: float
    step: float
    default: float


@dataclass(frozen=True)
class Shot:
    query: str
    sliders: dict[str, Track]
    key: str
    plots: tuple[str, ...] = ("contour", "field")
    depth: str = "ground"  # The layer to watch in Loss Atlas.


def tracks(objective: Objective) -> dict[str, Track]:
    return {
        name: Track(p.low, p.high, p.step, p.default)
        for name, p in objective.parameters.items()
        if p.step
    }


def explore(objective: str, key: str, **settings: str) -> Shot:
    query = urlencode({"objective": objective, **settings})
    return Shot(query, tracks(objectives.get(objective, **settings)), key)


# The step's stops are uneven, so its track counts them.
GALLERY_SLIDERS = {
    "3.beta": tracks(objectives.get("cfm"))["beta"],
    "step": Track(0, len(STEP.stops) - 1, 1, 0),
}
ONE_PANEL = Shot("", GALLERY_SLIDERS, "3.beta", ("panel-3",))
ALL_PANELS = Shot("", GALLERY_SLIDERS, "step", PANELS, "action")

# The epoch's track counts its stops too, and Train opens at the last.
_LAST_STOP = len(epoch_setting(Recipe.epochs).stops) - 1
_OUTPUTS = tuple(f"outputs-{number}" for number in range(1, 5))
EPOCHS = Shot("", {"epoch": Track(0, _LAST_STOP, 1, _LAST_STOP)}, "epoch", _OUTPUTS, "action")
