"""The conversation with a browser at rest: edits come in, and what they change goes out.

The browser holds the state, in the `view` that it was last sent, so any worker can answer.
"""

import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from dash import Patch, html, no_update

from layouts import controls, presentation, shell, upload
from layouts.cache import privately
from layouts.fields import Number
from layouts.figures.layer import Figure
from layouts.lanes import CostlyError, costly
from layouts.link import Link, is_private
from layouts.messages import Request, Shown
from layouts.moment import Moment, opened
from layouts.scene import Scene
from layouts.site import PAGES
from layouts.sweep import markup

Answer = tuple[dict[str, Any], list[Any], list[Any]]
NOTHING = Scene("", {})


# A request stops taking in edits after this long. The browser sends the rest again.
_SECONDS = 2


def answer(
    request: Request, shown: Shown | None, regions: Sequence[str], plots: Sequence[str]
) -> Answer:
    """`respond`, privately if need be, and with a word to the user if drawing fails."""
    if request.private:
        costly()
    with privately(request.private):
        try:
            return respond(request, shown, regions, plots)
        except CostlyError:
            raise
        except Exception:
            # The browser repeats an edit until it is answered, so even a fault needs an answer.
            # If the view fails without the edits too, it is the request that is at fault.
            unedited = request.model_copy(update={"query": "", "edits": [], "choices": {}})
            view, children, figures = respond(unedited, shown, regions, plots)
            logging.getLogger("loss-atlas").exception("Could not draw a view")
    view["number"] = max([view["number"], *(edit.number for edit in request.edits)])
    view["notices"] = ["That could not be drawn, so it has been undone."]
    return view, children, figures


def respond(
    request: Request, shown: Shown | None, regions: Sequence[str], plots: Sequence[str]
) -> Answer:
    """The next view, and new contents for those of the browser's regions and plots that differ."""
    table_edit = shown.table_edit if shown else None
    # A browser that has yet to hear that its upload was accepted still sends it as an edit.
    uploads = (e.value for e in request.edits if (e.key, e.number) == (upload.KEY, table_edit))
    content = next(uploads, request.table)
    table = upload.decoded(content) if content else None
    if shown is None:
        now = opened(request.path, request.query, table, request.choices)
        before, number = NOTHING, 0
    elif table is None and shown.remembered.get("data") == upload.KEY:
        raise ValueError("the view on screen is of a table, which must be sent with it")
    else:
        now = Moment(PAGES[shown.page], Link(shown.remembered, (), shown.remembered, table))
        before, number = now.scene, shown.number
    notices = list(now.link.notices)
    deadline = time.monotonic() + _SECONDS
    for edit in request.edits:
        if edit.number > number and time.monotonic() < deadline:
            held, now, number = now.link.table, now.edited(edit), edit.number
            table_edit = table_edit if now.link.table is held else number
            notices += now.link.notices

    painter = Painter(now, before, number)
    children = [painter.region(name) for name in regions]
    figures = [painter.plot(name) for name in plots]
    view = _view(now, number, notices, painter.plots_drawn) | {"table_edit": table_edit}
    return view, children, figures


@dataclass
class Painter:
    """Draws each changed region and plot once, whether it is new or already on the page."""

    now: Moment
    before: Scene = NOTHING
    number: int = 0
    figures: bool = True
    regions_drawn: list[str] = field(default_factory=list)
    plots_drawn: list[str] = field(default_factory=list)

    def region(self, name: str) -> Any:
        if name == "app":
            opening = not self.before.regions
            return self.filled(shell.around(self.now.page)) if opening else no_update
        wanted = self.now.scene.regions.get(name)
        if wanted in (None, self.before.regions.get(name)) or name in self.regions_drawn:
            return no_update
        return self._region(name)

    def plot(self, name: str) -> Any:
        wanted = self.now.scene.plots.get(name)
        if wanted in (None, self.before.plots.get(name)) or name in self.plots_drawn:
            return no_update
        figure, before = self._plot(name), self.before.plots.get(name)
        if before and before.ground and wanted and before.ground == wanted.ground:
            return _patched(before.figure(name), figure)
        return figure

    def _region(self, name: str) -> Any:
        self.regions_drawn.append(name)
        return self.filled(self.now.scene.regions[name]())

    def _plot(self, name: str) -> Figure:
        self.plots_drawn.append(name)
        figure = self.now.scene.plots[name].figure(name)
        # The browser watches for this stamp to know that Plotly has caught up.
        return figure | {"layout": figure["layout"] | {"datarevision": self.number}}

    def filled(self, children: Any) -> Any:
        """Components with their regions, figures and values put in."""
        link, sliders = self.now.link, _sliders(self.now.link)
        tree: Any = html.Div(children)
        for place in list(tree):
            match place:
                case {"region": name}:
                    tree[place].children = self._region(name)
                case {"plot": name} if self.figures:
                    tree[place].figure = self._plot(name)
                case {"sizer": name}:
                    tree[place].style = controls.plot_style(self.now.scene.plots[name].margin)
                case {"box": key}:
                    tree[place].value = link.texts[key]
                case {"text": key}:
                    tree[place].value = (
                        link.texts[key.replace("formula", "_draft")] or link.texts[key]
                    )
                case {"slider": key}:
                    tree[place].value = sliders[key]["position"]
        return children


def _patched(old: Figure, new: Figure) -> Figure | Patch:
    """Only what differs, so that a moved probe does not send the contours again."""
    if len(old["data"]) != len(new["data"]):
        return new
    patch = Patch()
    for i, (was, trace) in enumerate(zip(old["data"], new["data"], strict=True)):
        if trace != was:
            patch["data"][i] = trace
    patch["layout"] = new["layout"]
    return patch


def _sliders(link: Link) -> dict[str, dict[str, Any]]:
    return {
        key: {
            "label": _label(key, setting.label),
            "stops": setting.stops,
            "low": 0 if setting.rungs else setting.low,
            "step": setting.step,
            "position": setting.position(float(link.texts[key])),
        }
        for key, setting in link.fields.items()
        if isinstance(setting, Number) and setting.step
    }


def _label(key: str, label: str) -> str:
    panel, dot, _ = key.partition(".")
    return f"{label} (panel {panel})" if dot else label


def _view(now: Moment, number: int, notices: list[str], drawn: list[str]) -> dict[str, Any]:
    return {
        "page": now.page.path,
        "number": number,
        "remembered": now.remembered,
        "title": f"{now.scene.title} · Loss Atlas",
        "query": now.link.query,
        "values": now.link.texts,
        "sliders": _sliders(now.link),
        "labels": {
            key: _label(key, setting.label)
            for key, setting in now.link.fields.items()
            if not is_private(key)
        },
        "texts": {
            "hiding": presentation.hiding(now.link),
            **{name: markup(name, text) for name, text in now.scene.texts.items()},
        },
        "swept": [k for k in now.link.fields if now.scene.sweeps(k)],
        "table_digest": repr(now.link.table) if now.link.texts.get("data") == upload.KEY else None,
        "next_edit": now.scene.next_edit,
        "drawn": drawn,
        "notices": notices,
    }
