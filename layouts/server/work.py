"""Each kind of request, done in the process that suits its cost."""

import math

import orjson

from layouts import export as exporting
from layouts.engine import jobs
from layouts.engine import sweep as sweeping
from layouts.engine import update as updating
from layouts.engine.call import call
from layouts.engine.messages import ExportRequest, SweepRequest, Update, UpdateRequest
from layouts.engine.view import View
from layouts.pages import site
from layouts.server.config import CONFIG
from layouts.server.pools import LONG, SLOW_SWEEPS, SWEEPS, VIEWS, BusyError, T, Task, run_here

# A scene that needs longer than this goes to another process, so that it delays no quick one.
QUICK_SECONDS = 0.03
# One that needs longer than this goes to yet another, with the exports and the tables.
LONG_SECONDS = 1
# A sweep returns what it has after this long, so that others get their turn.
SWEEP_SECONDS = 0.4
# Before that, it trains as many of its stops as an estimate fits into this long.
SWEEP_JOB_SECONDS = 1
# A sweep is refused after this long, well before the browser would take the server for lost.
SWEEP_WAIT_SECONDS = 20
# A worker has more threads than this, so that some are always free for quick answers.
MOST_WAITING_VIEWS = 56


def page(view: View, path: str, query: str) -> str | None:
    """The HTML of an opened link, with its plots as SVG. None if the server is too busy."""
    seconds = view.scene.seconds
    task = Task(call(site.opened, path, query), _html, (True,), seconds)
    try:
        return _run_view(task, most_ahead=4)
    except BusyError:
        return None


def update(request: UpdateRequest) -> Update:
    # Reading a table is slow itself, so its scene cannot be asked for its cost here.
    seconds = None if request.table else site.requested(request).scene.seconds
    task = Task(call(site.requested, request), _update, (request,), seconds, bool(request.table))
    return _run_view(task, MOST_WAITING_VIEWS)


def _run_view(task: Task[T], most_ahead: int) -> T:
    if task.seconds is None or task.seconds > LONG_SECONDS:
        return LONG.run(task, most_ahead=most_ahead // 4)
    if task.seconds > QUICK_SECONDS:
        return VIEWS.run(task, most_ahead=most_ahead, patience=task.seconds)
    return run_here(task)


def sweep(request: SweepRequest, *, urgent: bool) -> tuple[bytes, bool]:
    """Its JSON, and whether it has every stop. It is `urgent` if the user is at its slider."""
    if VIEWS.waiting and not urgent:
        raise BusyError
    # A piece that retrains takes as long as fifty that do not, so those must not queue behind it.
    slow = request.table or site.requested(request).scene.seconds > QUICK_SECONDS
    # A single view is most likely this user's own release, which the next drag need not wait for.
    if slow and VIEWS.waiting > 1:
        raise BusyError
    task = Task(call(site.requested, request), _sweep, (request,), private=bool(request.table))
    # One student's coarse pass makes a slider live, while another's fine one only smooths it.
    coarse = request.stops[0] % sweeping.COARSE_STEP == 0
    most_ahead, patience = (2, 10) if not urgent else (10, 0) if coarse else (4, 2)
    pool = SLOW_SWEEPS if slow else SWEEPS
    return pool.run(task, most_ahead=most_ahead, patience=patience, timeout=SWEEP_WAIT_SECONDS)


def export(request: ExportRequest) -> bytes:
    task = Task(call(site.requested, request), _export, (request,), private=bool(request.table))
    return LONG.run(task, most_ahead=12)


def with_prefix(text: str) -> str:
    """HTML, or JSON that holds HTML, with the server's prefix in its links."""
    for start in ('href="', 'href=\\"', 'src="', 'src=\\"'):
        text = text.replace(f"{start}/", start + CONFIG.prefix)
    return text


def _html(view: View, with_svg: bool) -> str:
    jobs.run(view.scene.jobs)
    return with_prefix(site.html(view, with_svg=with_svg))


def _update(view: View, request: UpdateRequest) -> Update:
    return updating.update(view, _html(view, request.with_svg), request.known)


def _sweep(view: View, request: SweepRequest) -> tuple[bytes, bool]:
    # Nothing of a table is cached, so a second request would have to train all over again.
    seconds = math.inf if request.table else SWEEP_SECONDS
    drawn = sweeping.sweep(
        view, request.slider, request.stops, request.known, seconds, SWEEP_JOB_SECONDS
    )
    return with_prefix(orjson.dumps(drawn).decode()).encode(), drawn["stops"] == request.stops


def _export(view: View, request: ExportRequest) -> bytes:
    return orjson.dumps(exporting.export(view, request), option=orjson.OPT_SERIALIZE_NUMPY)
