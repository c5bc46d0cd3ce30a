"""Explore's captions, tooltips and other words."""

import math
from functools import partial

import htpy as h
from htpy import Node
from markupsafe import Markup

from layouts.engine.formatting import number, pair
from layouts.engine.plot import Point
from layouts.figures import surfaces
from layouts.figures.last_layer import last_layer
from layouts.pages.parts import head
from objectives import Objective
from objectives.analysis.plane import Plane
from objectives.analysis.ranking import misranked_on


def a_point(plane: Plane) -> str:
    """What a point of the plane is."""
    return f"A point is one answer to a class {plane.sample_class} sample; a hit is a right one."


def network(plane: Plane, name: str, at: Point, typed: bool) -> Node:
    letters = head.symbols(plane, of_objective=not typed)
    return [
        h.p(".hint")[f"The network's last layer at {name}. ", letters],
        Markup(last_layer(plane, at)),
    ]


def height_at(objective: Objective, plane: Plane, at: Point, log: bool) -> str:
    """What the contours show at a pin, which may lie between the points of their grid."""
    height = plane.exactly(partial(surfaces.measure, objective, plane, logarithmic=log), at)
    return f"{surfaces.cost_symbol(objective, plane, logarithmic=log)} = {number(height)}"


def push_at(objective: Objective, plane: Plane, at: Point, on_logits: bool) -> str:
    """The same for the gradient field."""
    push = plane.exactly(partial(plane.push, objective, on_logits=on_logits), at)
    symbol = surfaces.push_symbol(objective, plane, on_logits=on_logits)
    return f"|{symbol}| = {number(math.hypot(*push))}"


def caption_3d() -> Node:
    return [
        h.span(".with-webgl")[
            "Drag to turn it. ", h.button(".tool", data_reset_camera=True)["Reset the view"]
        ],
        h.span(".without-webgl.alarm")[
            "3D needs WebGL, which this browser lacks or has turned off. "
            "Switch 3D off to see the same surface as contours."
        ],
    ]


def contour_caption(objective: Objective, plane: Plane, logarithmic: bool) -> str:
    if (draws := surfaces.noisy_targets(objective, plane)) is not None:
        return f"This draw centres the bowl on {pair(draws[0], 3)}; the dots are other draws."
    if logarithmic:
        return "Paler is better; these levels bring out the last stretch to the best value."
    if plane.is_triangle:
        return "Each corner is certainty of class 1, 2 or 3. Paler is better."
    if plane.in_logits:
        return "Paler is better. Where the lines run out, the loss has gone flat."
    return "Paler is better, and the closer the lines, the steeper the slope."


def field_caption(plane: Plane, maximised: bool, on_logits: bool) -> str:
    if on_logits:
        return "This is what reaches the weights: a pale miss is hardly corrected."
    squash = "softmax" if plane.head == "softmax" else "sigmoid"
    way = "Uphill" if maximised else "Downhill"
    return f"{way} at the outputs. The {squash} passes on less than this."


def misranking(objective: Objective, plane: Plane) -> Node:
    share = misranked_on(plane, objective).share
    if math.isnan(share):
        return "Hits cannot be ranked while the formula is undefined in places."
    hits = "the hits from −8 to 8" if plane.in_logits else "all hits"
    return [h.strong[f"{share:.1%}"], f" of {hits} score worse than the best miss."]
