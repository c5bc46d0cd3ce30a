"""Choosing an objective and setting its parameters, all derived from the catalog."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from dash import html
from markupsafe import Markup

from layouts import controls, formula
from layouts.fields import Choice, Number
from layouts.link import Link, Texts
from layouts.text import number, typeset
from objectives import CATALOG, GROUPS, Objective
from objectives.formula.objective import Formula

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


@lru_cache(maxsize=1024)
def parameter_fields(objective: Objective, prefix: str = "") -> dict[str, Number]:
    return {
        name: Number(
            prefix + name,
            f"{p.symbol}, {p.meaning}",
            # A stored link that leaves out a formula's ε means 1, even where it would start tiny.
            1 if p.stops and name == "epsilon" else p.default,
            p.low,
            p.high,
            1 if p.stops else p.step,
            p.domain.whole,
            p.stops,
        )
        for name, p in objective.parameters.items()
    }


def take_objective(link: Link) -> Objective:
    """The objective that the link names, with the parameters that it gives."""
    return take_tuned(link, link.take(OBJECTIVE))


def take_tuned(
    link: Link, key: str, prefix: str = "", presets: Mapping[str, float] = {}
) -> Objective:
    """The objective `key`, with the parameters whose keys start with `prefix`."""
    objective = CATALOG[key]
    if isinstance(objective, Formula):
        objective = formula.take(link, prefix)
    fields = {
        name: replace(field, default=presets[field.key]) if field.key in presets else field
        for name, field in parameter_fields(objective, prefix).items()
    }
    asked = {name: link.take(field) for name, field in fields.items()}
    # Where parameters conflict, the one just moved wins, and otherwise the first.
    given = [
        name
        for name in reversed(fields)
        if asked[name] != objective.settings[name] or fields[name].key in link.given
    ]
    for name in sorted(given, key=lambda name: fields[name].key in link.fresh):
        objective = objective.dragged(name, asked[name])
    for name, value in objective.settings.items():
        if value != asked[name] and fields[name].key in link.fresh:
            link.refuse(fields[name], "conflicts with another parameter", value)
        link.keep(fields[name], value)
    return objective


def link_texts(objective: Objective) -> Texts:
    """What opens this objective in Explore."""
    texts = {OBJECTIVE.key: objective.key}
    if isinstance(objective, Formula):
        texts["formula"] = objective.formula
        if objective.reading != Formula.reading:
            texts["reading"] = objective.reading
    for name, field in parameter_fields(objective).items():
        if objective.settings[name] != field.default:
            texts[name] = field.write(objective.settings[name])
    return texts


def typed_length(objectives: Iterable[Objective]) -> int:
    """The characters in all their typed formulas. Working one out takes time in proportion."""
    return sum(len(o.formula) for o in objectives if isinstance(o, Formula))


def draw_again(link: Link, key: str) -> Texts:
    """The action that moves a seed on."""
    return {key: str((int(link.texts[key]) + 1) % 2**32)} if key in link.texts else {}


def picker() -> html.Div:
    """A button for each objective, in the catalog's groups."""
    groups = [
        controls.chips(heading, [controls.option(OBJECTIVE, o.key, title=o.name) for o in members])
        for heading, members in GROUPS.items()
    ]
    return html.Div(groups, className="picker", **controls.belongs_to(OBJECTIVE.key))


def parameter_controls(fields: tuple[Number, ...]) -> list[Any]:
    return [controls.slider(field) if field.step else controls.seed_box(field) for field in fields]


@lru_cache(maxsize=1024)
def caption(objective: Objective) -> str:
    """The short name with the parameters: "nCE, n = 4"."""
    values = (
        f"{p.symbol} = {number(objective.settings[name], 10)}"
        for name, p in objective.parameters.items()
    )
    name = objective.formula if isinstance(objective, Formula) else objective.short_name
    return ", ".join([name, *values])


def introduction(objective: Objective) -> Markup:
    return Markup(
        '<h1>{o.name}</h1><p class="source">{o.source}</p>'
        '<div class="formula">{formula}</div><p class="note">{o.note}</p>'
    ).format(o=objective, formula=typeset(objective.latex))
