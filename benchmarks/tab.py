"""What an open page remembers and sends, as in `assets/scripts`, but with no browser."""

import re
from random import Random
from typing import Any, NamedTuple

import orjson

from layouts.components.controls import PLAYED
from layouts.engine.sweep import pieces
from objectives import CATALOG

CALLBACK = "/_dash-update-component"
OBJECTIVES = ["mse", "an", "cfm", "mls", "ce", "nce", "tn", "focal", "gce", "huber"]
SWITCHES = {
    "class": ("1", "2"),
    "levels": ("even", "log"),
    "shade": ("off", "on"),
    "field": ("gradient", "signal"),
}
_SLIDER = re.compile(r'data-slider="(.+?)" data-stops="(.+?)".+? data-sweeping="(.+?)"')

Edit = tuple[str, str]


class Slider(NamedTuple):
    stops: list[str]
    sweeping: str


class Tab:
    def __init__(self, page: str, **settings: str) -> None:
        self.page, self.settings = page, settings
        self.sliders: dict[str, Slider] = {}
        self.known: dict[str, list[str]] = {}
        self.calls = 0

    def message(self, edit: Edit | None = None) -> bytes:
        """The callback's request for an edit, or for the opening view."""
        self.calls += 1
        request = {
            "page": self.page,
            "settings": self.settings,
            "edits": [{"key": edit[0], "value": edit[1]}] if edit else [],
            "known": [digest for digests in self.known.values() for digest in digests],
            "call": self.calls,
        }
        return orjson.dumps(
            {
                "output": "update.data",
                "outputs": {"id": "update", "property": "data"},
                "inputs": [{"id": "request", "property": "data", "value": request}],
                "changedPropIds": ["request.data"],
            }
        )

    def receive(self, reply: bytes) -> list[str]:
        """Take in an update, and return its notices."""
        update = orjson.loads(reply)["response"]["update"]["data"]
        self.settings = update["view"]["settings"]
        self.sliders = {
            key: Slider(stops.split(), sweeping)
            for key, stops, sweeping in _SLIDER.findall(update["html"])
        }
        for name, figure in update["figures"].items():
            self.known[name] = [figure["digest"], figure["background_digest"]]
        return list(update["view"]["notices"])

    def sweeps(self, near: str = "") -> list[dict[str, Any]]:
        """Every piece of the sliders that are near or likely, and the coarse pass of the others."""
        chosen = CATALOG[self.settings.get("objective", "mse")]
        whole = {near, *PLAYED, *([] if self.page else chosen.parameters)}
        requests = []
        for key, slider in sorted(self.sliders.items(), key=lambda item: item[0] != near):
            if slider.sweeping == "ahead" or (key == near and slider.sweeping != "never"):
                settings = {name: text for name, text in self.settings.items() if name != key}
                view = {"page": self.page, "settings": settings, "edits": [], "slider": key}
                wanted = pieces(len(slider.stops))[: None if key in whole else 1]
                requests += [view | {"stops": stops} for stops in wanted]
        return requests

    def slid(self, key: str, random: Random) -> Edit:
        return key, random.choice(
            [s for s in self.sliders[key].stops if s != self.settings.get(key)]
        )


def explore_edit(tab: Tab, random: Random) -> Edit:
    """Four in ten move a slider, if there is one; three a probe; the rest are buttons."""
    [kind] = random.choices(["slider", "probe", "objective", "switch"], [40, 30, 15, 15])
    if kind == "slider" and tab.sliders:
        return tab.slid(random.choice(list(tab.sliders)), random)
    if kind == "probe":
        return "place-pin", f"{random.uniform(-1, 1):.2f} {random.uniform(-1, 1):.2f}"
    options = SWITCHES if kind == "switch" else {"objective": OBJECTIVES}
    key = random.choice(list(options))
    # A view leaves its defaults out of its settings, and each default is listed first.
    current = tab.settings.get(key, options[key][0])
    return key, random.choice([value for value in options[key] if value != current])


def train_edit(tab: Tab, random: Random) -> Edit:
    """All but a move of the epoch train four networks again."""
    key = random.choice(["seed", "share", "flipped", "hidden", "scale", "epoch"])
    return (key, str(random.randrange(1000))) if key == "seed" else tab.slid(key, random)


def own_edit(tab: Tab, random: Random) -> Edit:
    """A value that nobody else has, so that no cache holds its result."""
    key, low, high = {
        "train": ("rate", 0.05, 1),
        "compare": ("start1", -0.99, 0.99),
        "fit": ("spread", 0.02, 0.4),
    }[tab.page]
    return key, f"{random.uniform(low, high):.4f}"
