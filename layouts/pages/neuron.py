"""One neuron, learning under squared error and under cross-entropy. The first lesson borrows it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import htpy as h
import numpy as np
from htpy import Node

from layouts.components import controls, readouts, slots
from layouts.components.arrangement import row, workspace
from layouts.engine.call import Call, call
from layouts.engine.formatting import number
from layouts.engine.jobs import Job
from layouts.engine.link import Link
from layouts.engine.plot import Plot
from layouts.engine.scene import Page, Scene
from layouts.engine.settings import Choice, Number, with_stops
from layouts.figures.axes import CHART, Axes, Axis
from layouts.figures.layer import Layer, Mark
from layouts.figures.marks import Dots, Lines
from layouts.figures.palette import line_style
from objectives.base import Array
from objectives.heads import sigmoid
from objectives.training.neuron import LOSSES, gradient, learn

STEPS = 300
NAMES = {"mse": "Squared error", "ce": "Cross-entropy"}
STYLES = {loss: line_style(loss, i) for i, loss in enumerate(LOSSES)}
LOSS = Choice("loss", "The loss", "both", {**NAMES, "both": "Both"})
WEIGHT = Number("w", "w, starting weight", 2, -4, 4, 0.1)
BIAS = Number("b", "b, starting bias", 2, -4, 4, 0.1)
RATE = with_stops("rate", "η, learning rate", 0.15, (0.01, 0.02, 0.05, 0.1, 0.15, 0.3, 0.6, 1))
STEP = with_stops("step", "Step", STEPS, (*range(40), *range(40, STEPS + 1, 2)), whole=True)
OUTPUT = Axis("output p", (-0.02, 1.02), (0, 0.25, 0.5, 0.75, 1))
CURVE_COLOUR = "#8a94a3"
MARGIN = CHART._replace(shape=0.7)


@dataclass(frozen=True)
class Neuron(Job[Array]):
    """Its result is the logit at each step."""

    loss: str
    weight: float
    bias: float
    rate: float

    @property
    def seconds(self) -> float:
        return 0.02

    @classmethod
    def run_together(cls, jobs: Sequence[Self]) -> Iterable[Array]:
        starts, rates = [job.weight + job.bias for job in jobs], [job.rate for job in jobs]
        logits = {loss: learn(loss, starts, rates, STEPS) for loss in {job.loss for job in jobs}}
        return (logits[job.loss][:, i].copy() for i, job in enumerate(jobs))


def take(link: Link) -> tuple[tuple[Neuron, ...], int]:
    """A neuron for each loss on show, and the step."""
    chosen, start = link.take(LOSS), [link.take(setting) for setting in (WEIGHT, BIAS, RATE)]
    neurons = tuple(Neuron(loss, *start) for loss in LOSSES if chosen in (loss, "both"))
    return neurons, int(link.take(STEP))


def layout() -> Node:
    sliders = [controls.slider(setting) for setting in (WEIGHT, BIAS, RATE)]
    side: Node = [
        h.h1["One neuron"],
        h.p["Its input is 1, so its logit is z = w + b. Its output p = σ(z) should be 0."],
        row(controls.choice(LOSS)),
        h.div(".dock")[controls.player(STEP), sliders],
    ]
    views = [
        slots.figure("learning", "Learning", caption="The nearer to 0, the better."),
        slots.figure("sigmoid", "The sigmoid", caption="Far from z = 0 it is almost flat."),
    ]
    return workspace(side, h.div(".views")[views], [slots.text("legend"), slots.text("table")])


def scene(link: Link) -> Scene:
    neurons, step = take(link)
    plots = {
        "learning": Plot(
            "The output, step by step", call(step_axes), foreground=call(outputs, neurons, step)
        ),
        "sigmoid": Plot(
            "Where it is on the sigmoid", call(logit_axes), foreground=call(places, neurons, step)
        ),
    }
    texts: dict[str, Call[Node]] = {
        "legend": call(legend, tuple(neuron.loss for neuron in neurons)),
        "table": call(table, neurons, step),
    }
    return Scene("One neuron", layout, plots, texts, neurons)


def step_axes() -> Axes:
    return Axes(Axis("step", (0, STEPS), range(0, STEPS + 1, 100)), OUTPUT, MARGIN, grid=True)


def logit_axes() -> Axes:
    logits = np.linspace(-8, 8, 161)
    curve = Lines(np.column_stack([logits, sigmoid(logits)]), CURVE_COLOUR, 2)
    return Axes(Axis("logit z", (-8, 8), range(-8, 9, 4)), OUTPUT, MARGIN, [curve], grid=True)


def outputs(neurons: tuple[Neuron, ...], step: int) -> Layer:
    marks: list[Mark] = []
    for neuron in neurons:
        points = np.column_stack([np.arange(STEPS + 1), sigmoid(neuron.result())])[: step + 1]
        colour, dash = STYLES[neuron.loss]
        marks += [
            Lines(points, colour, 2.5, dash, NAMES[neuron.loss]),
            Dots(points[-1], colour, 10),
        ]
    return Layer(marks)


def places(neurons: tuple[Neuron, ...], step: int) -> Layer:
    """The first dot is the larger, so that both show when they coincide."""
    marks = []
    for neuron, size in zip(neurons, (16, 10), strict=False):
        logit, colour = neuron.result()[step], STYLES[neuron.loss].colour
        point = np.array([[logit, sigmoid(logit)]])
        marks.append(Dots(point, colour, size, "white", NAMES[neuron.loss]))
    return Layer(marks)


def legend(losses: tuple[str, ...]) -> Node:
    return readouts.legend([readouts.swatch(*STYLES[loss]), NAMES[loss]] for loss in losses)


def table(neurons: tuple[Neuron, ...], step: int) -> Node:
    rows = []
    for neuron in neurons:
        logits = neuron.result()
        logit, moved = logits[step], (logits[step] - logits[0]) / 2
        cells = neuron.weight + moved, neuron.bias + moved, sigmoid(logit)
        slope = float(gradient(neuron.loss, logit))
        rows.append([NAMES[neuron.loss], *(number(cell, 3) for cell in (*cells, slope))])
    return readouts.table([f"At step {step}", "w", "b", "output p", "gradient ∂L/∂z"], rows)


PAGE = Page("neuron", "One neuron", scene)
