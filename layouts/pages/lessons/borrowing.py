"""Showing a few plots, read-outs and controls of another page inside a lesson."""

from collections.abc import Mapping
from dataclasses import replace

import htpy as h
from htpy import Node

from layouts.components import controls, slots
from layouts.components.arrangement import fold
from layouts.components.rendering import control
from layouts.engine.call import EMPTY, call
from layouts.engine.link import Link
from layouts.engine.presentation import BACK, EMBED, HIDE, PLOT, PROJECTOR
from layouts.engine.query import open_link
from layouts.engine.scene import Page, Scene
from layouts.engine.settings import Choice, Number, Switch, Text
from layouts.pages import fit
from layouts.pages.lessons.lesson import Borrowed
from layouts.pages.parts import formula
from layouts.pages.parts.objective import OBJECTIVE
from layouts.pages.parts.panels import DIAGRAM, PanelList
from objectives.errors import InputError

PRESENTATION = {PROJECTOR.key, EMBED.key, HIDE.key, PLOT.key, BACK.key}
# These read-outs explain a plot, so they go right under it.
_LEGENDS = ("legend", "classes", "curves")


def page_of(address: str, pages: Mapping[str, Page]) -> Page:
    """The page that a link leads to, whether or not it has a host and a prefix before it."""
    last = address.partition("?")[0].rstrip("/").rpartition("/")[2].casefold()
    if last not in pages and "://" not in address:
        raise InputError(f"there is no page “{last}”")
    return pages.get(last, pages[""])


def link_of(address: str) -> Link:
    """A pasted address, without the way that its author happened to be showing it."""
    link = open_link(address.partition("?")[2])
    given = {key: text for key, text in link.given.items() if key not in PRESENTATION}
    return replace(link, given=given, just_set=list(given))


def borrow(borrowed: Borrowed, pages: Mapping[str, Page], link: Link) -> Scene:
    """The other page's scene, with only the borrowed parts, and a layout for them."""
    link.start_from(link_of(borrowed.view).given)
    whole = page_of(borrowed.view, pages).scene(link)
    names = list(borrowed.plots)
    if PanelList.key in borrowed.controls:  # An added panel brings its plots.
        kinds = {name.rpartition("-")[0] for name in names} - {""}
        names += [name for name in whole.plots if name.rpartition("-")[0] in kinds]
    plots = {name: whole.plots[name] for name in names if name in whole.plots}
    texts = {name: whole.texts.get(name, EMPTY) for name in borrowed.readouts}
    for name, plot in plots.items():
        texts[f"{name}-title"] = call(str, plot.title)
        # A numbered panel brings its outcome along.
        texts[f"{name}-caption"] = whole.texts.get(f"outcome-{name.rpartition('-')[2]}", EMPTY)
    return replace(
        whole,
        plots=plots,
        out_of_sight=(),
        texts=texts,
        layout=lambda: _layout(borrowed, link, [*plots]),
    )


def _layout(borrowed: Borrowed, link: Link, plots: list[str]) -> Node:
    panels = link.settings.get(PanelList.key) if PanelList.key in borrowed.controls else None
    points: Node = None
    if {"added", "removed"} & {*borrowed.controls}:
        points = fit.point_controls()
    elif "curve" in plots and "added" in link.settings:
        # Whatever a click can do, the keyboard can too.
        points = control("added", fold("Type a point", fit.point_controls()))
    beside: Node = [
        [slots.text(name) for name in borrowed.readouts if name in _LEGENDS],
        h.div(".dock")[(_control(entry, link) for entry in borrowed.controls)],
        isinstance(panels, PanelList) and _panel_controls(panels, link),
        points,
        [_readout(name) for name in borrowed.readouts if name not in _LEGENDS],
    ]
    views = [slots.figure(name, slots.text(f"{name}-title")) for name in plots]
    return h.div(".bench")[h.div(".views")[views], h.div(".stack.beside")[beside]]


def _readout(name: str) -> Node:
    if not name.startswith("probe-"):
        return slots.text(name)
    letter = name.removeprefix("probe-")
    return h.div(".probe")[
        h.span(".badge", aria_hidden="true")[letter],
        h.strong[f"Probe {letter}"],
        slots.text(name, "reading"),
    ]


def _control(entry: str, link: Link) -> Node:
    """The control for an entry "key", or for "key=one|other" with only those options."""
    key, _, options = entry.partition("=")
    match setting := link.settings.get(key):
        case Number():
            return controls.for_number(setting)
        case Choice():
            offered = options.split("|") if options else setting.options
            shown = {o: setting.options[o] for o in offered if o in setting.options}
            return controls.choice(replace(setting, options=shown))
        case Switch():
            return controls.switch(setting)
        case Text() if key.endswith("formula"):
            return formula.box(link, key.removesuffix("formula"))
        case Text():
            return controls.text_box(setting)
    return None


def _panel_controls(panels: PanelList, link: Link) -> Node:
    names = {**OBJECTIVE.options, DIAGRAM: "Hit and miss"}
    removers = [
        controls.button(
            f"{names[key]} ×", "remove", str(i), aria_label=f"Remove {names[key]}", data_once=True
        )
        for i, key in enumerate(link.texts[panels.key].split(","), 1)
    ]
    return control(panels.key, controls.chips("Panels", removers), panels.adder(link))
