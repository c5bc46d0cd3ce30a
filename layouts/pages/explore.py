"""Explore: one objective, as contours and as a gradient field."""

from typing import Any

from dash import html
from markupsafe import Markup

from layouts import controls, probes, tuning
from layouts.fields import Choice, Switch
from layouts.figures.frame import output_plane
from layouts.figures.surfaces import contours, cost_symbol, gradient_field, push_symbol
from layouts.link import Link
from layouts.scene import Page, Plot, Scene, part
from layouts.text import pair
from objectives import Objective
from objectives.analysis.plane import target
from objectives.analysis.ranking import misranked_hits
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


def layout() -> list[Any]:
    about = [
        controls.text("introduction"),
        controls.region("parameters", "parameters"),
        html.Div(
            [
                controls.choice(tuning.SAMPLE_CLASS),
                controls.switch(SHADE),
                controls.text("share", "hint"),
            ],
            className="options",
        ),
    ]
    probing = [
        controls.row(
            html.H2("Probes"),
            html.Span("A click on a plot moves", className="hint"),
            controls.choice(probes.PLACE),
            controls.text("remark", "remark"),
        ),
        html.Div(probes.cards(), className="probes"),
    ]
    views = [view("contour", "Contours", LEVELS), view("field", "Gradient field", FIELD)]
    return [
        tuning.picker(),
        html.Div(
            [
                html.Div(about, className="side"),
                html.Div(views, className="views"),
                html.Section(probing, className="below"),
            ],
            className="workspace explore",
        ),
    ]


def view(name: str, heading: str, variant: Choice) -> html.Section:
    return html.Section(
        [
            html.Header([html.H2(heading), controls.choice(variant)]),
            controls.plot(name, click=True),
            controls.text(f"{name}-caption", "caption"),
        ],
        className="view",
    )


def scene(link: Link) -> Scene:
    objective = tuning.take_objective(link)
    sample_class = int(link.take(tuning.SAMPLE_CLASS))
    log = link.take(LEVELS) == "log"
    shade = link.take(SHADE)
    through = link.take(FIELD) == "signal"
    pins = {name: probes.take_point(link, fields) for name, fields in probes.PROBES.items()}
    link.take(probes.PLACE)

    cost = cost_symbol(objective, logarithmic=log)
    push = f"|{push_symbol(objective, through_sigmoid=through)}|"
    fields = tuple(tuning.parameter_fields(objective).values())
    return Scene(
        title=tuning.caption(objective),
        regions={"page": part(layout), "parameters": part(tuning.parameter_controls, fields)},
        plots={
            "contour": Plot(
                part(output_plane, sample_class, cost, tuple(pins.items())),
                part(contours, objective, sample_class, logarithmic=log, shade=shade),
            ),
            "field": Plot(
                part(output_plane, sample_class, push, tuple(pins.items())),
                part(gradient_field, objective, sample_class, through_sigmoid=through),
            ),
        },
        texts={
            "introduction": part(tuning.introduction, objective.key),
            "contour-caption": part(contour_caption, objective, sample_class, log),
            "field-caption": part(field_caption, objective.maximised, through),
            "share": part(share, objective, sample_class) if shade else part(str),
            "remark": part(probes.remark, objective, sample_class, *pins.values()),
            **{
                f"probe-{name}": part(probes.reading, objective, sample_class, point)
                for name, point in pins.items()
            },
        },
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


def share(objective: Objective, sample_class: int) -> Markup:
    return Markup("<strong>{:.1%}</strong> of all hits score worse than the best miss.").format(
        misranked_hits(objective, sample_class).share
    )


PAGE = Page("", "Explore", scene, {"place-pin": probes.place_pin, "redraw": tuning.draw_again})
