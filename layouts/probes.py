"""Two points, A and B, at which the objective is read out."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from dash import html
from markupsafe import Markup

from layouts import controls
from layouts.fields import Choice, Number
from layouts.figures.frame import Point
from layouts.figures.surfaces import cost_symbol
from layouts.link import Link, Texts
from layouts.text import number, pair
from objectives import Objective
from objectives.analysis.plane import lead, target
from objectives.analysis.rounding import without_rounding_error
from objectives.base import Array
from objectives.squared import AdditiveNoise


def point_fields(key: str, name: str, default: Point, reach: float = 1) -> tuple[Number, Number]:
    """The two coordinates of a point, each within ±`reach`."""
    first, second = default
    return (
        Number(f"{key}1", f"{name}, y₁", first, -reach, reach),
        Number(f"{key}2", f"{name}, y₂", second, -reach, reach),
    )


def take_point(link: Link, fields: tuple[Number, Number]) -> Point:
    return link.take(fields[0]), link.take(fields[1])


def point_boxes(fields: tuple[Number, Number]) -> list[html.Label]:
    return [controls.box(fields[0], "y₁"), controls.box(fields[1], "y₂")]


# As in the paper's Fig. 2, A is a miss that costs less than the hit B.
PROBES = {
    "A": point_fields("a", "Probe A", (0.2, 0.35)),
    "B": point_fields("b", "Probe B", (0.9, 0.8)),
}
PLACE = Choice("place", "What a click on a plot moves", "a", {"a": "A", "b": "B"})
PLACE_OR_START = replace(PLACE, default="start", options={**PLACE.options, "start": "Start"})


def place_pin(link: Link, argument: str) -> Texts:
    """The action for "y1 y2 pin". With no pin named, the chosen one moves."""
    y1, y2, *named = argument.split()
    pin = named[0] if named else link.texts.get("place", "start")
    if pin == "start":  # An output of exactly ±1 could never move.
        y1, y2 = (str(min(max(float(y), -0.999), 0.999)) for y in (y1, y2))
    return {f"{pin}1": y1, f"{pin}2": y2}


def cards() -> list[Any]:
    return [
        html.Div(
            [
                controls.row(*point_boxes(fields)),
                html.Span(name, className="pin"),
                controls.text(f"probe-{name}", "reading"),
            ],
            className="probe",
        )
        for name, fields in PROBES.items()
    ]


def reading(objective: Objective, sample_class: int, y: Point) -> Markup:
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
    entries = (Markup("<div><dt>{}</dt><dd>{}</dd></div>").format(*row) for row in rows.items())
    return Markup('<span class="verdict {0}">{0}</span><dl>{1}</dl>').format(
        _verdict(y, sample_class), Markup().join(entries)
    )


def remark(objective: Objective, sample_class: int, a: Point, b: Point) -> str:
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
        return Markup(
            '<strong class="alarm">{} prefers the miss {} to the hit {}</strong>, by {}: '
            "a better score here is a worse answer."
        ).format(name, miss, hit, margin)
    return f"{name} prefers the hit {hit} to the miss {miss}, by {margin}, as it should."


def _verdict(y: Point, sample_class: int) -> str:
    ahead = lead(np.array(y), target(sample_class))
    if ahead > 0:
        return "hit"
    return "miss" if ahead < 0 else "tie"
