"""The Dash components that pages are made of.

Controls are made empty: `layouts.session` and the scripts in `assets` show the current values.
"""

from collections.abc import Iterable
from typing import Any

from dash import dcc, html

from layouts.fields import Choice, Number, Switch
from layouts.figures.frame import MARGIN

GRAPH_CONFIG: Any = {
    "showSendToCloud": False,
    "displaylogo": False,
    "showTips": False,
    "modeBarButtons": [["resetScale2d", "toImage"]],
    "doubleClick": "reset",
}


def attributes(**named: Any) -> Any:
    """HTML attributes with hyphens in their names: `aria_label` becomes `aria-label`."""
    return {name.replace("_", "-"): value for name, value in named.items()}


def region(name: str, class_name: str = "") -> html.Div:
    """The place for one of a scene's regions."""
    return html.Div(id={"region": name}, className=class_name)


def text(name: str, class_name: str = "") -> html.Div:
    """The place for one of a scene's texts."""
    return html.Div(className=class_name, **attributes(data_slot=name))


def plot(name: str, *, click: bool = False) -> html.Div:
    """The place for one of a scene's plots. Clicks go to the action "place-pin"."""
    graph = dcc.Graph(id={"plot": name}, config=GRAPH_CONFIG, responsive=True, className="graph")
    wider_than_high = MARGIN["l"] + MARGIN["r"] - MARGIN["t"] - MARGIN["b"]
    return html.Div(
        [text(f"{name}/ground", "layer"), graph, text(f"{name}/action", "layer")],
        className="plot",
        style={"--wider": f"{wider_than_high}px"},
        **attributes(data_plot=name, data_click=click or None),
    )


def box(field: Number, caption: Any = None) -> html.Label:
    """A box to type a number in. It is a text box, since a number box rejects "0,5"."""
    entry = dcc.Input(
        id={"box": field.key},
        type="text",
        debounce=True,
        inputMode="decimal" if field.low >= 0 else "text",  # type: ignore[arg-type]
    )
    name = [html.Span(caption, **attributes(aria_hidden="true"))] if caption else []
    name.append(html.Span(field.label, className="unseen" if caption else "name"))
    return html.Label([*name, entry], className="box", **attributes(data_box=field.key))


def slider(field: Number) -> html.Div:
    """A slider with its name and a box."""
    track = dcc.Slider(
        id={"slider": field.key},
        min=field.low,
        max=field.high,
        step=field.step,
        marks=None,
        updatemode="drag",
        allow_direct_input=False,
    )
    return html.Div(
        [box(field), html.Div(track, **attributes(data_slider=field.key))], className="slider"
    )


def button(
    label: Any, key: str, value: str = "", class_name: str = "button", **more: Any
) -> html.Button:
    """A button that gives `value` to the setting or action called `key`."""
    return html.Button(
        label, className=class_name, **attributes(data_key=key, data_value=value, **more)
    )


def option(field: Choice, value: str, **more: Any) -> html.Button:
    """A button that looks pressed while `field` has this value."""
    return button(field.options[value], field.key, value, "option", **more)


def group(label: str, children: Iterable[Any], class_name: str) -> html.Div:
    return html.Div(
        list(children), role="group", className=class_name, **attributes(aria_label=label)
    )


def choice(field: Choice) -> html.Div:
    """All the options side by side."""
    return group(field.label, (option(field, value) for value in field.options), "choice")


def switch(field: Switch) -> html.Button:
    return button(field.label, field.key, class_name="switch", role="switch")


def row(*children: Any) -> html.Div:
    return html.Div(list(children), className="row")
