"""What surrounds every page."""

from typing import Any

from dash import dcc, get_relative_path, html

from layouts import controls
from layouts.pages import PAGES
from layouts.scene import Page

# Messages live outside Dash's part of the page, so they show before it starts and if it fails.
INDEX = """<!DOCTYPE html>
<html lang="en">
<head>{%metas%}<title>{%title%}</title>{%favicon%}{%css%}</head>
<body>
<div class="messages">
<div id="connection" class="message" role="alert"></div>
<div id="notices" class="message" role="alert"></div>
</div>
<p class="starting" role="status">Loading the controls…
<noscript> They need JavaScript.</noscript></p>
<!--first sight-->
{%app_entry%}
{%config%}{%scripts%}{%renderer%}
</body>
</html>"""


def skeleton() -> html.Div:
    """All that is on the page until the first view arrives."""
    return html.Div([dcc.Store(id="request"), dcc.Store(id="view"), controls.region("app")])


def around(page: Page) -> list[Any]:
    links = [
        html.A(
            other.name,
            href=get_relative_path(f"/{other.path}"),
            **controls.attributes(aria_current="page" if other is page else None),
        )
        for other in PAGES.values()
    ]
    bar = [
        html.A("Loss Atlas", href=get_relative_path("/"), className="brand"),
        html.Nav(links),
        html.Button("Dark", id="theme", role="switch", className="switch"),
    ]
    return [html.Header(bar, className="bar"), html.Main(controls.region("page"))]
