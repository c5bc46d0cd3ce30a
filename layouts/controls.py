"""The Dash components that pages are made of.

Controls are made empty: `layouts.session` and the scripts in `assets` show the current values.
"""

from collections.abc import Iterable
from typing import Any

from dash import dcc, html

from layouts.fields import Choice, Number, Switch, Text
from layouts.figures.frame import Margin

GRAPH_CONFIG: Any = {
    "showSendToCloud": False,
    "displaylogo": False,
    "showTips": False,
    "modeBarButtons": [["resetScale2d"]],
    "doubleClick": "reset",
}


def attributes(**named: Any) -> Any:
    """HTML attributes with hyphens in their names: `aria_label` becomes `aria-label`."""
    return {name.replace("_", "-"): value for name, value in named.items()}


def belongs_to(key: str | None) -> Any:
    """Marks an element as the control of a setting, by which a link can hide it."""
    return attributes(data_control=key)


def region(name: str, class_name: str = "") -> html.Div:
    """The place for one of a scene's regions."""
    return html.Div(id={"region": name}, className=class_name)


def text(name: str, class_name: str = "") -> html.Div:
    """The place for one of a scene's texts."""
    return html.Div(className=class_name, **attributes(data_slot=name))


def plot(name: str, *, click: bool = False) -> html.Div:
    """The place for one of a scene's plots. Clicks go to the action "place-pin"."""
    graph = dcc.Graph(id={"plot": name}, config=GRAPH_CONFIG, responsive=True, className="graph")
    stage = [text(f"{name}/ground", "layer"), graph, text(f"{name}/action", "layer")]
    return html.Div(
        [html.Div(stage, className="stage"), html.P(className="unseen summary")],
        id={"sizer": name},
        className="plot",
        role="figure",
        **attributes(data_plot=name, data_click=click or None),
    )


def plot_style(margin: Margin) -> dict[str, str]:
    """The margins, from which CSS works out a plot's height."""
    *sides, shape = margin
    names = ("--margin-left", "--margin-right", "--margin-top", "--margin-bottom")
    return {"--shape": str(shape)} | {n: f"{px}px" for n, px in zip(names, sides, strict=True)}


def view(
    name: str, heading: str, *tools: Any, caption: str | None = None, click: bool = False
) -> html.Section:
    """A plot with a heading, and under it `caption`, or else the scene's text "<name>-caption"."""
    below = html.P(caption, className="caption") if caption else text(f"{name}-caption", "caption")
    header = html.Header([html.H2(heading), *tools])
    return html.Section([header, plot(name, click=click), below], className="view")


def workspace(side: list[Any], main: Any, below: list[Any], class_name: str = "") -> html.Div:
    """Controls in a column beside the plots; on a narrow screen, above and below them."""
    return html.Div(
        [html.Div(side, className="side"), main, html.Div(below, className="below")],
        className=f"workspace {class_name}",
    )


def fold(summary: str, *children: Any, open: bool = False) -> html.Details:
    return html.Details(
        [html.Summary(summary), html.Div(list(children), className="stack")], open=open
    )


def text_box(field: Text) -> html.Label:
    entry = dcc.Input(id={"text": field.key}, type="text", debounce=True, spellCheck=False)
    name = html.Span(f"{field.label}, then Enter", className="hint")
    return html.Label(
        [name, entry],
        className="box wide",
        **attributes(data_box=field.key, data_control=field.key),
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
    symbol, comma, meaning = field.label.partition(",")
    label: list[Any] = [symbol, html.Span(comma + meaning, className="meaning")]
    name.append(html.Span(label, className="unseen" if caption else "name"))
    return html.Label(
        [*name, entry], className="box", **attributes(data_box=field.key, data_control=field.key)
    )


def seed_box(field: Number) -> html.Div:
    return row(box(field), button("Draw again", "redraw", field.key, data_control=field.key))


def slider(field: Number) -> html.Div:
    """A slider with its name and a box."""
    track = dcc.Slider(
        id={"slider": field.key},
        min=field.position(field.low),
        max=field.position(field.high),
        step=field.step,
        marks=None,
        updatemode="drag",
        allow_direct_input=False,
    )
    return html.Div(
        [box(field), html.Div(track, **attributes(data_slider=field.key))],
        className="slider",
        **belongs_to(field.key),
    )


def player(field: Number) -> html.Div:
    """A slider that can also move by itself."""

    def key(label: str, name: str, move: str) -> html.Button:
        named = attributes(aria_label=name, data_play=field.key, data_move=move)
        return html.Button(label, className=f"button {move}", **named)

    name = field.label.lower()
    keys = [
        key("", "Play", "play"),
        key("−1", f"Previous {name}", "back"),
        key("+1", f"Next {name}", "on"),
    ]
    return html.Div(
        [html.Div(keys, className="keys"), slider(field)],
        className="player",
        **belongs_to(field.key),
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


def group(label: str, children: Iterable[Any], class_name: str, key: str | None = None) -> html.Div:
    return html.Div(
        list(children),
        role="group",
        className=class_name,
        **attributes(aria_label=label, data_control=key),
    )


def chips(heading: str, buttons: list[html.Button]) -> html.Div:
    return group(heading, [html.Span(heading, className="chips-heading"), *buttons], "chips")


def choice(field: Choice) -> html.Div:
    """All the options side by side."""
    return group(
        field.label, (option(field, value) for value in field.options), "choice", field.key
    )


def select(field: Choice, *, named: bool = True) -> html.Label:
    """A list to pick from, for more options than fit side by side."""
    options = [html.Option(shown, value=value) for value, shown in field.options.items()]
    name = html.Span(field.label, className="name" if named else "unseen")
    return html.Label(
        [name, html.Select(options, **attributes(data_select=field.key))],
        className="select",
        **belongs_to(field.key),
    )


def switch(field: Switch) -> html.Button:
    return button(
        field.label, field.key, class_name="switch", role="switch", data_control=field.key
    )


def row(*children: Any) -> html.Div:
    return html.Div(list(children), className="row")
