"""The choice of what a network's outputs are, which Explore, Compare and Train share."""

from dataclasses import replace

import htpy as h
from htpy import Node

from layouts.components import controls
from layouts.components.rendering import control as hideable
from layouts.engine.link import Link, Texts, value_in
from layouts.engine.settings import Choice
from objectives.analysis.plane import PAPER, Plane

HEAD = Choice(
    "head",
    "Outputs",
    "tanh",
    {"tanh": "±1, as in the paper", "sigmoid": "0 to 1", "softmax": "softmax"},
)
AXES = Choice("axes", "Axes", "outputs", {"outputs": "outputs", "logits": "logits"})


def take_plane(link: Link, sample_class: int = 1) -> Plane:
    return Plane(link.take(HEAD), link.take(AXES), sample_class)


def plane_in(texts: Texts, otherwise: Plane = PAPER) -> Plane:
    """The plane that these settings choose, for a sample of class 1."""
    head, axes = replace(HEAD, default=otherwise.head), replace(AXES, default=otherwise.axes)
    return Plane(value_in(texts, head), value_in(texts, axes))


def link_texts(plane: Plane) -> Texts:
    chosen = {HEAD: plane.head, AXES: plane.axes}
    return {setting.key: text for setting, text in chosen.items() if text != setting.default}


def symbols(plane: Plane, *, of_objective: bool) -> str:
    """What the letters on the plots stand for, and with `of_objective` those in its equation."""
    if plane.head == "tanh":
        return "The outputs are y = tanh(z/2) for the logits z." if plane.in_logits else ""
    outputs = f"{plane.head}(z) for {'three' if plane.is_triangle else 'two'} logits z"
    if not of_objective:
        return f"The plots show the loss L, and the probabilities p = {outputs}."
    return f"p = {outputs}. The label y is 1 for the true class c, and otherwise 0."


def control(setting: Choice = HEAD) -> Node:
    """The options side by side, after the setting's name."""
    name = h.span(".name", aria_hidden="true")[setting.label]
    return hideable(setting.key, h.div(".named-choice")[name, controls.choice(setting)])
