"""The controls and read-outs of a descent, for any page that shows one."""

from collections.abc import Iterable
from threading import Lock
from typing import Any

import numpy as np
from cachetools import LRUCache
from dash import html

from layouts import controls, probes, tuning
from layouts.fields import Choice, Number, Switch, ladder
from layouts.figures.layer import Layer
from layouts.figures.paths import Trail
from layouts.link import Link
from layouts.text import count
from objectives import CATALOG, Objective
from objectives.analysis.descent import Descent, descend_all

Run = tuple[Objective, Descent]

USUAL = Descent()
# Either class starts at its own wrong extreme.
START = {
    sample_class: probes.point_fields("start", "Start", usual, reach=0.9999)
    for sample_class, usual in [(1, USUAL.start), (2, USUAL.start[::-1])]
}
RATE = ladder(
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
STEP: Number = ladder(
    "step",
    "Step",
    0,
    (*range(80), *range(80, 200, 2), *range(200, 500, 6), *range(500, USUAL.steps + 1, 50)),
    whole=True,
)

_TRAILS: LRUCache[Run, Trail] = LRUCache(maxsize=500)
_LOCK = Lock()


def take_descent(link: Link, sample_class: int = 1) -> tuple[Descent, int]:
    """How to descend, and the step to show."""
    how = Descent(
        start=probes.take_point(link, START[sample_class]),
        rate=link.take(RATE),
        optimiser=link.take(OPTIMISER),
        equalised=link.take(EQUALISED),
        decay=link.take(DECAY),
        sample_class=sample_class,
    )
    return how, int(link.take(STEP))


def link_texts(how: Descent) -> dict[str, str]:
    """What shows this descent in Explore; nothing for the usual one."""
    link = Link({})
    fields: tuple[Any, ...] = (*START[how.sample_class], RATE, OPTIMISER, EQUALISED, DECAY)
    values = (*how.start, how.rate, how.optimiser, how.equalised, how.decay)
    for field, value in zip(fields, values, strict=True):
        link.keep(field, value)
    return {"descent": "on", **link.chosen} if link.chosen else {}


def switches_for(objectives: Iterable[Objective]) -> tuple[Switch, ...]:
    """The switches that can make a difference to these objectives."""
    families = [CATALOG[objective.key] for objective in objectives]
    switches = []
    if any(np.any(family.equaliser != 1) for family in families):
        switches.append(EQUALISED)
    if any(family.averaged is not family for family in families):
        switches.append(DECAY)
    return tuple(switches)


def settings(switches: tuple[Switch, ...]) -> list[Any]:
    """All the controls but the sliders, which on a phone stay beside the plots."""
    start = controls.row(html.Span("S", className="pin"), *probes.point_boxes(START[1]))
    return [start, controls.choice(OPTIMISER), *map(controls.switch, switches)]


def is_costly(runs: Iterable[Run]) -> bool:
    """A typed formula is worked through at each of 2,000 steps, so a long one takes a second."""
    return tuning.typed_length(objective for objective, _ in runs) > 80


def trails(runs: Iterable[Run]) -> list[Trail]:
    """The runs' paths. Those not yet known are worked out together, which is far quicker."""
    runs = list(runs)
    with _LOCK:
        found = {run: _TRAILS.get(run) for run in runs}
    missing = [run for run, trail in found.items() if trail is None]
    new = dict(zip(missing, map(Trail, descend_all(missing)), strict=True))
    with _LOCK:
        _TRAILS.update(new)
    return [found[run] or new[run] for run in runs]


def trail(objective: Objective, how: Descent) -> Trail:
    return trails([(objective, how)])[0]


def progress(objective: Objective, how: Descent, step: int) -> Layer:
    """The run's path, drawn as far as `step`."""
    return trail(objective, how).at(step)


def outcome(objective: Objective, how: Descent) -> str:
    """How the run goes, in words."""
    path = trail(objective, how).path
    steps, failure = path.steps_to_hit, path.steps_to_failure
    if failure == 1:
        return "Cannot start: the formula is undefined there"
    if failure is not None:
        ending = f"at step {failure:,} the formula is undefined or overflows"
    elif path.bounces and not objective.noise(2).any():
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
    return f"{'Stalls' if path.stalled else 'Too slow'}: no hit in {how.steps:,} steps"
