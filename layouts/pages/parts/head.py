"""The choice of what a network's outputs are, which Explore, Compare and Train share."""

import htpy as h
from htpy import Node

from layouts.components import controls
from layouts.components.rendering import control as hideable
from layouts.engine.settings import Choice

HEAD = Choice(
    "head",
    "Outputs",
    "tanh",
    {"tanh": "±1, as in the paper", "sigmoid": "0 to 1", "softmax": "softmax"},
)
AXES = Choice("axes", "Axes", "outputs", {"outputs": "outputs", "logits": "logits"})


def control(setting: Choice = HEAD) -> Node:
    """The options side by side, after the setting's name."""
    name = h.span(".name", aria_hidden="true")[setting.label]
    return hideable(setting.key, h.div(".named-choice")[name, controls.choice(setting)])
