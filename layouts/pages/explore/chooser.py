"""Explore's list of objectives. The paper's four sliders are always on it, and touching one
chooses its objective.
"""

from dataclasses import replace
from functools import partial

import htpy as h
from htpy import Node

from layouts.components import controls
from layouts.components.rendering import Rendering, cached_html, component, control
from layouts.engine.link import Link, value_in
from layouts.engine.presentation import HIDE, PLOT
from layouts.engine.scene import Action, Changes
from layouts.engine.settings import Number
from layouts.pages.parts.objective import OBJECTIVE, parameter_controls, parameter_settings
from objectives import CATALOG, GROUPS, Objective
from objectives.formula.objective import Formula

PLAIN = ("mse", "ce", "mls")
# Each slider's key, with the objective that it belongs to.
SLIDERS = {"n": "nce", "m": "tn", "beta": "cfm", "sigma": "an"}
_BY_NAME = replace(OBJECTIVE, options={key: objective.name for key, objective in CATALOG.items()})


def take_sliders(link: Link, objective: Objective) -> bool:
    """Take the other objectives' sliders too, and say whether they are on offer.

    They are not where a teacher has fixed the objective, nor beside a formula, whose letters may
    have the same keys.
    """
    alone = value_in(link.given, PLOT).casefold() in ("contour", "field")
    fixed = OBJECTIVE.key in value_in(link.given, HIDE) or alone or link.in_lesson
    if fixed or link.objectives or isinstance(objective, Formula):
        return False
    for key in SLIDERS:
        if key not in link.settings:
            link.take(_setting(key))
    return True


def plain_objectives() -> Node:
    return control(
        OBJECTIVE.key, h.div(".objectives")[[controls.option(_BY_NAME, key) for key in PLAIN]]
    )


def menu(chosen: Objective, with_sliders: bool) -> Node:
    """Every objective, those that are not on the list first."""
    listed = with_sliders and chosen.key in (*PLAIN, *SLIDERS.values())
    return control(OBJECTIVE.key, _menu(chosen.key, listed))


@cached_html
def _menu(key: str, listed: bool) -> Node:
    first, *others = (
        h.optgroup(label=heading)[
            [h.option(value=o.key, selected=o.key == key and not listed)[o.name] for o in members]
        ]
        for heading, members in GROUPS.items()
    )
    prompt = (
        listed and h.option(selected=True, disabled=True)["Modern relatives, or your own formula…"]
    )
    select = h.select(
        "#more-objectives", name=OBJECTIVE.key, aria_label="More objectives", autocomplete="off"
    )
    return select[prompt, others, first]


def sliders(chosen: Objective, with_sliders: bool) -> Node:
    if not with_sliders:
        return parameter_controls(chosen)
    own = [s for key, s in parameter_settings(chosen).items() if key not in SLIDERS]
    families = [
        h.div(".family")[
            _name(name, key),
            controls.slider(_setting(key)),
            control(key, h.span(".hint")[CATALOG[name].parameters[key].meaning]),
        ]
        for key, name in SLIDERS.items()
    ]
    return [h.div(".families")[families], [controls.for_number(setting) for setting in own]]


@component
def _name(page: Rendering, name: str, key: str) -> Node:
    if page.saved:
        return control(key, h.span(".option")[CATALOG[name].name])
    return controls.option(_BY_NAME, name)


def _setting(key: str) -> Number:
    return parameter_settings(CATALOG[SLIDERS[key]])[key]


def _touched(key: str, link: Link, text: str) -> Changes:
    chosen = CATALOG[link.texts[OBJECTIVE.key]]
    if isinstance(chosen, Formula) or key in chosen.parameters:
        return {key: text}
    return {OBJECTIVE.key: SLIDERS[key], key: text}


ACTIONS: dict[str, Action] = {key: partial(_touched, key) for key in SLIDERS}
