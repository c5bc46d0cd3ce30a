"""Two points, A and B, at which the objective is read out."""

import math
from collections.abc import Callable
from dataclasses import replace

import htpy as h
import numpy as np
from htpy import Node

from layouts.components import controls, slots
from layouts.components.arrangement import row
from layouts.engine.formatting import number, pair
from layouts.engine.link import Link, Texts
from layouts.engine.plot import Point
from layouts.engine.settings import Choice, Number, read_number
from layouts.figures.surfaces import cost_symbol
from objectives import Objective
from objectives.analysis.plane import lead, target
from objectives.analysis.rounding import without_rounding_error
from objectives.base import Array
from objectives.errors import InputError
from objectives.squared import AdditiveNoise


def point_settings(key: str, name: str, default: Point, reach: float = 1) -> tuple[Number, Number]:
    """The two coordinates of a point, each within ±`reach`."""
    first, second = default
    return (
        Number(f"{key}1", f"{name}, y₁", first, -reach, reach),
        Number(f"{key}2", f"{name}, y₂", second, -reach, reach),
    )


def take_point(link: Link, settings: tuple[Number, Number]) -> Point:
    return link.take(settings[0]), link.take(settings[1])


def point_boxes(settings: tuple[Number, Number]) -> Node:
    return [controls.box(settings[0], "y₁"), controls.box(settings[1], "y₂")]


# As in the paper's Fig. 2, A is a miss that costs less than the hit B.
PROBES = {
    "A": point_settings("a", "Probe A", (0.2, 0.35)),
    "B": point_settings("b", "Probe B", (0.9, 0.8)),
}
PLACE = Choice("place", "What a click on a plot moves", "a", {"a": "A", "b": "B"})
PLACE_OR_START = replace(PLACE, default="start", options={**PLACE.options, "start": "Start"})


def clicked(text: str) -> tuple[float, float, str]:
    """The point in the text "x y pin" of the action "place-pin", and the pin if one is named."""
    x, y, pin = (*text.split(), "", "", "")[:3]
    if not math.isfinite(read_number(x) + read_number(y)):
        raise InputError("A point needs two numbers.")
    return read_number(x), read_number(y), pin


def place_pin(link: Link, text: str) -> Texts:
    """The action that moves a pin. If none is named, the chosen one moves."""
    *point, pin = clicked(text)
    pin = pin or link.texts.get("place", "start")
    reach = 0.999 if pin == "start" else 1  # An output of exactly ±1 could never move.
    return {f"{pin}{i}": str(y) for i, y in enumerate(np.clip(point, -reach, reach), 1)}


def cards() -> Node:
    return [
        h.div(".probe")[
            h.span(".badge")[name],
            row(point_boxes(settings)),
            slots.text(f"probe-{name}", "reading"),
        ]
        for name, settings in PROBES.items()
    ]


def reading(objective: Objective, sample_class: int, y: Point) -> Node:
    """Whether `y` is a hit, and the objective's numbers there."""
    t, symbol = target(sample_class), cost_symbol(objective)

    def exact(method: Callable[[Array, Array], Array]) -> Array:
        return without_rounding_error(lambda outputs: method(outputs, t), y)

    rows = {
        f"value {symbol}": number(exact(objective.value)),
        f"gradient ∇{symbol}": pair(exact(objective.gradient)),
        "error signal δ": pair(exact(objective.error_signal)),
    }
    if isinstance(objective, AdditiveNoise):
        rows["mean of all draws"] = number(objective.mean(y, t))
    verdict = _verdict(y, sample_class)
    entries = (h.div[h.dt[name], h.dd[value]] for name, value in rows.items())
    return [h.span(f".verdict.{verdict}")[verdict], h.dl[entries]]


def remark(objective: Objective, sample_class: int, a: Point, b: Point) -> Node:
    """Whether the objective ranks the two probes as a classifier would."""
    by_verdict = {_verdict(y, sample_class): (name, y) for name, y in (("A", a), ("B", b))}
    if by_verdict.keys() != {"hit", "miss"}:
        return "Put one probe on each side of the dashed border to compare a hit with a miss."
    (hit, at_hit), (miss, at_miss) = by_verdict["hit"], by_verdict["miss"]
    hit_cost, miss_cost = objective.excess([at_hit, at_miss], target(sample_class)).tolist()
    if math.isnan(hit_cost - miss_cost):
        return "The formula has no finite value to compare at these probes."
    name, margin = objective.short_name, number(abs(hit_cost - miss_cost), 3)
    if math.isclose(hit_cost, miss_cost, rel_tol=1e-13):  # Nearer than this is rounding error.
        return f"{name} cannot tell the hit {hit} from the miss {miss}: it is a tie."
    if miss_cost < hit_cost:
        alarm = h.strong(".alarm")[f"{name} prefers the miss {miss} to the hit {hit}"]
        return [alarm, f", by {margin}: a better score here is a worse answer."]
    return f"{name} prefers the hit {hit} to the miss {miss}, by {margin}, as it should."


def _verdict(y: Point, sample_class: int) -> str:
    ahead = lead(np.array(y), target(sample_class))
    if ahead > 0:
        return "hit"
    return "miss" if ahead < 0 else "tie"
