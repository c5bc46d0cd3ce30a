"""Each kind of request, done in the process that suits its cost."""

import math

import orjson

from layouts import export as exporting
from layouts.engine import jobs
from layouts.engine import sweep as sweeping
from layouts.engine import update as updating
from layouts.engine.cache import request_cache
from layouts.engine.messages import ExportRequest, SweepRequest, Update, UpdateRequest
from layouts.engine.view import View
from layouts.pages import site
from layouts.server.config import CONFIG
from layouts.server.pools import SLOW, SWEEPS, BusyError

# A scene that needs longer than this goes to another process, so that it delays no quick one.
QUICK_SECONDS = 0.1
# A sweep returns what it has after this long, so that others get their turn.
SWEEP_SECONDS = 0.4
# Before that, it trains as many of its stops as an estimate fits into this long.
SWEEP_JOB_SECONDS = 1


def page(view: View, path: str, query: str) -> str | None:
    """The HTML of an opened link, with its plots as SVG. None if the server is too busy."""
    if view.scene.seconds < QUICK_SECONDS:
        return _page(path, query)
    try:
        return SLOW.run(_page, path, query, most_ahead=1)
    except BusyError:
        return None


def update(request: UpdateRequest) -> Update:
    # Reading a table is slow itself, so its scene cannot be asked for its cost here.
    if not request.table and site.requested(request).scene.seconds < QUICK_SECONDS:
        return _update(request)
    return SLOW.run(_update, request, most_ahead=20)


def sweep(request: SweepRequest, *, urgent: bool) -> tuple[bytes, bool]:
    """Its JSON, and whether it has every stop that was asked for."""
    return SWEEPS.run(_sweep, request, most_ahead=11 if urgent else 3)


def export(request: ExportRequest) -> bytes:
    return SLOW.run(_export, request, most_ahead=16)


def with_prefix(text: str) -> str:
    """HTML, or JSON that holds HTML, with the server's prefix in its links."""
    for start in ('href="', 'href=\\"'):
        text = text.replace(f"{start}/", start + CONFIG.prefix)
    return text


def _html(view: View, *, with_svg: bool) -> str:
    jobs.run(view.scene.jobs)
    return with_prefix(site.html(view, with_svg=with_svg))


def _page(path: str, query: str) -> str:
    with request_cache(private=False):
        return _html(site.opened(path, query), with_svg=True)


def _update(request: UpdateRequest) -> Update:
    with request_cache(private=bool(request.table)):
        view = site.requested(request)
        return updating.update(view, _html(view, with_svg=request.with_svg), request.known)


def _sweep(request: SweepRequest) -> tuple[bytes, bool]:
    # Nothing of a table is cached, so a second request would have to train all over again.
    seconds = math.inf if request.table else SWEEP_SECONDS
    with request_cache(private=bool(request.table)):
        view = site.requested(request)
        drawn = sweeping.sweep(
            view, request.slider, request.stops, request.known, seconds, SWEEP_JOB_SECONDS
        )
    return with_prefix(orjson.dumps(drawn).decode()).encode(), drawn["stops"] == request.stops


def _export(request: ExportRequest) -> bytes:
    with request_cache(private=bool(request.table)):
        return orjson.dumps(exporting.export(request), option=orjson.OPT_SERIALIZE_NUMPY)
