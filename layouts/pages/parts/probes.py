"""Two points, A and B, at which the objective is read out."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial

import htpy as h
from htpy import Node

from layouts.components import controls, slots
from layouts.components.arrangement import row
from layouts.engine.call import EMPTY, Call
from layouts.engine.formatting import number, pair
from layouts.engine.link import Link
from layouts.engine.plot import Pin, Point
from layouts.engine.scene import Action, Changes
from layouts.engine.settings import Choice, Number, read_number, write_number
from layouts.figures.axes import letter
from layouts.figures.surfaces import cost_symbol
from layouts.pages.parts import head
from objectives import Objective
from objectives.analysis.plane import Plane
from objectives.base import Array
from objectives.errors import InputError
from objectives.squared import AdditiveNoise

PointSettings = tuple[Number, Number]
# A start keeps this share of a coordinate's range from its ends, where it could never move.
START_MARGIN = 5e-5


@dataclass(frozen=True)
class Probability(Number):
    def parse(self, text: str) -> float:
        if 0 < (value := super().parse(text)) < 1e-9:
            raise InputError("must be 0 or at least 1e-9, since a smaller one would lose digits")
        return value


@cache
def point_settings(plane: Plane, key: str, name: str, default: Point) -> PointSettings:
    """The two coordinates of a point on the plane."""
    margin = START_MARGIN if key == "start" else 0
    low, high = (float(plane.nearest((end, -end), margin)[0].round(9)) for end in (-99, 99))
    kind = Probability if letter(plane) == "p" else Number
    return (
        kind(f"{key}1", f"{name}, {letter(plane)}₁", default[0], low, high),
        kind(f"{key}2", f"{name}, {letter(plane)}₂", default[1], low, high),
    )


def take_point(link: Link, plane: Plane, settings: PointSettings) -> Point:
    """On the triangle, one probability gives way if the two come to more than there is."""
    values = {setting: link.take(setting) for setting in settings}
    if plane.is_triangle:
        kept, other = sorted(settings, key=lambda setting: setting.key not in link.just_set)
        if values[other] > (room := round(1 - other.low - values[kept], 9)):
            if other.key in link.just_set:
                link.refuse(other, "makes the probabilities add up to more than 1", room)
            values[other] = room
            link.record(other, room)
    return values[settings[0]], values[settings[1]]


def point_boxes(settings: PointSettings) -> Node:
    return [controls.box(setting, setting.label.rpartition(" ")[2]) for setting in settings]


def settings_on(plane: Plane) -> dict[str, PointSettings]:
    """As in the paper's Fig. 2, A starts as a miss that a loss may prefer to the hit B."""
    if plane.in_logits:
        a, b = (0.4, 0.7), (2.9, 2.2)
    elif plane.is_triangle:
        a, b = (0.45, 0.5), (0.4, 0.3)
    elif plane.head == "sigmoid":
        a, b = (0.6, 0.675), (0.95, 0.9)
    else:
        a, b = (0.2, 0.35), (0.9, 0.8)
    return {
        "A": point_settings(plane, "a", "Probe A", a),
        "B": point_settings(plane, "b", "Probe B", b),
    }


def pin(plane: Plane, name: str, coordinates: Point, tooltip: Call[str] = EMPTY) -> Pin:
    x, y = plane.point(coordinates).tolist()
    return Pin(name.lower(), name, (x, y), name[0], tooltip)


PLACE = Choice("place", "What a click on a plot moves", "a", {"a": "A", "b": "B"})
PLACE_OR_START = replace(PLACE, default="start", options={**PLACE.options, "start": "Start"})


def clicked(text: str) -> tuple[float, float, str]:
    """The point in the text "x y pin" of the action "place-pin", and the pin if one is named."""
    x, y, pin = (*text.split(), "", "", "")[:3]
    if not math.isfinite(read_number(x) + read_number(y)):
        raise InputError("A point needs two numbers.")
    return read_number(x), read_number(y), pin


def place_pin(link: Link, text: str) -> Changes:
    """The action that moves a pin. If none is named, the chosen one moves."""
    *point, key = clicked(text)
    key, plane = key or link.texts.get("place", "start"), head.plane_in(link.texts)
    return _moved(plane, key, plane.coordinates(point), digits=12)


def change_plane(key: str, link: Link, text: str) -> Changes:
    """The action of `head` and of `axes`. A moved pin keeps its logits, and any zoom ends."""
    before = head.plane_in(link.texts)
    after = head.plane_in({**link.texts, key: text}, otherwise=before)
    changes: dict[str, str | None] = {key: text}
    if after == before:
        return changes
    changes |= {zoom: None for zoom in link.texts if zoom.endswith(".zoom")}
    for name in ("a", "b", "start"):
        keys = f"{name}1", f"{name}2"
        changes |= dict.fromkeys(keys)
        if link.chosen.keys() & keys and not (before.is_triangle or after.is_triangle):
            logits = before.logits([float(link.texts[each]) for each in keys])
            changes |= _moved(after, name, after.from_logits(logits), digits=4)
    return changes


def _moved(plane: Plane, key: str, coordinates: Array, digits: int) -> dict[str, str]:
    inside = plane.nearest(coordinates, 10 * START_MARGIN if key == "start" else 0)
    return {f"{key}{i}": write_number(round(c, digits)) for i, c in enumerate(inside.tolist(), 1)}


ACTIONS: dict[str, Action] = {
    "place-pin": place_pin,
    **{setting.key: partial(change_plane, setting.key) for setting in (head.HEAD, head.AXES)},
}


def cards(plane: Plane) -> Node:
    return [
        h.div(".probe")[
            h.span(".badge")[name],
            row(point_boxes(settings)),
            slots.text(f"probe-{name}", "reading"),
        ]
        for name, settings in settings_on(plane).items()
    ]


def reading(objective: Objective, plane: Plane, at: Point) -> Node:
    """Whether the place is a hit, and the objective's numbers there."""
    symbol, papers = cost_symbol(objective, plane), plane.head == "tanh"

    def exact(method: Callable[[Objective, Array], Array]) -> Array:
        return plane.exactly(partial(method, objective), at)

    rows = {}
    if plane.in_logits:
        rows["outputs y" if papers else "probabilities p"] = pair(plane.outputs(at))
    elif plane.is_triangle:
        rows["p₃"] = number(plane.outputs(at)[2])
    rows[f"{'value' if papers else 'loss'} {symbol}"] = number(exact(plane.value))
    digits = 3 if plane.is_triangle else 4
    if not plane.in_logits:
        name = f"gradient ∇{symbol}" if papers else "∂L/∂p"
        rows[name] = pair(exact(plane.gradient), digits)
    signal = exact(plane.error_signal)
    rows["error signal δ" if papers else "∂L/∂z"] = pair(signal if papers else -signal, digits)
    if isinstance(objective, AdditiveNoise):
        spread = len(plane.target) * objective.sigma**2 * (1 if papers else objective.loss_scale)
        rows["mean of draws"] = number(plane.value(objective.averaged, at) + spread)
    verdict = _verdict(plane, at)
    entries = (h.div[h.dt[name], h.dd[value]] for name, value in rows.items())
    return [h.span(f".verdict.{verdict}")[verdict], h.dl[entries]]


def remark(objective: Objective, plane: Plane, a: Point, b: Point) -> Node:
    """Whether the objective ranks the two probes as a classifier would."""
    by_verdict = {_verdict(plane, at): (name, at) for name, at in (("A", a), ("B", b))}
    if by_verdict.keys() != {"hit", "miss"}:
        return "Put one probe on each side of the dashed border to compare a hit with a miss."
    (hit, at_hit), (miss, at_miss) = by_verdict["hit"], by_verdict["miss"]
    hit_cost, miss_cost = plane.cost(objective, [at_hit, at_miss]).tolist()
    if math.isnan(hit_cost - miss_cost):
        return "The formula has no finite value to compare at these probes."
    name, margin = objective.short_name, number(abs(hit_cost - miss_cost), 3)
    if math.isclose(hit_cost, miss_cost, rel_tol=1e-13):  # Nearer than this is rounding error.
        return f"{name} cannot tell the hit {hit} from the miss {miss}: it is a tie."
    if miss_cost < hit_cost:
        alarm = h.strong(".alarm")[f"{name} prefers the miss {miss} to the hit {hit}"]
        return [alarm, f", by {margin}: a better score here is a worse answer."]
    return f"{name} prefers the hit {hit} to the miss {miss}, by {margin}, as it should."


def _verdict(plane: Plane, at: Point) -> str:
    ahead = plane.lead(at)
    if ahead > 0:
        return "hit"
    return "miss" if ahead < 0 else "tie"
