"""A sweep: the pictures and read-outs at many stops of one slider, drawn ahead of a drag."""

import math
import time
from bisect import bisect_right
from collections.abc import Collection, Sequence

from layouts.engine import jobs
from layouts.engine.cache import digest
from layouts.engine.call import EMPTY
from layouts.engine.messages import Edit, Sweep, Track
from layouts.engine.scene import Scene, Slot
from layouts.engine.settings import Number
from layouts.engine.view import View
from objectives.errors import InputError

# An ordinary frame is a tenth of this. A browser could not show a larger one within a drag's step.
MOST_FRAME_CHARACTERS = 300_000
# The first pass over a long slider takes the stops that are this many apart.
COARSE_STEP = 4


def pieces(count: int) -> list[list[int]]:
    """How a browser asks for so many stops: a coarse pass first, then the rest block by block.

    Every student asks for the same pieces wherever their thumb is, so the server can reuse them.
    """
    coarse = [i for i in range(count) if count <= 20 or i % COARSE_STEP == 0 or i == count - 1]
    blocks = (
        [i for i in range(count)[at : at + 32] if i not in coarse] for at in range(0, count, 32)
    )
    return [coarse, *filter(None, blocks)]


def sweep(
    view: View,
    key: str,
    stops: Sequence[int],
    known: Collection[str] = (),
    seconds: float = math.inf,
    job_seconds: float = math.inf,
) -> Sweep:
    """Draw the slider `key` at the first of these `stops`, and at as many more as time allows.

    The stops' jobs may take `job_seconds` by their estimate, and then the drawing `seconds`.
    """
    setting = view.link.settings.get(key)
    if not isinstance(setting, Number) or max(stops) >= len(setting.stops):
        raise InputError("This view no longer has that slider.")
    if view.scene.sweeping(key) == "never":
        raise InputError("This slider acts only on release.")

    # Both ends are looked at too, so that every part of one sweep moves the same slots.
    every = [
        view.edited(Edit(key=key, value=setting.write(setting.stops[i]))) for i in (*stops, 0, -1)
    ]
    slots = moving_slots([view.scene, *(each.scene for each in every)])
    keys = {key} | {
        k for each in every for k, _ in each.link.texts.items() - view.link.texts.items()
    }
    views = every[:-2]
    calls = {slot: [each.scene.contents.get(slot, EMPTY) for each in views] for slot in slots}
    wanted: dict[Slot, list[str]] = {slot: [] for slot in slots if digest(calls[slot]) not in known}
    if wanted:
        views = _affordable(views, job_seconds)
        jobs.run(job for each in views for job in each.scene.jobs)

    deadline = time.monotonic() + seconds
    for done in range(1, len(views) + 1):
        for slot, contents in wanted.items():
            contents.append(calls[slot][done - 1]())
        if sum(len(contents[-1]) for contents in wanted.values()) > MOST_FRAME_CHARACTERS:
            raise InputError("Its pictures are too detailed to draw ahead.")
        if time.monotonic() > deadline:
            break
    tracks = [
        Track(
            kind=slot.kind,
            name=slot.name,
            digest=digest(calls[slot][:done] if slot in wanted else calls[slot]),
            contents=_once_if_constant(wanted[slot]) if slot in wanted else None,
        )
        for slot in slots
    ]
    values = [{k: t for k, t in each.link.texts.items() if k in keys} for each in views[:done]]
    return Sweep(stops=list(stops[:done]), values=values, tracks=tracks)


def _affordable(views: list[View], seconds: float) -> list[View]:
    """The first view, and those after it whose jobs fit in `seconds` or add no work."""

    def work(count: int) -> float:
        return jobs.total_seconds(job for each in views[:count] for job in each.scene.jobs)

    return views[: bisect_right(range(1, len(views) + 1), max(seconds, work(1)), key=work)]


def moving_slots(scenes: Sequence[Scene]) -> list[Slot]:
    """The slots that differ among the scenes. If one layer of a plot does, all count."""
    first = scenes[0].contents
    moving = {slot for scene in scenes for slot in first if scene.contents.get(slot) != first[slot]}
    plots = {slot.name for slot in moving if slot.kind != "text"}
    return [s for s in first if s in moving or (s.kind != "text" and s.name in plots)]


def _once_if_constant(contents: list[str]) -> list[str]:
    return contents[:1] if len(set(contents)) == 1 else contents
