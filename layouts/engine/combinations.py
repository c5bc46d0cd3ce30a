"""The frames of a saved page: every combination of the stops of some sliders."""

import math
import time
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from layouts.engine import jobs
from layouts.engine.call import EMPTY, Call
from layouts.engine.messages import Edit
from layouts.engine.settings import Number
from layouts.engine.sweep import moving_slots
from layouts.engine.view import View
from objectives.errors import InputError

MOST_FRAMES = 4000
# A frame of a slider that retrains costs as much as several others.
MOST_RETRAINED = 600
CHOOSE_FEWER = "Choose fewer sliders to stay live."


def dependencies(view: View, sliders: Sequence[Number]) -> dict[Number, list[Number]]:
    """For each slider, those whose stops its frames depend on, itself last."""

    def matters(other: Number, own: Number) -> bool:
        middle = own.stops[len(own.stops) // 2]
        ends = (
            _moved(view, [other, own], [end, middle]) for end in (other.stops[0], other.stops[-1])
        )
        first, last = (each.scene.contents for each in ends)
        return first != last

    return {own: [*(s for s in sliders if s != own and matters(s, own)), own] for own in sliders}


def fits(view: View, sliders: Sequence[Number], share: float = 1) -> bool:
    """Whether these sliders' frames stay within this `share` of the limits."""
    groups = dependencies(view, sliders).values()
    frames = sum(math.prod(len(slider.stops) for slider in group) for group in groups)
    retrained = math.prod(len(s.stops) for s in sliders if view.scene.sweeping(s.key) != "ahead")
    return frames <= share * MOST_FRAMES and retrained <= share * MOST_RETRAINED


def frames(view: View, sliders: Sequence[Number], seconds: float = math.inf) -> dict[str, Any]:
    """The data that `assets/saved-page.js` describes."""
    if not fits(view, sliders):
        raise InputError(f"These sliders have too many combinations for one file. {CHOOSE_FEWER}")
    deadline = time.monotonic() + seconds
    groups = dependencies(view, sliders)
    views = {own: list(_combinations(view, group)) for own, group in groups.items()}
    scenes = [each.scene for group in views.values() for each in group]
    slots = moving_slots([view.scene, *scenes])

    drawn: dict[Call[str], str] = {}
    for start in range(0, len(scenes), 32):
        if time.monotonic() > deadline:
            raise InputError(f"Drawing all these frames takes too long. {CHOOSE_FEWER}")
        some = scenes[start : start + 32]
        jobs.run(job for scene in some for job in scene.jobs)
        calls = {scene.contents.get(slot, EMPTY) for scene in some for slot in slots}
        drawn |= {each: each() for each in calls - drawn.keys()}
    # One slot's frames are much alike, so they compress best side by side.
    ordered = dict.fromkeys(
        drawn[scene.contents.get(slot, EMPTY)] for slot in slots for scene in scenes
    )
    positions = {html: position for position, html in enumerate(ordered)}

    def frame(of: View, group: list[Number]) -> Any:
        contents = [positions[drawn[of.scene.contents.get(slot, EMPTY)]] for slot in slots]
        return {slider.key: of.link.texts[slider.key] for slider in group}, contents

    return {
        "slots": [list(slot) for slot in slots],
        "contents": list(ordered),
        "sliders": {
            own.key: {
                "keys": [s.key for s in group],
                "frames": [frame(each, group) for each in views[own]],
            }
            for own, group in groups.items()
        },
    }


def _combinations(view: View, group: Sequence[Number]) -> Iterator[View]:
    return (_moved(view, group, stops) for stops in product(*(slider.stops for slider in group)))


def _moved(view: View, sliders: Sequence[Number], values: Sequence[float]) -> View:
    """The view with the sliders at these values, where the last is the one in the user's hand."""
    *others, (key, text) = (
        (s.key, s.write(value)) for s, value in zip(sliders, values, strict=True)
    )
    if others:
        view = view.with_settings(view.settings | dict(others))
    return view.edited(Edit(key=key, value=text))
