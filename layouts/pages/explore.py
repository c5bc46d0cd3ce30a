"""Explore: one objective, as contours and as a gradient field."""

import math
from typing import Any

from dash import html
from markupsafe import Markup

from layouts import controls, descent, formula, probes, tuning
from layouts.fields import Choice, Switch
from layouts.figures import surfaces
from layouts.figures.frame import Point, output_plane
from layouts.figures.relief import Relief
from layouts.figures.surfaces import contours, cost_symbol, gradient_field, push_symbol
from layouts.link import Changes, Link
from layouts.scene import EMPTY, Page, Part, Plot, Scene, part
from layouts.text import pair
from objectives import Objective
from objectives.analysis.descent import Descent
from objectives.analysis.plane import target
from objectives.analysis.ranking import misranked_hits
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
RELIEF = Switch("3d", "3D")
PINNED = Switch("probes", "Pin the probes on the plots", default=True)
DESCENT = Switch("descent", "Descend from a start")


def layout() -> list[Any]:
    shading = [controls.switch(SHADE), controls.text("share", "hint")]
    descending = [controls.switch(DESCENT), controls.region("descent", "stack")]
    side = [
        controls.text("introduction"),
        controls.text("reading"),
        controls.region("reading"),
        controls.region("formula"),
        controls.text("refusal"),
        html.Div(
            [controls.region("parameters", "stack"), controls.region("player", "stack")],
            className="dock",
        ),
        html.Div(
            [controls.choice(tuning.SAMPLE_CLASS), *shading, controls.switch(PINNED), *descending],
            className="options",
        ),
    ]
    views = [
        controls.view(
            "contour",
            "Contours",
            controls.row(controls.switch(RELIEF), controls.choice(LEVELS)),
            click=True,
        ),
        controls.view("field", "Gradient field", controls.choice(FIELD), click=True),
    ]
    below = [
        controls.row(
            html.H2("Probes"),
            html.Span("A click moves", className="hint"),
            controls.region("place"),
            controls.text("remark", "remark"),
        ),
        html.Div(probes.cards(), className="probes"),
    ]
    main = html.Div(views, className="views")
    return [tuning.picker(), controls.workspace(side, main, below, "explore")]


def scene(link: Link) -> Scene:
    objective = tuning.take_objective(link)
    sample_class = int(link.take(tuning.SAMPLE_CLASS))
    log = link.take(LEVELS) == "log"
    shade = link.take(SHADE)
    through = link.take(FIELD) == "signal"
    relief = link.take(RELIEF)
    points = {name: probes.take_point(link, fields) for name, fields in probes.PROBES.items()}
    pins = tuple(points.items()) if link.take(PINNED) else ()
    how, step = descent.take_descent(link, sample_class) if link.take(DESCENT) else (None, 0)
    place = probes.PLACE_OR_START if how else probes.PLACE
    link.take(place)

    name, path = tuning.caption(objective), None
    if how:
        pins += (("Start", how.start),)
        path = part(descent.progress, objective, how, step)
    contour = Plot(
        f"{name}: {'logarithmic contours' if log else 'contours'}",
        part(output_plane, sample_class, cost_symbol(objective, logarithmic=log), pins),
        part(contours, objective, sample_class, logarithmic=log, shade=shade),
        path,
        part(surfaces.height_at_pins, objective, sample_class, pins, log),
    )
    push = push_symbol(objective, through_sigmoid=through)
    field = Plot(
        f"{name}: {'error signal' if through else 'gradient field'}",
        part(output_plane, sample_class, f"|{push}|", pins),
        part(gradient_field, objective, sample_class, through_sigmoid=through),
        path,
        part(surfaces.push_at_pins, objective, sample_class, pins, through),
    )
    caption: Part[str] = part(contour_caption, objective, sample_class, log)
    if relief:
        caption = part(relief_caption)
        contour = Plot(
            f"{name}: surface", part(surface, objective, sample_class, log, pins, how, step, shade)
        )

    fields = tuple(tuning.parameter_fields(objective).values())
    typed = objective if isinstance(objective, Formula) else None
    return Scene(
        title=name,
        regions={
            "page": part(layout),
            "formula": part(controls.text_box, formula.text_field()) if typed else EMPTY,
            "reading": part(formula.inputs, typed.formula) if typed else EMPTY,
            "parameters": part(tuning.parameter_controls, fields),
            "player": part(player) if how else EMPTY,
            "descent": part(descent.settings, descent.switches_for([objective])) if how else EMPTY,
            "place": part(controls.choice, place),
        },
        plots={"contour": contour, "field": field},
        texts={
            "introduction": part(tuning.introduction, objective.family),
            "reading": part(formula.explanation, typed) if typed else EMPTY,
            "refusal": part(formula.refusal, formula.draft_complaint(link)) if typed else EMPTY,
            "contour-caption": caption,
            "field-caption": part(field_caption, objective.maximised, through),
            "share": part(misranking, objective, sample_class) if shade else EMPTY,
            "outcome": part(descent.outcome, objective, how) if how else EMPTY,
            "remark": part(probes.remark, objective, sample_class, *points.values()),
            **{
                f"probe-{name}": part(probes.reading, objective, sample_class, point)
                for name, point in points.items()
            },
        },
        runs=[(objective, how)] if how else [],
    )


def player() -> list[Any]:
    return [
        controls.player(descent.STEP),
        controls.slider(descent.RATE),
        controls.text("outcome", "hint"),
    ]


def surface(
    objective: Objective,
    sample_class: int,
    logarithmic: bool,
    pins: tuple[tuple[str, Point], ...],
    how: Descent | None,
    step: int,
    shade: bool,
) -> Relief:
    path = None
    if how:
        run = descent.trail(objective, how).path
        path = run.outputs[: run.steps_to_failure][: step + 1]
    return Relief(objective, sample_class, logarithmic, pins, path, shade)


def relief_caption() -> Markup:
    return Markup(
        '<span class="with-webgl">Drag to turn it. It catches up when the motion stops.</span>'
        '<span class="without-webgl alarm">3D needs WebGL, which this browser lacks or has '
        "turned off. Switch 3D off to see the same surface as contours.</span>"
    )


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


def misranking(objective: Objective, sample_class: int) -> str:
    share = misranked_hits(objective, sample_class).share
    if math.isnan(share):
        return "Hits cannot be ranked while the formula is undefined in places."
    return Markup("<strong>{:.1%}</strong> of all hits score worse than the best miss.").format(
        share
    )


def choose_class(link: Link, text: str) -> Changes:
    """The action that changes the sample's class, and mirrors the descent's start with it."""
    changes: dict[str, str | None] = {tuning.SAMPLE_CLASS.key: text}
    if (
        Link({tuning.SAMPLE_CLASS.key: text}).take(tuning.SAMPLE_CLASS)
        != link.texts[tuning.SAMPLE_CLASS.key]
    ):
        changes |= {"start1": link.given.get("start2"), "start2": link.given.get("start1")}
    return changes


PAGE = Page(
    "",
    "Explore",
    scene,
    {
        "place-pin": probes.place_pin,
        "redraw": tuning.draw_again,
        "class": choose_class,
        **formula.actions(""),
    },
)
