"""The controls: plain HTML inputs that show the current value of their setting.

An input or a button with a `name` sends an edit with that key. The player drives the sliders.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any

import htpy as h
from htpy import Node

from layouts.components.rendering import Rendering, cached_html, component, control, needs_server
from layouts.engine.settings import Choice, Number, Switch, Text
from layouts.engine.sweep import pieces

# The keys of the sliders that have a Play button.
PLAYED = ("step", "epoch")


@component
def box(page: Rendering, setting: Number, short_name: str = "") -> Node:
    """A box to type a number in. It is a text box, since a number box rejects "0,5"."""
    key = setting.key
    text, label = page.view.link.texts[key], page.label(key)
    return control(key, _box(setting, text, label, short_name, page.saved))


@cached_html
def _box(setting: Number, text: str, label: str, short_name: str, readonly: bool) -> Node:
    keyboard = "decimal" if setting.low >= 0 else None
    entry = _text_input(setting.key, text, inputmode=keyboard, aria_label=label, readonly=readonly)
    symbol, comma, meaning = setting.label.partition(",")
    name = short_name or h.span(".name")[symbol, h.span(".meaning")[comma, meaning]]
    return h.label(".box")[name, entry]


@component
def text_box(page: Rendering, setting: Text, refused: str = "") -> Node:
    """A wide box. It shows a `refused` text in place of the one in use."""
    text = refused or page.view.link.texts[setting.key]
    entry = _text_input(setting.key, text, aria_invalid="true" if refused else None)
    name = h.span(".hint")[f"{setting.label}, then Enter"]
    return control(setting.key, h.label(".box.wide")[name, entry])


def _text_input(key: str, text: str, **more: Any) -> Node:
    plain = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
    return h.input(plain, id=f"box-{key}", type="text", name=key, value=text, **more)


def seed_box(setting: Number) -> Node:
    return control(
        setting.key, h.div(".row.seed")[box(setting), button("Draw again", "redraw", setting.key)]
    )


@component
def slider(page: Rendering, setting: Number) -> Node:
    """A slider with its name and a box. Its thumb counts stops, which may be uneven."""
    key, sweeping = setting.key, page.view.scene.sweeping(setting.key)
    if sweeping != "never" and key not in page.view.presentation.hidden:
        page.sliders.setdefault(key, setting)
    text, label = page.view.link.texts[key], page.label(key)
    return control(key, _slider(setting, text, label, sweeping, page.saved))


@cached_html
def _slider(setting: Number, text: str, label: str, sweeping: str, saved: bool) -> Node:
    key, stops = setting.key, setting.stops
    track = h.input(
        id=f"slider-{key}",
        type="range",
        max=len(stops) - 1,
        value=min(range(len(stops)), key=lambda i: abs(stops[i] - float(text))),
        autocomplete="off",
        aria_label=label,
        aria_valuetext=text,
        data_slider=key,
        data_stops=" ".join(map(setting.write, stops)),
        data_pieces=json.dumps(pieces(len(stops)), separators=(",", ":")),
        data_sweeping=sweeping,
    )
    return h.div(".slider")[_box(setting, text, label, "", saved), track]


@component
def player(page: Rendering, setting: Number) -> Node:
    """A slider that can also move by itself."""
    if setting.key not in page.view.presentation.hidden:
        page.sliders = {setting.key: setting, **page.sliders}
    keys = _play_buttons(setting.key, setting.label.lower())
    return control(setting.key, h.div(".player")[keys, slider(setting)])


@cached_html
def _play_buttons(key: str, name: str) -> Node:
    return h.div(".keys")[
        h.button(".button.primary.play", data_play=key, aria_label="Play"),
        h.button(".button", data_play=key, value="-1", aria_label=f"Previous {name}")["‹"],
        h.button(".button", data_play=key, value="1", aria_label=f"Next {name}")["›"],
    ]


@component
def for_number(page: Rendering, setting: Number) -> Node:
    """The control that suits a number, for a page that is put together from another's settings."""
    name = setting.key.rpartition(".")[2]
    if any(name in objective.parameters for objective in page.view.link.objectives):
        return None  # An objective that was made in Python keeps the values that it was given.
    if setting.key in PLAYED:
        return player(setting)
    if setting.key.endswith("seed"):
        return seed_box(setting)
    return slider(setting) if setting.stops else box(setting)


def button(label: str, key: str, value: str = "", style: str = ".button", **more: Any) -> Node:
    """A button that gives `value` to the setting or action called `key`."""
    return needs_server(_button(label, style, name=key, value=value, **more))


@cached_html
def _button(label: str, style: str, **attributes: Any) -> Node:
    return h.button(style, **attributes)[label]


@component
def option(page: Rendering, /, setting: Choice, value: str, **more: Any) -> Node:
    chosen = page.view.link.texts[setting.key] == value
    return _option(setting.key, value, setting.options[value], chosen, **more)


@cached_html
def _option(key: str, value: str, label: str, chosen: bool, **more: Any) -> Node:
    radio = h.input(type="radio", name=key, value=value, checked=chosen, autocomplete="off")
    return h.label(".option", **more)[radio, label]


@component
def choice(page: Rendering, setting: Choice, style: str = ".choice") -> Node:
    """All the options side by side."""
    return control(setting.key, _choice(setting, page.view.link.texts[setting.key], style))


@cached_html
def _choice(setting: Choice, chosen: str, style: str) -> Node:
    return h.div(style, role="radiogroup", aria_label=setting.label)[
        [_option(setting.key, *option, option[0] == chosen) for option in setting.options.items()]
    ]


def chips(heading: str, buttons: Iterable[Node]) -> Node:
    return h.div(".chips", role="group", aria_label=heading)[
        h.span(".chips-heading")[heading], buttons
    ]


@component
def select(page: Rendering, setting: Choice) -> Node:
    """A list to pick from, for more options than fit side by side."""
    entries = menu(setting.key, setting.options, page.view.link.texts[setting.key])
    return control(setting.key, h.label(".select")[h.span(".name")[setting.label], entries])


def menu(key: str, options: Mapping[str, str], chosen: str, **more: Any) -> Node:
    entries = (
        h.option(value=value, selected=value == chosen)[shown] for value, shown in options.items()
    )
    return h.select(name=key, autocomplete="off", **more)[list(entries)]


@component
def switch(page: Rendering, setting: Switch) -> Node:
    return control(setting.key, _switch(setting, page.view.link.texts[setting.key] == "on"))


@cached_html
def _switch(setting: Switch, on: bool) -> Node:
    tick = h.input(type="checkbox", role="switch", name=setting.key, checked=on, autocomplete="off")
    return h.label(".switch")[tick, setting.label]
