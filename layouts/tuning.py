"""Choosing an objective and setting its parameters, all derived from the catalog."""

from typing import Any

from dash import html
from markupsafe import Markup

from layouts import controls
from layouts.fields import Choice, Number
from layouts.link import Link, Texts
from layouts.text import number, typeset
from objectives import CATALOG, GROUPS, Objective

OBJECTIVE = Choice(
    "objective",
    "Objective",
    default="mse",
    options={key: objective.short_name for key, objective in CATALOG.items()},
    synonyms={
        objective.name.removesuffix(ending): key
        for key, objective in CATALOG.items()
        for ending in ("", " method", " error", " loss")
    },
)
SAMPLE_CLASS = Choice("class", "The sample's class", "1", {"1": "Class 1", "2": "Class 2"})


def parameter_fields(objective: Objective) -> dict[str, Number]:
    return {
        name: Number(
            name, f"{p.symbol}, {p.meaning}", p.default, p.low, p.high, p.step, p.domain.whole
        )
        for name, p in objective.parameters.items()
    }


def take_objective(link: Link) -> Objective:
    """The objective that the link names, with the parameters that it gives."""
    objective = CATALOG[link.take(OBJECTIVE)]
    fields = parameter_fields(objective)
    asked = {name: link.take(field) for name, field in fields.items()}
    # Where parameters conflict, the one just moved wins, and otherwise the first.
    given = [name for name in reversed(fields) if fields[name].key in link.given]
    for name in sorted(given, key=lambda name: fields[name].key in link.fresh):
        objective = objective.dragged(name, asked[name])
    for name, value in objective.settings.items():
        if value != asked[name] and fields[name].key in link.fresh:
            link.refuse(fields[name], "conflicts with another parameter", value)
        link.keep(fields[name], value)
    return objective


def draw_again(texts: Texts, key: str) -> Texts:
    """The action that moves a seed on."""
    return {key: str((int(texts[key]) + 1) % 2**32)} if key in texts else {}


def picker() -> html.Div:
    """A button for each objective, in the catalog's groups."""
    groups = [
        controls.group(
            heading,
            [html.Span(heading, className="legend")]
            + [controls.option(OBJECTIVE, o.key, title=o.name) for o in members],
            "chips",
        )
        for heading, members in GROUPS.items()
    ]
    return html.Div(groups, className="picker")


def parameter_controls(fields: tuple[Number, ...]) -> list[Any]:
    return [
        controls.slider(field)
        if field.step
        else controls.row(controls.box(field), controls.button("Draw again", "redraw", field.key))
        for field in fields
    ]


def caption(objective: Objective) -> str:
    """The short name with the parameters: "nCE, n = 4"."""
    values = (
        f"{p.symbol} = {number(objective.settings[name], 10)}"
        for name, p in objective.parameters.items()
    )
    return ", ".join([objective.short_name, *values])


def introduction(key: str) -> Markup:
    objective = CATALOG[key]
    return Markup(
        '<h1>{o.name}</h1><p class="source">{o.source}</p>'
        '<div class="formula">{formula}</div><p class="note">{o.note}</p>'
    ).format(o=objective, formula=typeset(objective.latex))
