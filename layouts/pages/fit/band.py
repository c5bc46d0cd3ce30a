"""The tolerance band's limits, as settings and as controls."""

import math

import numpy as np
from dash import html

from layouts import controls
from layouts.fields import Choice, Number
from layouts.link import Link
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
    for low, high in limit_fields(source):
        lower, upper = link.take(low), link.take(high)
        if lower > upper:
            moved, other = (high, lower) if high.key in link.fresh else (low, upper)
            link.refuse(moved, "cannot pass the other limit", other)
            link.keep(moved, other)
            lower = upper = other
        limits.append((float((lower - centre) / half), float((upper - centre) / half)))
    lowers, uppers = zip(*limits, strict=True)
    return errors.Band(lowers, uppers, link.take(OUTSIDE) == "quadratic")


def limit_fields(source: Source) -> tuple[tuple[Number, Number], ...]:
    """The limits start around the made-up curve, or around a table's points."""
    centre, half = source.y_scale.centre, source.y_scale.half
    x, y = source.to_unit(source.xy).T
    middles = np.linspace(-1, 1, 2 * STRETCHES + 1)[1::2]
    digits = 2 - math.floor(math.log10(half))
    fields = []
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
        fields.append((lower, upper))
    return tuple(fields)


def limit_boxes(limits: tuple[tuple[Number, Number], ...]) -> html.Div:
    def stretch(number: int, lower: Number, upper: Number) -> html.Div:
        return html.Div(
            [controls.box(upper, f"u{number}"), controls.box(lower, f"l{number}")],
            className="stack",
        )

    stretches = [stretch(i, *pair) for i, pair in enumerate(limits, 1)]
    return controls.group("The limits, from left to right", stretches, "limits")
