"""Explore: one objective, as contours and as a gradient field."""

from dataclasses import replace
from functools import partial

import htpy as h
from htpy import Node

from layouts.components import controls, slots
from layouts.components.arrangement import row, workspace
from layouts.components.rendering import control
from layouts.engine.call import EMPTY, Call, call
from layouts.engine.link import Link, value_in
from layouts.engine.plot import Pin, Plot, Point
from layouts.engine.scene import Changes, Page, Scene
from layouts.engine.settings import Choice, Switch
from layouts.figures import surfaces
from layouts.figures.axes import output_plane
from layouts.figures.surface3d import Surface3D
from layouts.pages.explore import chooser, readouts
from layouts.pages.parts import descent, formula, head, probes, zoom
from layouts.pages.parts.objective import (
    SAMPLE_CLASS,
    caption,
    draw_again,
    introduction,
    take_objective,
)
from objectives import Objective
from objectives.analysis.plane import Plane
from objectives.formula.objective import Formula

LEVELS = Choice("levels", "Spacing of the levels", "even", {"even": "Even", "log": "Logarithmic"})
FIELD = Choice(
    "field",
    "Where the push is measured",
    "gradient",
    {"gradient": "At the outputs", "signal": "Through the sigmoid"},
    synonyms={"error signal": "signal"},
)
SOFTMAX_FIELD = replace(FIELD, options={**FIELD.options, "signal": "Through the softmax"})
SHADE = Switch("shade", "Shade misranked hits")
IN_3D = Switch("3d", "3D")
PINNED = Switch("probes", "Pin the probes on the plots", default=True)
DESCENT = Switch("descent", "Descend from a start")


def layout(
    link: Link, objective: Objective, plane: Plane, descending: bool, offers_sliders: bool
) -> Node:
    typed = isinstance(objective, Formula) and [
        formula.box(link),
        h.p(".hint.note")[objective.note],
    ]
    reading = isinstance(objective, Formula) and row(
        slots.text("reading", "grow"), formula.reading_menu(link, objective)
    )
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
        descending and descent.options([objective], plane),
    ]
    side: Node = [
        chooser.plain_objectives() if offers_sliders else chooser.menu(objective, False),
        typed and h.div(".stack")[typed],
        h.div(".dock")[chooser.sliders(objective, offers_sliders), descending and race],
        offers_sliders and chooser.menu(objective, True),
        slots.text("network", "network"),
        h.div(".options")[options],
    ]
    where = not plane.in_logits and controls.choice(field_setting(plane))
    views = [
        h.div(".row.plane-choices")[
            head.control(head.HEAD), head.control(head.AXES), h.p(".hint")[readouts.a_point(plane)]
        ],
        slots.figure("contour", "Contours", row(controls.switch(IN_3D), controls.choice(LEVELS))),
        slots.figure("field", "Gradient field", where),
    ]
    place = controls.choice(probes.PLACE_OR_START if descending else probes.PLACE)
    below = [
        row(
            h.h2["Probes"],
            control(probes.PLACE.key, h.span(".hint")["A click moves"], place),
            slots.text("remark", "remark"),
        ),
        h.div(".probes")[probes.cards(plane)],
    ]
    main = h.div(".stack.main")[
        slots.text("introduction", "introduction"), reading, h.div(".views")[views]
    ]
    return workspace(side, main, below, "explore typed" if typed else "explore")


def field_setting(plane: Plane) -> Choice:
    return SOFTMAX_FIELD if plane.head == "softmax" else FIELD


def scene(link: Link) -> Scene:
    objective = take_objective(link)
    plane = head.take_plane(link, int(link.take(SAMPLE_CLASS)))
    log, shade, in_3d = link.take(LEVELS) == "log", link.take(SHADE), link.take(IN_3D)
    on_logits = link.take(field_setting(plane)) == "signal" or plane.in_logits
    points = {n: probes.take_point(link, plane, s) for n, s in probes.settings_on(plane).items()}
    pinned = dict(points) if link.take(PINNED) else {}
    run, step, path = None, 0, None
    if descending := link.take(DESCENT):
        how, step = descent.take_descent(link, plane)
        run, pinned["Start"] = descent.Run(objective, how), how.start
        path = call(descent.progress, run, step)
    placed = link.take(probes.PLACE_OR_START if run else probes.PLACE).title()
    followed = (
        ("the start", run.how.start)
        if run and placed == "Start"
        else (f"probe {placed}", points[placed])
    )
    offers_sliders = chooser.take_sliders(link, objective)
    left, right = (zoom.take_view(link, owner, plane) for owner in ("contour", "field"))

    def pins(of_field: bool) -> tuple[Pin, ...]:
        tooltip, option = (readouts.push_at, on_logits) if of_field else (readouts.height_at, log)
        return tuple(
            probes.pin(plane, name, at, call(tooltip, objective, plane, at, option))
            for name, at in pinned.items()
        )

    name = caption(objective)
    contour = Plot(
        f"{name}: {'logarithmic contours' if log else 'contours'}",
        call(output_plane, left, surfaces.cost_symbol(objective, plane, logarithmic=log)),
        call(surfaces.contours, objective, left, logarithmic=log, shade=shade),
        path,
        pins(of_field=False),
        objective=objective,
        head=plane.head,
        clickable=True,
        zoom=zoom.key("contour"),
    )
    field = Plot(
        f"{name}: {'error signal' if on_logits and plane.head == 'tanh' else 'gradient field'}",
        call(
            output_plane, right, f"|{surfaces.push_symbol(objective, plane, on_logits=on_logits)}|"
        ),
        call(surfaces.gradient_field, objective, right, through_sigmoid=on_logits),
        path,
        pins(of_field=True),
        objective=objective,
        head=plane.head,
        clickable=True,
        zoom=zoom.key("field"),
    )
    plots = {"contour": contour, "field": field}
    texts: dict[str, Call[Node]] = {
        "contour-caption": call(readouts.contour_caption, objective, plane, log),
        "field-caption": call(readouts.field_caption, plane, plane.maximises(objective), on_logits),
        "share": call(readouts.misranking, objective, plane) if shade else EMPTY,
        "outcome": call(descent.outcome, run) if run else EMPTY,
        "remark": call(probes.remark, objective, plane, *points.values()),
        **{f"probe-{n}": call(probes.reading, objective, plane, at) for n, at in points.items()},
    }
    if isinstance(objective, Formula):
        texts["reading"] = call(formula.explanation, objective, plane.head)
    if in_3d:
        raised = call(surface, objective, plane, log, tuple(pinned.items()), run, step, shade)
        plots["contour"] = Plot(f"{name}: surface", raised, objective=objective, head=plane.head)
        texts["contour-caption"] = call(readouts.caption_3d)
    if objective.refusal(plane.head):
        # Only the regions can be shown. The introduction says why.
        regions = Plot(
            "Hit and miss", call(output_plane, plane, " "), call(surfaces.hit_and_miss, plane)
        )
        plots, texts, run = dict.fromkeys(plots, regions), dict.fromkeys(texts, EMPTY), None
        texts["contour-caption"] = call(str, f"{objective.short_name} has no {plane.head} form.")
    texts["introduction"] = call(introduction, objective.family, plane)
    texts["network"] = call(readouts.network, plane, *followed, isinstance(objective, Formula))
    page = partial(layout, link, objective, plane, descending, offers_sliders)
    return Scene(name, page, plots, texts, [run] if run else [])


def surface(
    objective: Objective,
    plane: Plane,
    logarithmic: bool,
    pins: tuple[tuple[str, Point], ...],
    run: descent.Run | None,
    step: int,
    shade: bool,
) -> Surface3D:
    points = tuple((name, probes.pin(plane, name, at).point) for name, at in pins)
    travelled = run.result().points[: step + 1] if run else None
    return Surface3D(objective, plane, logarithmic, points, travelled, shade)


def choose_class(link: Link, text: str) -> Changes:
    """The action that changes the sample's class, and mirrors the descent's start with it."""
    chosen = {SAMPLE_CLASS.key: text}
    if value_in(chosen, SAMPLE_CLASS) == link.texts[SAMPLE_CLASS.key]:
        return chosen
    return {**chosen, "start1": link.given.get("start2"), "start2": link.given.get("start1")}


ACTIONS = {**probes.ACTIONS, **chooser.ACTIONS, "redraw": draw_again, "class": choose_class}
PAGE = Page("", "Explore", scene, {**ACTIONS, **formula.actions("")})
