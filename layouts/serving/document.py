"""The HTML that every address answers with."""

import hashlib
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import dash
import flask
import plotly
from dash import Dash
from dash.fingerprint import build_fingerprint

import objectives
from layouts.config import CONFIG
from layouts.lanes import TRAINING, BusyError
from layouts.serving.first_sight import first_sight
from layouts.site import LESSONS

_LAYOUTS = Path(__file__).parent.parent
# A wheel carries the assets inside `layouts`.
ASSETS = next(path for path in (_LAYOUTS / "assets", _LAYOUTS.parent / "assets") if path.is_dir())
# Dash would fetch these late, one round trip after another, and plotly.js with no cache lifetime.
_EARLY = [
    f"_dash-component-suites/{build_fingerprint(path, package.__version__, 0)}"
    for package, path in [
        (plotly, "plotly/package_data/plotly.min.js"),
        *((dash, f"dash/dcc/async-{chunk}.js") for chunk in ("graph", "slider", "datepicker")),
    ]
]
_TEMPLATE = Path(__file__).with_name("index.html").read_text("utf-8")


class Document(Dash):
    """Its styles and a first picture are in the HTML itself, so that one round trip shows them."""

    def interpolate_index(self, *_: Any, **parts: Any) -> str:
        path, query = flask.request.path, flask.request.query_string.decode(errors="replace")
        sight = ""
        with suppress(BusyError):  # The live page will come all the same.
            sight = TRAINING.run_if_costly(first_sight, path, query, _styles(), most_ahead=1)
        flask.g.shareable = bool(sight)
        ours = f'<script src="{CONFIG.prefix}{_scripts_address()}"></script>'
        early = "".join(f'<script src="{CONFIG.prefix}{url}" async></script>' for url in _EARLY)
        parts |= {
            "favicon": f'<link rel="icon" href="{CONFIG.prefix}{_asset("favicon.ico")}">',
            "css": f"<style>{_styles()}</style>",
            "first_sight": sight,
            "scripts": ours + early + parts["scripts"],
        }
        return re.sub(r"\{%(\w+)%\}", lambda place: parts[place[1]], _TEMPLATE)


@cache
def scripts() -> str:
    """The small scripts as one, since a browser asks for only six things at a time."""
    return _joined("*.js")


@cache
def _scripts_address() -> str:
    """Sweeps are cached under this version too, so it covers all that goes into drawing them."""
    packages = [_LAYOUTS, Path(objectives.__file__).parent]
    sources = b"".join(file.read_bytes() for p in packages for file in sorted(p.rglob("*.py")))
    return _versioned("_scripts.js", sources + (scripts() + repr(LESSONS)).encode())


@cache
def _styles() -> str:
    return re.sub(
        r'url\("(.+?)"\)', lambda url: f'url("{CONFIG.prefix}{_asset(url[1])}")', _joined("*.css")
    )


@cache
def _asset(name: str) -> str:
    return _versioned(f"assets/{name}", (ASSETS / name).read_bytes())


def _versioned(url: str, content: bytes) -> str:
    return f"{url}?v={hashlib.blake2s(content, digest_size=6).hexdigest()}"


def _joined(pattern: str) -> str:
    return "\n".join(file.read_text("utf-8") for file in sorted(ASSETS.glob(pattern)))
