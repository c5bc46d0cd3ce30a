"""Explore: one objective, as contours and as a gradient field."""

import math
from functools import partial

import htpy as h
import numpy as np
from htpy import Node

from layouts.components import controls, slots
from layouts.components.arrangement import row, workspace
from layouts.components.rendering import control
from layouts.engine.call import EMPTY, Call, call
from layouts.engine.formatting import number, pair
from layouts.engine.link import Link, value_in
from layouts.engine.plot import Pin, Plot, Point
from layouts.engine.scene import Changes, Page, Scene
from layouts.engine.settings import Choice, Switch
from layouts.figures import surfaces
from layouts.figures.axes import output_plane
from layouts.figures.surface3d import Surface3D
from layouts.pages.parts import descent, formula, probes
from layouts.pages.parts.objective import (
    SAMPLE_CLASS,
    caption,
    draw_again,
    introduction,
    parameter_controls,
    picker,
    take_objective,
)
from layouts.pages.parts.zoom import zoomable
from objectives import Objective
from objectives.analysis.plane import learning_direction, target
from objectives.analysis.ranking import misranked_hits
from objectives.analysis.rounding import without_rounding_error
from objectives.formula.objective import Formula
from objectives.squared import AdditiveNoise

LEVELS = Choice("levels", "Spacing of the levels", "even", {"even": "Even", "log": "Logarithmic"})
FIELD = Choice(
    "field",
    "Where the push is measured",
    "gradient",
    {"gradient": "At the outputs", "signal": "Through the sigmoid"},
    synonyms={"error signal": "signal"},
)
SHADE = Switch("shade", "Shade misranked hits")
IN_3D = Switch("3d", "3D")
PINNED = Switch("probes", "Pin the probes on the plots", default=True)
DESCENT = Switch("descent", "Descend from a start")


def layout(link: Link, objective: Objective, descending: bool) -> Node:
    typed = isinstance(objective, Formula) and [
        slots.text("reading"),
        formula.reading_menu(objective),
        formula.box(link),
        h.p(".hint.note")[objective.note],
    ]
    race = [
        controls.player(descent.STEP),
        controls.slider(descent.RATE),
        slots.text("outcome", "hint"),
    ]
    options = [
        controls.choice(SAMPLE_CLASS),
        controls.switch(SHADE),
        slots.text("share", "hint"),
        controls.switch(PINNED),
        controls.switch(DESCENT),
        descending and descent.options([objective]),
    ]
    side = [
        slots.text("introduction"),
        typed and h.div(".stack")[typed],
        h.div(".dock")[parameter_controls(objective), descending and race],
        h.div(".options")[options],
    ]
    views = [
        slots.figure("contour", "Contours", row(controls.switch(IN_3D), controls.choice(LEVELS))),
        slots.figure("field", "Gradient field", controls.choice(FIELD)),
    ]
    place = controls.choice(probes.PLACE_OR_START if descending else probes.PLACE)
    below = [
        row(
            h.h2["Probes"],
            control(probes.PLACE.key, h.span(".hint")["A click moves"], place),
            slots.text("remark", "remark"),
        ),
        h.div(".probes")[probes.cards()],
    ]
    return [picker(), workspace(side, h.div(".views")[views], below, "explore")]


def scene(link: Link) -> Scene:
    objective = take_objective(link)
    sample_class = int(link.take(SAMPLE_CLASS))
    log, shade = link.take(LEVELS) == "log", link.take(SHADE)
    through, in_3d = link.take(FIELD) == "signal", link.take(IN_3D)
    points = {name: probes.take_point(link, pair) for name, pair in probes.PROBES.items()}
    pinned = dict(points) if link.take(PINNED) else {}
    run, step, path = None, 0, None
    if link.take(DESCENT):
        how, step = descent.take_descent(link, sample_class)
        run, pinned["Start"] = descent.Run(objective, how), how.start
        path = call(descent.progress, run, step)
    link.take(probes.PLACE_OR_START if run else probes.PLACE)

    def pins(of_field: bool) -> tuple[Pin, ...]:
        tooltip, option = (push_at, through) if of_field else (height_at, log)
        return tuple(
            Pin(name.lower(), name, y, name[0], call(tooltip, objective, sample_class, y, option))
            for name, y in pinned.items()
        )

    name = caption(objective)
    contour = Plot(
        f"{name}: {'logarithmic contours' if log else 'contours'}",
        call(output_plane, sample_class, surfaces.cost_symbol(objective, logarithmic=log)),
        call(surfaces.contours, objective, sample_class, logarithmic=log, shade=shade),
        path,
        pins(of_field=False),
        clickable=True,
    )
    field = Plot(
        f"{name}: {'error signal' if through else 'gradient field'}",
        call(
            output_plane,
            sample_class,
            f"|{surfaces.push_symbol(objective, through_sigmoid=through)}|",
        ),
        call(surfaces.gradient_field, objective, sample_class, through_sigmoid=through),
        path,
        pins(of_field=True),
        clickable=True,
    )
    plots = {"contour": zoomable(link, "contour", contour), "field": zoomable(link, "field", field)}
    texts: dict[str, Call[Node]] = {
        "introduction": call(introduction, objective.family),
        "contour-caption": call(contour_caption, objective, sample_class, log),
        "field-caption": call(field_caption, objective.maximised, through),
        "share": call(misranking, objective, sample_class) if shade else EMPTY,
        "outcome": call(descent.outcome, run) if run else EMPTY,
        "remark": call(probes.remark, objective, sample_class, *points.values()),
        **{
            f"probe-{n}": call(probes.reading, objective, sample_class, y)
            for n, y in points.items()
        },
    }
    if isinstance(objective, Formula):
        texts["reading"] = call(formula.explanation, objective)
    if in_3d:
        raised = call(
            surface, objective, sample_class, log, tuple(pinned.items()), run, step, shade
        )
        plots["contour"], texts["contour-caption"] = (
            Plot(f"{name}: surface", raised),
            call(caption_3d),
        )
    return Scene(
        name, partial(layout, link, objective, bool(run)), plots, texts, [run] if run else []
    )


def height_at(objective: Objective, sample_class: int, y: Point, log: bool) -> str:
    """What the contours show at a pin, which may lie between the points of their grid."""
    height = partial(surfaces.measure, objective, t=target(sample_class), logarithmic=log)
    symbol = surfaces.cost_symbol(objective, logarithmic=log)
    return f"{symbol} = {number(without_rounding_error(height, y))}"


def push_at(objective: Objective, sample_class: int, y: Point, through: bool) -> str:
    """The same for the gradient field."""
    push = partial(learning_direction, objective, t=target(sample_class), through_sigmoid=through)
    symbol = surfaces.push_symbol(objective, through_sigmoid=through)
    return f"|{symbol}| = {number(np.hypot(*without_rounding_error(push, y)))}"


def surface(
    objective: Objective,
    sample_class: int,
    logarithmic: bool,
    pins: tuple[tuple[str, Point], ...],
    run: descent.Run | None,
    step: int,
    shade: bool,
) -> Surface3D:
    path = run and run.result().path
    travelled = path.outputs[: path.steps_to_failure][: step + 1] if path else None
    return Surface3D(objective, sample_class, logarithmic, pins, travelled, shade)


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


def contour_caption(objective: Objective, sample_class: int, logarithmic: bool) -> str:
    if isinstance(objective, AdditiveNoise):
        drawn = target(sample_class) + objective.noise(2)[0]
        return f"This draw centres the bowl on {pair(drawn, 3)}; the dots are other draws."
    if logarithmic:
        return "Paler is better; these levels bring out the last stretch to the best value."
    return "Paler is better, and the closer the lines, the steeper the slope."


def field_caption(maximised: bool, through_sigmoid: bool) -> str:
    if through_sigmoid:
        return "What reaches the weights: a pale miss is incorrect saturation."
    direction = "uphill" if maximised else "downhill"
    return f"Learning moves the outputs {direction}, hardest where it is dark."


def misranking(objective: Objective, sample_class: int) -> Node:
    share = misranked_hits(objective, sample_class).share
    if math.isnan(share):
        return "Hits cannot be ranked while the formula is undefined in places."
    return [h.strong[f"{share:.1%}"], " of all hits score worse than the best miss."]


def choose_class(link: Link, text: str) -> Changes:
    """The action that changes the sample's class, and mirrors the descent's start with it."""
    chosen = {SAMPLE_CLASS.key: text}
    if value_in(chosen, SAMPLE_CLASS) == link.texts[SAMPLE_CLASS.key]:
        return chosen
    return {**chosen, "start1": link.given.get("start2"), "start2": link.given.get("start1")}


ACTIONS = {"place-pin": probes.place_pin, "redraw": draw_again, "class": choose_class}
PAGE = Page("", "Explore", scene, {**ACTIONS, **formula.actions("")})
