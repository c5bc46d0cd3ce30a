"""The controls and read-outs of a descent, for any page that shows one."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import htpy as h
import numpy as np
from htpy import Node

from layouts.components import controls
from layouts.components.arrangement import row
from layouts.components.rendering import control
from layouts.engine.formatting import count
from layouts.engine.jobs import Job
from layouts.engine.link import Link
from layouts.engine.plot import Pin
from layouts.engine.settings import Choice, Number, Switch, with_stops
from layouts.figures.layer import Layer
from layouts.figures.paths import DescentPath
from layouts.pages.parts import probes
from layouts.pages.parts.objective import typed_length
from objectives import CATALOG, Objective
from objectives.analysis.descent import Descent, descend_all, wrong_extreme
from objectives.analysis.plane import PAPER, Plane

USUAL = Descent()
RATE = with_stops(
    "rate",
    "η, learning rate",
    0.1,
    (0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 2, 3, 5, 7, 10),
    low=1e-4,
    high=100,
)
OPTIMISER = Choice(
    "optimiser",
    "Optimiser",
    "plain",
    {"plain": "Plain", "momentum": "Momentum", "adam": "Adam"},
    synonyms={"sgd": "plain"},
)
EQUALISED = Switch("equalised", "Equalise nCE by (n + 1)/2")
DECAY = Switch("decay", "Let additive noise decay")
# The race is decided early, so the slider, and Play with it, dwells there.
STEP: Number = with_stops(
    "step",
    "Step",
    0,
    (*range(80), *range(80, 200, 2), *range(200, 500, 6), *range(500, USUAL.steps + 1, 50)),
    whole=True,
)


@dataclass(frozen=True)
class Run(Job[DescentPath]):
    objective: Objective
    how: Descent

    @property
    def seconds(self) -> float:
        """A typed formula is worked through at each of 2,000 steps."""
        slower = 1 if self.how.head == "tanh" else 4
        return slower * (0.01 + 0.002 * typed_length([self.objective]))

    @classmethod
    def run_together(cls, jobs: Sequence[Self]) -> Iterable[DescentPath]:
        return map(DescentPath, descend_all([(job.objective, job.how) for job in jobs]))


def start_settings(plane: Plane) -> probes.PointSettings:
    """Either class starts at its own wrong extreme."""
    first, second = wrong_extreme(plane)
    usual = (first, second) if plane.sample_class == 1 else (second, first)
    return probes.point_settings(plane, "start", "Start", usual)


def take_descent(link: Link, plane: Plane = PAPER) -> tuple[Descent, int]:
    """How to descend, and the step to show."""
    how = Descent(
        start=probes.take_point(link, plane, start_settings(plane)),
        rate=link.take(RATE),
        optimiser=link.take(OPTIMISER),
        equalised=link.take(EQUALISED),
        decay=link.take(DECAY),
        sample_class=plane.sample_class,
        head=plane.head,
        axes=plane.axes,
    )
    return how, int(link.take(STEP))


def link_texts(how: Descent, step: int) -> dict[str, str]:
    """What shows this descent in Explore; nothing for the usual one."""
    link = Link({})
    settings: tuple[Any, ...] = (
        *start_settings(how.plane),
        RATE,
        OPTIMISER,
        EQUALISED,
        DECAY,
        STEP,
    )
    values = (*how.start, how.rate, how.optimiser, how.equalised, how.decay, step)
    for setting, value in zip(settings, values, strict=True):
        link.record(setting, value)
    return {"descent": "on", **link.chosen} if link.chosen else {}


def start_pin(how: Descent) -> Pin:
    return probes.pin(how.plane, "Start", how.start)


def options(objectives: Iterable[Objective], plane: Plane) -> Node:
    """All the controls but the sliders. A switch shows only if it can make a difference."""
    families = [CATALOG[objective.key] for objective in objectives]
    start = start_settings(plane)
    badge = control(start[0].key, h.span(".badge")["S"])
    return [
        row(badge, probes.point_boxes(start)),
        controls.choice(OPTIMISER),
        any(np.any(family.equaliser != 1) for family in families) and controls.switch(EQUALISED),
        any(family.averaged is not family for family in families) and controls.switch(DECAY),
    ]


def progress(run: Run, step: int, *, ahead: bool = True) -> Layer:
    """The run's path, drawn as far as `step`."""
    return run.result().at(step, ahead=ahead)


def outcome_so_far(run: Run, step: int) -> str:
    """The outcome without anything that happens after `step`."""
    path = run.result().path
    if step == run.how.steps or (path.steps_to_failure or math.inf) <= max(step, 1):
        return outcome(run)
    if (steps := path.steps_to_hit) is None or steps > step:
        return "No hit yet" if step else "Ready to start"
    return f"Hit after {count(steps, 'step')}" if steps else "Starts as a hit"


def outcome(run: Run) -> str:
    """How the run goes, in words."""
    path = run.result().path
    steps, failure = path.steps_to_hit, path.steps_to_failure
    if failure == 1:
        return "Cannot start: the formula is undefined there"
    if failure is not None:
        ending = f"at step {failure:,} the formula is undefined or overflows"
    elif path.bounces and not run.objective.noise(2).any():
        ending = "never settles: lower the rate"
    elif steps is not None and not path.hits[-1]:
        ending = "ends as a miss"
    else:
        ending = ""
    if steps is not None:
        arrival = f"Hit after {count(steps, 'step')}" if steps else "Starts as a hit"
        return f"{arrival}, but {ending}" if ending else arrival
    if ending:
        return f"Diverges: {ending}" if failure is not None else f"No hit, and {ending}"
    return f"{'Stalls' if path.stalled else 'Too slow'}: no hit in {run.how.steps:,} steps"
