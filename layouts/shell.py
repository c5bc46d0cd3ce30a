"""What surrounds every page."""

from typing import Any

from dash import dcc, html

from layouts import controls
from layouts.link import address
from layouts.presentation import PROJECTOR
from layouts.scene import Page
from layouts.site import PAGES


def skeleton() -> html.Div:
    """All that is on the page until the first view arrives."""
    return html.Div(
        [*(dcc.Store(id=name) for name in ("request", "view", "shown")), controls.region("app")]
    )


def around(page: Page) -> list[Any]:
    """The bar of links and tools, and under it the place for `page`."""
    section = page.path.partition("/")[0]
    links = [
        html.A(
            other.name,
            href=address(path, {}),
            **controls.attributes(aria_current="page" if path == section else None),
        )
        for path, other in PAGES.items()
        if "/" not in path
    ]
    bar: list[Any] = [
        html.A("Loss Atlas", href=address("", {}), className="brand"),
        html.Nav(links),
    ]
    if not page.path:
        first_lesson = next(path for path in PAGES if "/" in path)
        bar.append(
            html.A(
                "New here? Try the first lesson",
                href=address(first_lesson, {}),
                className="welcome",
            )
        )
    tools = [
        html.Button("Share", className="tool", **controls.attributes(data_dialog="share")),
        html.Button("Export", className="tool", **controls.attributes(data_dialog="export")),
        controls.button("Reset", "reset", class_name="tool", title="Back to the defaults"),
        controls.button(PROJECTOR.label, PROJECTOR.key, class_name="switch", role="switch"),
        html.Button("Dark", id="theme", role="switch", className="switch"),
    ]
    return [
        html.Header([*bar, html.Div(tools, className="tools")], className="bar"),
        html.Main(controls.region("page")),
        controls.text("hiding"),
    ]
