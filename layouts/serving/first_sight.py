"""The page as plain HTML and SVG, sent with the address, to look at while the scripts load.

It is made from the same components and layers as the live page, which then takes its place.
"""

from typing import Any

from dash import dcc
from dash.development.base_component import Component
from markupsafe import Markup, escape

from layouts import presentation, shell
from layouts.moment import Moment, opened
from layouts.session import Painter
from layouts.sweep import markup


def first_sight(path: str, query: str, styles: str) -> str:
    moment = opened(path, query)
    page = Painter(moment, figures=False).filled(shell.around(moment.page))
    # A closed shadow root keeps this copy's ids and slots out of the scripts' way.
    return Markup(
        '<div id="first-sight" inert><template shadowrootmode="closed">'
        "<style>{}</style><div class='{}'>{}{}</div></template></div>"
    ).format(
        Markup(styles),
        " ".join(["sight", *presentation.body_classes(moment.link)]),
        presentation.hiding(moment.link),
        _html(page, moment),
    )


def _html(node: Any, moment: Moment) -> Markup:
    if isinstance(node, list):
        return Markup().join(_html(child, moment) for child in node)
    if not isinstance(node, Component):
        return escape("" if node is None else node)
    props = node.to_plotly_json()["props"]
    if isinstance(node, dcc.Graph):
        plot = moment.scene.plots[props["id"]["plot"]]
        frame = plot.frame().svg(
            with_y_ticks='class="y-ticks"' not in _slot(f"{props['id']['plot']}/ground", moment)
        )
        return Markup(f'<div class="layer frame">{frame}</div>')
    if isinstance(node, dcc.Input):
        return Markup('<div class="dash-input-container"><input value="{}"></div>').format(
            props["value"]
        )
    if isinstance(node, dcc.Upload):
        return _html(props["children"], moment)
    if isinstance(node, dcc.Slider):
        return Markup('<div class="dash-slider-root waiting"></div>')

    chosen = moment.link.texts.get(props.get("data-key"))
    kept = {
        name: props.get(name)
        for name in ("open", "aria-current", "data-slot", "data-value", "data-control")
    } | {
        "class": props.get("className"),
        "style": "; ".join(map(": ".join, props.get("style", {}).items())),
        "aria-pressed": chosen is not None and chosen == props["data-value"] and "true",
        "aria-checked": chosen == "on" and "true",
    }
    attributes = Markup().join(Markup(' {}="{}"').format(*pair) for pair in kept.items() if pair[1])
    inside = (
        _slot(props["data-slot"], moment)
        if "data-slot" in props
        else _html(props.get("children"), moment)
    )
    return Markup("<{0}{1}>{2}</{0}>").format(type(node).__name__.lower(), attributes, inside)


def _slot(name: str, moment: Moment) -> Markup:
    part = moment.scene.live_parts.get(name)
    return Markup(markup(name, part) if part else "")
