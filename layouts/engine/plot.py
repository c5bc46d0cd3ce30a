"""A plot is three layers. Each can be drawn two ways: by Plotly at rest, and as SVG in a drag."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np

from layouts.engine.cache import cached
from layouts.engine.call import EMPTY, Call
from objectives.base import Array, Objective

Point = tuple[float, float]
Span = tuple[float, float]
# Plotly takes figures as plain dictionaries, which skips its slow validation.
Trace = dict[str, Any]
Depth = Literal["background", "frame", "foreground"]


@dataclass(frozen=True)
class Extent:
    """The part of the data that lies between a plot's axes."""

    x: Span = (-1, 1)
    y: Span = (-1, 1)
    log_x: bool = False

    def fractions(self, points: Array) -> Array:
        """Points as shares of the plot's width and height, from its top left corner."""
        points, (left, right), (bottom, top) = np.array(points, dtype=float), self.x, self.y
        if self.log_x:
            points[..., 0], left, right = np.log(points[..., 0]), math.log(left), math.log(right)
        return (points - (left, top)) / (right - left, bottom - top)

    def holds(self, points: Array) -> Any:
        return (np.abs(self.fractions(points) - 0.5) <= 0.5 + 1e-9).all(axis=-1)

    def point_at(self, across: float, down: float) -> Point:
        """The inverse of `fractions`, rounded to a little less than a pixel."""
        (left, right), (bottom, top) = self.x, self.y
        x = left * (right / left) ** across if self.log_x else left + across * (right - left)
        spans = (x * math.log10(right / left) if self.log_x else right - left), top - bottom
        x_digits, y_digits = (3 - math.floor(math.log10(span)) for span in spans)
        return round(x, x_digits), round(top - down * (top - bottom), y_digits)


class Margin(NamedTuple):
    """Pixels around the axes, and the height of what they enclose as a share of its width."""

    left: int
    right: int
    top: int
    bottom: int
    shape: float = 1


class Layer(Protocol):
    def traces(self) -> list[Trace]: ...
    def svg(self, extent: Extent) -> str: ...

    def series(self) -> Sequence[Any]:
        """The numbers behind the picture. Each has a `sentence` for a screen reader."""


class Frame(Layer, Protocol):
    """The middle layer: the axes, with whatever landmarks belong to them."""

    @property
    def margin(self) -> Margin: ...
    @property
    def extent(self) -> Extent: ...
    @property
    def axis_titles(self) -> tuple[str, str]: ...
    def layout(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Pin:
    """A point that the user can move. The action "place-pin" gets its `key`."""

    key: str
    name: str
    point: Point
    letter: str = ""
    tooltip: Call[str] = EMPTY


@dataclass(frozen=True)
class Plot:
    """A click on a `clickable` plot goes to the action "place-pin". `zoom` is a setting's key.

    A plot of one objective names it and its head, so that Export can write them as PyTorch.
    """

    title: str
    frame: Call[Frame]
    background: Call[Layer] | None = None
    foreground: Call[Layer] | None = None
    pins: tuple[Pin, ...] = ()
    clickable: bool = False
    zoom: str = ""
    objective: Objective | None = None
    head: str = "tanh"

    @property
    def layers(self) -> dict[Depth, Call[Layer]]:
        every: dict[Depth, Call[Layer] | None] = {
            "background": self.background,
            "frame": self.frame,
            "foreground": self.foreground,
        }
        return {depth: layer for depth, layer in every.items() if layer}

    @property
    def axes(self) -> Frame:
        return frame_of(self.frame)

    def traces(self, *depths: Depth) -> list[Trace]:
        layers = (layer for depth, layer in self.layers.items() if depth in depths or not depths)
        return [trace for layer in layers for trace in _traces_and_words(layer)[0]]

    def summary(self) -> str:
        """What a screen reader gets in place of the picture."""
        return " ".join(_traces_and_words(layer)[1] for layer in self.layers.values())


@cached(96)
def frame_of(frame: Call[Frame]) -> Frame:
    return frame()


@cached(128)
def _traces_and_words(layer: Call[Layer]) -> tuple[list[Trace], str]:
    drawn = layer()
    return drawn.traces(), " ".join(series.sentence() for series in drawn.series())
