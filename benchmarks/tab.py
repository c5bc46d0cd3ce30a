"""What an open page remembers and sends, as in `assets/session.js`, but with no browser."""

import json
from collections.abc import Iterator
from random import Random
from typing import Any

from pydantic_core import from_json

CALLBACK = "/_dash-update-component"
OBJECTIVES = ["mse", "an", "cfm", "mls", "ce", "nce", "tn", "focal", "gce", "huber"]
SWITCHES = {
    "class": ("1", "2"),
    "levels": ("even", "log"),
    "shade": ("off", "on"),
    "field": ("gradient", "signal"),
}


class Tab:
    def __init__(self, path: str, query: str = "") -> None:
        self.path, self.query = path, query
        self.view: dict[str, Any] = {}
        self.shown: Any = None
        # For each region, the ids of the regions and plots directly inside it.
        self.inside: dict[str, list[dict[str, str]]] = {}

    def message(self, edit: tuple[str, str] | None = None) -> bytes:
        """The callback's request for an edit, or for the opening view."""
        edits = (
            [{"number": self.view["number"] + 1, "key": edit[0], "value": edit[1]}] if edit else []
        )
        request = {"path": self.path, "query": self.query, "edits": edits, "table": None}
        places = list(self._places({"region": "app"}))
        body = {
            "output": '..view.data...shown.data...{"region":["ALL"]}.children...'
            '{"plot":["ALL"]}.figure..',
            "outputs": [
                {"id": "view", "property": "data"},
                {"id": "shown", "property": "data"},
                [{"id": place, "property": "children"} for place in places if "region" in place],
                [{"id": place, "property": "figure"} for place in places if "plot" in place],
            ],
            "inputs": [{"id": "request", "property": "data", "value": request}],
            "state": [{"id": "shown", "property": "data", "value": self.shown}],
            "changedPropIds": ["request.data"],
        }
        return json.dumps(body).encode()

    def receive(self, reply: bytes) -> None:
        changes = from_json(reply)["response"]
        self.view, self.shown = changes.pop("view")["data"], changes.pop("shown")["data"]
        self.query = f"?{self.view['query']}"
        for place, props in changes.items():
            if name := json.loads(place).get("region"):
                self.inside[name] = list(self._survey(props["children"]))

    def _places(self, place: dict[str, str]) -> Iterator[dict[str, str]]:
        yield place
        for inner in self.inside.get(place.get("region", ""), []):
            yield from self._places(inner)

    def _survey(self, node: Any) -> Iterator[dict[str, str]]:
        match node:
            case {"props": {"id": {"region": name}} as props}:
                self.inside[name] = list(self._survey(props.get("children")))
                yield {"region": name}
            case {"props": {"id": {"plot": name}}}:
                yield {"plot": name}
            case {"props": {"children": children}}:
                yield from self._survey(children)
            case list():
                for child in node:
                    yield from self._survey(child)


def explore_edit(view: dict[str, Any], random: Random) -> tuple[str, str]:
    """Four in ten move a slider, if there is one; three a probe; the rest are buttons."""
    [kind] = random.choices(["slider", "probe", "objective", "switch"], [40, 30, 15, 15])
    if kind == "slider" and view["sliders"]:
        return _slid(view, random.choice(list(view["sliders"])), random)
    if kind == "probe":
        return "place-pin", f"{random.uniform(-1, 1):.2f} {random.uniform(-1, 1):.2f}"
    options = SWITCHES if kind == "switch" else {"objective": OBJECTIVES}
    key = random.choice(list(options))
    return key, random.choice([value for value in options[key] if value != view["values"][key]])


def train_edit(view: dict[str, Any], random: Random) -> tuple[str, str]:
    """All but a move of the epoch train four networks again."""
    key = random.choice(["seed", "share", "flipped", "hidden", "scale", "epoch"])
    return (key, str(random.randrange(1000))) if key == "seed" else _slid(view, key, random)


def _slid(view: dict[str, Any], key: str, random: Random) -> tuple[str, str]:
    stops = view["sliders"][key]["stops"]
    return key, random.choice([stop for stop in stops if stop != view["values"][key]])
