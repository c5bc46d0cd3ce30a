"""What surrounds every page: the bar of links and tools, and the dialogs."""

import re
from collections.abc import Mapping

import htpy as h
from htpy import Node

from layouts.components import controls, dialogs
from layouts.components.rendering import RENDERING, Rendering
from layouts.engine.link import address
from layouts.engine.presentation import CARRIED, PROJECTOR
from layouts.engine.view import View


def render(
    view: View, navigation: Mapping[str, str], *, with_svg: bool, empty: bool = False
) -> str:
    """The view as HTML. `navigation` has each page's name by its path."""
    modes_on = {"projector": view.presentation.projector, "embed": view.presentation.embed}
    page = h.div("#page", class_=modes_on)[
        _bar(view, navigation),
        h.main[None if empty else view.scene.layout()],
        dialogs.share(),
        dialogs.export(),
    ]
    html = "".join(RENDERING.provider(Rendering(view, with_svg), page).iter_chunks())
    # Projector and embedded mode last from one page to the next.
    modes = "&amp;".join(f"{mode}=on" for mode, on in modes_on.items() if on)
    if not modes:
        return html
    return re.sub(r'(?<=href=")/[^"#]*', lambda url: url[0] + "?&"["?" in url[0]] + modes, html)


def _bar(view: View, navigation: Mapping[str, str]) -> Node:
    section = view.page.path.partition("/")[0]
    carried = {key: view.link.chosen[key] for key in CARRIED if key in view.link.chosen}
    links = [
        h.a(href=address(path, carried), aria_current="page" if path == section else None)[name]
        for path, name in navigation.items()
    ]
    welcome = h.div(".welcome")[
        h.span["Outputs from"],
        controls.button("0 to 1, as in PyTorch", "head", "sigmoid", ".button.primary"),
        h.span["or"],
        controls.button("−1 to 1, as in the paper", "head", "tanh"),
    ]
    tools = [
        h.button(".tool", data_dialog="share")["Share"],
        bool(view.scene.plots_in_sight) and h.button(".tool", data_dialog="export")["Export"],
        controls.button("Reset", "reset", style=".tool", title="Back to the defaults"),
        h.div(".projector-switch")[controls.switch(PROJECTOR)],
        h.label(".switch")[h.input("#theme", type="checkbox", role="switch"), "Dark"],
    ]
    brand = h.a(".brand", href=address(""))["Loss Atlas"]
    return h.header(".bar")[
        brand,
        h.nav[links],
        not section and not view.link.query and welcome,
        h.div(".tools")[tools],
    ]
