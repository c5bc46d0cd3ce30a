"""A link in; a figure, its numbers, its Python or a whole saved page out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import plotly.graph_objects as go

from layouts.engine.cache import request_cache
from layouts.engine.link import Upload
from layouts.engine.messages import ExportRequest
from layouts.engine.plot import Plot
from layouts.engine.query import trimmed_path
from layouts.engine.scene import ALL_PANELS
from layouts.engine.view import View
from layouts.export import slides, tables
from layouts.export.saved_page import SavedPage, saved_page, suggested_sliders
from layouts.export.tables import Column
from layouts.figures.series import Series, spreadsheet
from layouts.pages import site
from layouts.pages.lessons.page import UNVEILED
from layouts.pages.parts.head import HEAD
from objectives import Objective, pytorch
from objectives.errors import InputError

# A server gives up on a saved page after this long.
PAGE_SECONDS = 30


def export(view: View, request: ExportRequest) -> dict[str, Any]:
    """The browser's view, or one of its plots, in the form that it asks for."""
    if request.kind == "sliders":
        return {"text": " ".join(suggested_sliders(view))}
    if request.kind == "page":
        return {"text": saved_page(view, request.sliders, PAGE_SECONDS).html}
    plots = _plots_in(view, request.plot)
    if request.kind == "figure":
        return _drawn(plots)
    if request.kind == "csv":
        series = [each for plot in plots for each in _series(plot, titled=len(plots) > 1)]
        return {"text": spreadsheet(*plots[0].axes.axis_titles, series)}
    if request.kind == "pytorch":
        if len(plots) > 1 or plots[0].objective is None:
            raise InputError("Choose a figure that shows one objective.")
        return {"text": pytorch.source(plots[0].objective, plots[0].head)}
    return {"text": _python(view, request.plot)}


def figure(link: str, plot: str, *args: Any, **options: Any) -> Any:
    """The Plotly figure called `plot` in a view. The other arguments are those of `open_view`."""
    return go.Figure(_drawn(_plots_in(open_view(link, *args, **options), plot)))


def page(link: str, *args: Any, sliders: Sequence[str] | None = None, **options: Any) -> SavedPage:
    """A view as one HTML file, in which the `sliders` with these keys work.

    By default they are as many as make a small file. The other arguments are those of `open_view`.
    """
    keys = [sliders] if isinstance(sliders, str) else sliders
    with request_cache(private=False):
        return saved_page(open_view(link, *args, **options), keys)


def open_view(
    link: str,
    table: str | Path | None = None,
    settings: Mapping[str, str] = {},
    *,
    objectives: Objective | Iterable[Objective] = (),
    label: Column | None = None,
    left_out: Iterable[Column] | None = None,
    x: Column | None = None,
    y: Column | None = None,
    sheet: str | None = None,
    header: bool | None = None,
) -> View:
    """The view that `link` opens, with no server.

    objectives: those to show in place of the link's: one on Explore, or one for each panel.
    table: the file for a view of your own data. Columns go by name, or by position from 0.
    label, left_out: on Train, the column to predict, and all the columns that are not features.
    x, y: on Fit, the two columns.
    sheet, header: a workbook's sheet, and whether the first row names the columns.
    settings: any others that a link leaves out, such as the points added to a table on Fit.
    """
    address, _, query = link.partition("#")[0].partition("?")
    own = (objectives,) if isinstance(objectives, Objective) else tuple(objectives)
    if not all(isinstance(objective, Objective) for objective in own):
        raise InputError("objectives must come from `objectives.get` or `objectives.from_torch`")
    upload = Upload.of(Path(table).read_bytes()) if table else None
    private = {f"_{key}": text for key, text in settings.items()} | dict(settings)
    private[UNVEILED.key] = "on"
    if upload:
        roles = {"label": label, "x": x, "y": y}
        private |= tables.private_settings(upload, roles, left_out, sheet, header, settings)
    elif any(argument is not None for argument in (label, left_out, x, y, sheet, header)):
        raise InputError("Columns belong to a table. Pass its file as `table`.")
    view = site.opened(_page_path(address), query, upload, private, own)
    if view.link.lacks_upload:
        raise InputError("A link never carries a table. Pass its file as `table`.")
    if view.link.notices or view.scene.waiting_for:
        raise InputError(" ".join(view.link.notices) or view.scene.waiting_for)
    for objective in own:
        if refusal := objective.refusal(view.link.texts.get(HEAD.key, HEAD.default)):
            raise InputError(refusal)
    if own and not any(each.objective for each in view.scene.plots.values()):
        raise InputError("only Explore, Compare and Train can show `objectives`")
    return view


def _plots_in(view: View, name: str) -> list[Plot]:
    named = {key: [plot] for key, plot in view.scene.plots.items()}
    if view.scene.panels:
        named[ALL_PANELS] = view.scene.panels
    if name not in named:
        raise InputError(f"this view has no plot {name!r}; it has: {', '.join(named)}")
    return named[name]


def _drawn(plots: list[Plot]) -> dict[str, Any]:
    return slides.side_by_side(plots) if len(plots) > 1 else slides.for_slides(plots[0])


def _series(plot: Plot, *, titled: bool) -> list[Series]:
    layers = [*(layer() for layer in plot.layers.values()), slides.pins(plot)]
    series = [each for layer in layers for each in layer.series()]
    return [replace(s, name=f"{plot.title}: {s.name}") for s in series] if titled else series


def _page_path(address: str) -> str:
    """The page at an address, which may start with a host and a server's prefix."""
    path = unquote(urlsplit(address).path).casefold()
    _, lessons, name = f"/{trimmed_path(path)}".rpartition("/lessons/")
    if lessons and not site.page_at(f"lessons/{name}"):
        raise InputError(f"there is no lesson {name!r}; set ATLAS_LESSONS to the folder it is in")
    if lessons:
        return f"lessons/{name}"
    last = name.rpartition("/")[2]
    if site.page_at(last):
        return last
    if "/" in path.rpartition(last)[2]:  # A prefix alone, as in /atlas/, leads to Explore.
        return ""
    raise InputError(f"there is no page {last!r}")


def _python(view: View, plot: str) -> str:
    arguments = [repr(f"/{view.page.path}?{view.link.query}".removesuffix("?")), repr(plot)]
    arguments += [f"{name}={value!r}" for name, value in tables.arguments(view.link).items()]
    listed = ", ".join(arguments)
    if arguments[2:]:
        listed = "".join(f"\n    {argument}," for argument in arguments) + "\n"
    return (
        "# First install Loss Atlas: run `pip install .` in its folder.\n"
        "from layouts.export import figure\n\n"
        f"view = figure({listed})\n"
        "view.show()\n"
    )
