"""The conversation with a browser in motion: every stop of one slider, drawn ahead of the hand."""

import math
import time
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, TypeVar

from markupsafe import escape
from pydantic import Field

from layouts import upload
from layouts.cache import remembered, stamp
from layouts.descent import trails
from layouts.fields import Number
from layouts.figures.layer import Layer
from layouts.link import Link
from layouts.messages import Name, ViewMessage
from layouts.scene import Part
from layouts.site import PAGES

T = TypeVar("T")


class SweepRequest(ViewMessage):
    slider: Name
    # Stamps of the tracks that the browser already holds.
    known: Annotated[tuple[Name, ...], Field(max_length=200)] = ()


class UnfinishedError(Exception):
    """The sweep's time is up. What it drew is cached, so asking again gets further."""


def sweep(request: SweepRequest, seconds: float = math.inf) -> dict[str, Any]:
    """For each slot that the slider changes, a track of its contents at every stop.

    `carried` gives, for each stop, the other settings that the slider pushes along with it.
    `stale` names the plots that cannot follow, and are redrawn only on release.
    """
    page, key = PAGES[request.page], request.slider
    table = upload.decoded(request.table) if request.table else None
    start = Link(request.values, table=table)
    scene = page.scene(start)
    field = start.fields[key]
    if not isinstance(field, Number) or not field.step or not scene.sweeps(key):
        raise ValueError(f"{key} is not a slider that is drawn ahead")

    links = [Link(request.values | {key: stop}, fresh=[key], table=table) for stop in field.stops]
    scenes = [page.scene(link) for link in links]
    deadline = time.monotonic() + seconds
    for runs in _until(deadline, zip(*(scene.runs for scene in scenes), strict=True)):
        trails(runs)
    # Hardly two students train the same run, so its frames are not worth their room in a cache.
    draw = _drawn if page.trains else markup
    tracks = {}
    for slot in scenes[0].live_parts:
        parts = [scene.live_parts[slot] for scene in scenes]
        if any(part != parts[0] for part in parts):
            name = stamp(parts)
            frames = (
                None if name in request.known else [draw(slot, p) for p in _until(deadline, parts)]
            )
            tracks[slot] = {"stamp": name, "frames": frames}
    carried = [
        {name: text for name, text in link.texts.items() if text != request.values.get(name)}
        for link in links
    ]
    stale = [
        name
        for name, plot in scenes[0].plots.items()
        if any(scene.plots[name].frame != plot.frame for scene in scenes)
    ]
    return {"tracks": tracks, "carried": carried, "stale": stale}


def _until(deadline: float, items: Iterable[T]) -> Iterator[T]:
    for item in items:
        if time.monotonic() > deadline:
            raise UnfinishedError
        yield item


def _drawn(slot: str, part: Part[Any]) -> str:
    return str(part().svg() if "/" in slot else escape(part()))


def markup(slot: str, part: Part[Any]) -> str:
    """A layer or a text, as the HTML that the browser swaps in. A layer's slot has a / in it."""
    return _svg(part).decode() if "/" in slot else _html(part)


# Sized in bytes, with an allowance for the key. Read-outs differ from student to student, and
# would push the costly, shared pictures out of a common cache.
@remembered(40_000_000, size=lambda svg: len(svg) + 1000)
def _svg(layer: Part[Layer]) -> bytes:
    return _drawn("/", layer).encode()


@remembered(6_000_000, size=lambda html: 2 * len(html) + 1000)
def _html(text: Part[str]) -> str:
    return _drawn("", text)
