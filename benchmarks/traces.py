"""What a Chromium trace of one drag says, between the marks that `camera.js` leaves in it."""

import math
from bisect import bisect_left
from typing import Any

# Recording costs time itself, so each measure asks only for the categories that it reads.
TASKS = ["blink.user_timing", "toplevel"]
FRAMES = ["blink.user_timing", "disabled-by-default-devtools.timeline.frame"]


class Trace:
    """Its times are in microseconds."""

    def __init__(self, events: list[dict[str, Any]], stops: int) -> None:
        self.stops = stops  # No app can show more pictures than the hand has reached stops.
        [press] = (event for event in events if event["name"] == "press")
        self.events = sorted((e for e in events if e["pid"] == press["pid"]), key=lambda e: e["ts"])
        self.main_thread = press["tid"]
        self.start: int = press["ts"]
        [self.end] = self._times("release")
        self.pictures = [time for time in self._times("picture") if self.start < time < self.end]
        self.seconds = float(self.end - self.start) / 1e6

    def _times(self, name: str) -> list[int]:
        return [event["ts"] for event in self.events if event["name"] == name]

    def step_ms(self) -> float:
        """The main thread's CPU time from one picture to the next; infinite if none followed."""
        if len(self.pictures) < 2:
            return math.inf
        total, busy_until = 0, self.pictures[0]
        for event in self.events:
            # A task within another is already part of that one's time.
            outermost = "tdur" in event and busy_until <= event["ts"] < self.pictures[-1]
            if outermost and event["tid"] == self.main_thread:
                total, busy_until = total + event["tdur"], event["ts"] + event["dur"]
        return total / 1000 / (len(self.pictures) - 1)

    def frames(self) -> int:
        """How many screen refreshes brought a new picture.

        A picture reaches the screen with the first frame that the main thread commits after drawing
        it and that the compositor then presents.
        """
        states: dict[str, str] = {}
        committed: dict[str, int] = {}
        frames: list[tuple[int, int]] = []  # When each was committed, and when presented.
        for event in self.events:
            report = str(event.get("id2"))
            match event["name"], event["ph"]:
                case "PipelineReporter", "b":
                    states[report] = event["args"]["frame_reporter"]["state"]
                case "SendBeginMainFrameToCommit", "e" if "PRESENTED" in states.get(report, ""):
                    committed[report] = event["ts"]
                case "PipelineReporter", "e" if report in committed:
                    frames.append((committed.pop(report), event["ts"]))
        frames.sort()
        places = (bisect_left(frames, (time, 0)) for time in self.pictures)
        return len({frames[place][1] for place in places if place < len(frames)})
