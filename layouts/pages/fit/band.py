"""The tolerance band's limits, as settings and as controls."""

import math

import htpy as h
import numpy as np
from htpy import Node

from layouts.components import controls
from layouts.components.arrangement import stack
from layouts.engine.link import Link
from layouts.engine.plot import Pin
from layouts.engine.settings import Choice, Number
from layouts.pages.fit.points import LARGEST, Source
from objectives.training import errors, fitting

OUTSIDE = Choice(
    "outside",
    "The cost outside the limits",
    "quadratic",
    {"quadratic": "Quadratic", "linear": "Linear"},
)
STRETCHES = 6


def take_band(link: Link, source: Source) -> errors.Band:
    """The band in the network's units. A limit that is moved past the other stops at it."""
    centre, half = source.y_scale.centre, source.y_scale.half
    limits = []
    for low, high in limit_settings(source):
        lower, upper = link.take(low), link.take(high)
        if lower > upper:
            moved, other = (high, lower) if high.key in link.just_set else (low, upper)
            link.refuse(moved, "cannot pass the other limit", other)
            link.record(moved, other)
            lower = upper = other
        limits.append((float((lower - centre) / half), float((upper - centre) / half)))
    lowers, uppers = zip(*limits, strict=True)
    return errors.Band(lowers, uppers, link.take(OUTSIDE) == "quadratic")


def limit_settings(source: Source) -> tuple[tuple[Number, Number], ...]:
    """The limits start around the made-up curve, or around a table's points."""
    centre, half = source.y_scale.centre, source.y_scale.half
    x, y = source.to_unit(source.xy).T
    middles = np.linspace(-1, 1, 2 * STRETCHES + 1)[1::2]
    digits = 2 - math.floor(math.log10(half))
    settings = []
    for i, middle in enumerate(middles, 1):
        gaps = np.abs(x - middle)
        level = (
            np.median(y[gaps <= max(1 / STRETCHES, gaps.min())])
            if source.table
            else fitting.wave(middle)
        )
        lower, upper = (
            Number(
                f"{source.prefix}{side}{i}",
                f"{side.title()} limit {i}",
                round(float(centre + half * (level + shift)), digits),
                -LARGEST,
                LARGEST,
            )
            for side, shift in (("lower", -0.3), ("upper", 0.3))
        )
        settings.append((lower, upper))
    return tuple(settings)


def limit_pins(link: Link, source: Source) -> tuple[Pin, ...]:
    """A handle in the middle of each limit."""
    middles = source.x_scale.from_unit(np.linspace(-1, 1, 2 * STRETCHES + 1)[1::2]).tolist()
    return tuple(
        Pin(limit.key, limit.label, (x, float(link.texts[limit.key])))
        for x, pair in zip(middles, limit_settings(source), strict=True)
        for limit in pair
    )


def limit_boxes(source: Source) -> Node:
    stretches = (
        stack(controls.box(upper, f"u{i}"), controls.box(lower, f"l{i}"))
        for i, (lower, upper) in enumerate(limit_settings(source), 1)
    )
    return h.div(".limits", role="group", aria_label="The limits, from left to right")[stretches]
