"""The HTML that every address answers with. It shows the whole view after one round trip."""

import base64
import hashlib
import re
from pathlib import Path
from typing import Any

import flask
import htpy as h
import orjson
import plotly
from dash import Dash
from dash.fingerprint import build_fingerprint
from markupsafe import Markup

import objectives
from layouts.components.assets import ASSETS, LAYOUTS, START_SCRIPT, STYLES
from layouts.engine.update import state
from layouts.pages import site
from layouts.server import work
from layouts.server.config import CONFIG


def _version() -> str:
    """Browsers keep assets and sweeps under this version, so it covers all that goes into them."""
    code = [
        file
        for folder in (LAYOUTS, Path(objectives.__file__).parent)
        for file in folder.rglob("*.py")
    ]
    files = sorted([*code, *filter(Path.is_file, ASSETS.rglob("*"))])
    content = b"".join(map(Path.read_bytes, files)) + repr(site.LESSONS).encode()
    return hashlib.blake2s(content, digest_size=6).hexdigest()


VERSION = _version()
_STATIC = f"{CONFIG.prefix}_static/{VERSION}/"
START_HASH = f"'sha256-{base64.b64encode(hashlib.sha256(START_SCRIPT.encode()).digest()).decode()}'"
_MODULES = [f.relative_to(ASSETS).as_posix() for f in sorted(ASSETS.glob("scripts/**/*.js"))]
_PLOTLY = build_fingerprint("plotly/package_data/plotly.min.js", plotly.__version__, 0)
# No browser that runs ES modules needs Dash's polyfills, and no page has a Dash table.
_UNUSED = re.compile("polyfill|dash_table")


class Document(Dash):
    """Dash and Plotly are only listed here. The scripts load them once the sliders are live."""

    libraries: tuple[str, ...] = ()

    def interpolate_index(self, *_: Any, **parts: Any) -> str:
        path, query = flask.request.path, flask.request.query_string.decode(errors="replace")
        view = site.opened(path, query)
        page = work.page(view, path, query)
        flask.g.shareable = page is not None
        for_dash = [u for u in re.findall('src="(.+?)"', parts["scripts"]) if not _UNUSED.search(u)]
        for_plotly = f"{CONFIG.prefix}_dash-component-suites/{_PLOTLY}"
        self.libraries = (*for_dash, for_plotly)
        start = {
            "view": state(view),
            "root": CONFIG.prefix,
            "version": VERSION,
            "plotly": for_plotly,
        }
        head = h.head[
            h.meta(charset="utf-8"),
            h.meta(name="viewport", content="width=device-width, initial-scale=1"),
            h.meta(name="description", content="See what an objective asks of a network."),
            h.title[state(view)["title"]],
            h.link(rel="icon", href=f"{_STATIC}favicon.ico"),
            h.style[Markup(STYLES.replace('url("../', f'url("{_STATIC}'))],
            h.script[Markup(START_SCRIPT)],
            h.script(type="module", src=f"{_STATIC}scripts/main.js"),
            [h.link(rel="modulepreload", href=_STATIC + name) for name in _MODULES],
        ]
        body = h.body(data_start=orjson.dumps(start).decode())[
            h.div(".messages")[
                (h.div(".message", id=name, role="alert") for name in ("connection", "notices"))
            ],
            h.noscript[h.p(".message")["The controls need JavaScript."]],
            Markup(page or work.with_prefix(site.html(view, empty=True))),
            h.div(hidden=True)[Markup(parts["app_entry"] + parts["config"])],
            # In a template these do not run until the adapter for Dash loads them.
            h.template("#dash-scripts")[
                (h.script(src=url) for url in for_dash), Markup(parts["renderer"])
            ],
        ]
        return str(h.html(lang="en")[head, body])
