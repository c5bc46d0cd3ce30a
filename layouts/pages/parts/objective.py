"""Choosing an objective and setting its parameters, all derived from the catalog."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

import htpy as h
from htpy import Node

from layouts.components import controls, readouts
from layouts.engine.formatting import number
from layouts.engine.link import Link, Texts
from layouts.engine.settings import Choice, Number
from layouts.pages.parts import formula
from objectives import CATALOG, Objective
from objectives.analysis.plane import Plane
from objectives.errors import InputError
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
def parameter_settings(objective: Objective, prefix: str = "") -> dict[str, Number]:
    return {
        name: Number(
            prefix + name,
            f"{p.symbol}, {p.meaning}",
            # A stored link that leaves out a formula's ε means 1, even where it would start tiny.
            1 if p.stops and name == "epsilon" else p.default,
            p.low,
            p.high,
            p.step,
            p.domain.whole,
            p.stops,
        )
        for name, p in objective.parameters.items()
    }


def take_objective(link: Link) -> Objective:
    """The objective that the link names, with the parameters that it gives."""
    if link.objectives[1:]:
        raise InputError("Explore shows one objective. Compare shows several.")
    linked = take_tuned(link, link.take(OBJECTIVE))
    return link.objectives[0] if link.objectives else linked


def take_tuned(
    link: Link, key: str, prefix: str = "", presets: Mapping[str, float] = {}
) -> Objective:
    """The objective `key`, with the parameters whose keys start with `prefix`."""
    objective = formula.take(link, prefix) if key == Formula.key else CATALOG[key]
    settings = {
        name: replace(setting, default=presets[setting.key]) if setting.key in presets else setting
        for name, setting in parameter_settings(objective, prefix).items()
    }
    asked = {name: link.take(setting) for name, setting in settings.items()}
    given = [
        name
        for name in reversed(settings)
        if asked[name] != objective.settings[name] or prefix + name in link.given
    ]
    # Where parameters conflict, the one just moved wins, and otherwise the first.
    for name in sorted(given, key=lambda name: prefix + name in link.just_set):
        objective = objective.dragged(name, asked[name])
    for name, value in objective.settings.items():
        if value != asked[name] and prefix + name in link.just_set:
            link.refuse(settings[name], "conflicts with another parameter", value)
        link.record(settings[name], value)
    return objective


def link_texts(objective: Objective) -> Texts:
    """What opens this objective in Explore."""
    texts = {OBJECTIVE.key: objective.key}
    if isinstance(objective, Formula):
        texts["formula"] = objective.formula
        if objective.reading != Formula.reading:
            texts["reading"] = objective.reading
    for name, setting in parameter_settings(objective).items():
        if objective.settings[name] != setting.default:
            texts[name] = setting.write(objective.settings[name])
    return texts


def typed_length(objectives: Iterable[Objective]) -> int:
    """The characters in all their typed formulas. Working one out takes time in proportion."""
    return sum(len(o.formula) for o in objectives if isinstance(o, Formula))


def draw_again(link: Link, key: str) -> Texts:
    """The action that moves a seed on."""
    if key not in link.texts or not key.endswith("seed"):
        return {}
    return {key: str((int(link.texts[key]) + 1) % 2**32)}


def parameter_controls(objective: Objective, prefix: str = "") -> Node:
    settings = parameter_settings(objective, prefix).values()
    return [controls.for_number(setting) for setting in settings]


@lru_cache(maxsize=1024)
def caption(objective: Objective) -> str:
    """The short name with the parameters: "nCE, n = 4"."""
    values = (
        f"{p.symbol} = {number(objective.settings[name], 10)}"
        for name, p in objective.parameters.items()
    )
    name = objective.formula if isinstance(objective, Formula) else objective.short_name
    return ", ".join([name, *values])


def introduction(objective: Objective, plane: Plane) -> Node:
    typed, refusal = isinstance(objective, Formula), objective.refusal(plane.head)
    name = objective.name
    if objective.short_name.casefold() not in name.casefold():
        name += f" ({objective.short_name})"
    title: Node = [h.h1[name], h.p(".source")[objective.source]]
    if refusal:
        return h.div[title, h.p(".alarm")[refusal, " Choose other outputs, or another objective."]]
    note = not typed and h.p(".note")[objective.note_for(plane.head)]
    return [h.div[title, note], readouts.formula(objective.latex_for(plane.head), wraps=typed)]
