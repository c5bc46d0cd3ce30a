"""What surrounds every page: the bar of links and tools, and the dialogs."""

import re
from collections.abc import Collection, Mapping
from urllib.parse import quote

import htpy as h
from htpy import Node

from layouts.components import controls, dialogs, slots
from layouts.components.rendering import RENDERING, Rendering, cached_html
from layouts.engine.link import address
from layouts.engine.messages import Edit
from layouts.engine.presentation import PROJECTOR
from layouts.engine.scene import Page
from layouts.engine.settings import Number
from layouts.engine.view import View

_THEME_SWITCH = h.label(".switch")[h.input("#theme", type="checkbox", role="switch"), "Dark"]
_WELCOME = h.div(".welcome")[
    h.span["Outputs from"],
    controls.button("0 to 1, as in PyTorch", "head", "sigmoid"),
    h.span["or"],
    controls.button("−1 to 1, as in the paper", "head", "tanh"),
]


def render(
    view: View,
    navigation: Mapping[str, Page],
    *,
    with_svg: bool,
    empty: bool = False,
    labels: Mapping[str, str] = {},
) -> str:
    """The view as HTML. `navigation` has its pages by their paths.

    labels: the names of hidden controls that only other views have, by their keys.
    """
    modes_on = {"projector": view.presentation.projector, "embed": view.presentation.embed}
    page = h.div("#page", class_=modes_on)[
        not view.presentation.plot and _bar(view, navigation),
        _way_back(view, navigation),
        h.main[None if empty else _contents(view)],
        dialogs.share(labels),
        dialogs.export(),
    ]
    html = "".join(RENDERING.provider(Rendering(view, with_svg), page).iter_chunks())
    # Projector and embedded mode last from one page to the next.
    modes = "&amp;".join(f"{mode}=on" for mode, on in modes_on.items() if on)
    if not modes:
        return html
    if view.presentation.embed:  # With no navigation, each link out has to carry the way back.
        start = view.presentation.back or f"{view.page.path}?{view.link.query}"
        modes += f"&amp;back={quote(start, safe='')}"
    links_out = r'(?<=href=")(?<!class="back" href=")/[^"#]*'
    return re.sub(links_out, lambda url: url[0] + "?&"["?" in url[0]] + modes, html)


def render_alone(view: View, live: Collection[str]) -> str:
    """The view for a saved page, which has only the `live` sliders and no links to the server."""
    page = h.div("#page", class_={"saved": True, "projector": view.presentation.projector})[
        h.main[_contents(view)]
    ]
    return without_links(str(RENDERING.provider(Rendering(view, True, live), page)))


def without_links(html: str) -> str:
    return re.sub(r'<a href="/[^>]*>', "<a>", html)


def sliders(view: View) -> list[Number]:
    """The sliders on the page that can follow the hand."""
    rendering = Rendering(view)
    str(RENDERING.provider(rendering, _contents(view)))
    return list(rendering.sliders.values())


def _contents(view: View) -> Node:
    """The page's own layout, or one plot alone with the sliders that move it."""
    if not (name := view.presentation.plot):
        return view.scene.layout()

    def moves_it(slider: Number) -> bool:
        ends = (Edit(key=slider.key, value=slider.write(slider.stops[i])) for i in (0, -1))
        first, last = (view.edited(end).scene.plots.get(name) for end in ends)
        return bool(first and last and first.layers != last.layers)

    moving = [
        s for s in view.link.settings.values() if isinstance(s, Number) and s.stops and moves_it(s)
    ]
    moving.sort(key=lambda slider: slider.key not in controls.PLAYED)  # Play comes first.
    shape = f"--shape: {view.scene.plots[name].axes.margin.shape}"
    dock = h.div(".stack")[map(controls.for_number, moving)]
    return h.div(".alone", style=shape)[h.div[slots.figure(name, slots.text("title"))], dock]


def _way_back(view: View, navigation: Mapping[str, Page]) -> Node:
    if not (back := view.presentation.back):
        return None
    page = navigation.get(back.partition("?")[0])
    name = page.name if page else "the first page"
    return h.a(".back", href=f"/{back}")[f"‹ Back to {name}"]


def _bar(view: View, navigation: Mapping[str, Page]) -> Node:
    section = view.page.path.partition("/")[0]
    links = tuple(
        (page.name, address(path, {**page.opening, **view.carried}), path == section)
        for path, page in navigation.items()
    )
    tools = [
        h.button(".tool", data_dialog="share")["Share"],
        bool(view.scene.plots_in_sight) and h.button(".tool", data_dialog="export")["Export"],
        controls.button("Reset", "reset", style=".tool", title="Back to the defaults"),
        h.div(".projector-switch")[controls.switch(PROJECTOR)],
        _THEME_SWITCH,
    ]
    at_home = not section and not view.link.query
    return h.header(".bar")[_navigation(links), at_home and _WELCOME, h.div(".tools")[tools]]


@cached_html
def _navigation(links: tuple[tuple[str, str, bool], ...]) -> Node:
    pages = [h.a(href=href, aria_current=here and "page")[name] for name, href, here in links]
    return [h.a(".brand", href=address(""))["Loss Atlas"], h.nav[pages]]
