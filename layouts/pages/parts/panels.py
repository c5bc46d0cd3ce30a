"""A list of objectives, each with parameters of its own, which the user can add to and prune."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlencode

import htpy as h
from htpy import Node

from layouts.components import controls, readouts, slots
from layouts.components.arrangement import fold
from layouts.components.rendering import control
from layouts.engine.call import Call, call
from layouts.engine.link import Link, Texts
from layouts.engine.scene import Action, Changes
from layouts.engine.settings import Text
from layouts.figures.curves import Entry
from layouts.figures.palette import line_style
from layouts.pages.parts import formula
from layouts.pages.parts.objective import (
    OBJECTIVE,
    caption,
    draw_again,
    parameter_controls,
    take_tuned,
    typed_length,
)
from objectives import GROUPS, Objective
from objectives.errors import InputError
from objectives.formula.objective import Formula

DIAGRAM = "diagram"
# The last panel to be removed, written as a query, so that it can be brought back.
REMOVED = Text("_removed", "The removed panel")


@dataclass(frozen=True)
class Panel:
    """The hit and miss diagram has no objective."""

    number: int
    objective: Objective | None

    @property
    def key(self) -> str:
        return self.objective.key if self.objective else DIAGRAM

    def texts(self, head: str = "tanh") -> dict[str, Call[Node]]:
        if isinstance(self.objective, Formula):
            return {f"reading-{self.number}": call(formula.explanation, self.objective, head)}
        return {}

    def card(self, link: Link, *contents: Node, href: str = "") -> Node:
        """Its heading, then `contents`, then its outcome and its objective's controls."""
        i, objective = self.number, self.objective
        named = {"aria_label": f"Remove panel {i}", "data_once": True}
        remove = control(PanelList.key, controls.button("×", "remove", str(i), ".remove", **named))
        inputs = objective is not None and parameter_controls(objective, f"{i}.")
        if isinstance(objective, Formula):
            reading = [slots.text(f"reading-{i}"), formula.reading_menu(link, objective, f"{i}.")]
            inputs = [
                formula.box(link, f"{i}."),
                inputs,
                readouts.formula(objective.latex_for(link.texts.get("head", "tanh")), wraps=True),
                reading,
            ]
        elif objective and objective.refusal(link.texts.get("head", "tanh")):
            inputs = None
        name = slots.text(f"heading-{i}")
        return h.section(".panel")[
            h.header[h.h2[h.a(href=href, title="Open in Explore")[name] if href else name], remove],
            contents,
            h.div(".caption")[slots.text(f"outcome-{i}")],
            h.div[inputs],
        ]


@dataclass(frozen=True)
class PanelList:
    """The setting that lists the panels. Panel 3's β then has the key `3.beta`.

    presets: parameters that differ from their objective's defaults, in the default list alone.
    """

    default: tuple[str, ...]
    most: int
    presets: Mapping[str, float] = field(default_factory=dict, hash=False)
    key = "panels"
    label = "The list of panels"

    def parse(self, text: str) -> tuple[str, ...]:
        extra = DIAGRAM if DIAGRAM in self.default else None
        words = [word.strip().casefold() for word in re.split("[,;]", text) if word.strip()]
        keys = tuple(word if word == extra else OBJECTIVE.parse(word) for word in words)
        if not 0 < len(keys) <= self.most:
            raise InputError(f"must hold 1 to {self.most} entries")
        return keys

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)

    def take(self, link: Link) -> list[Panel]:
        keys = link.take(self)
        link.take(REMOVED)
        presets = self.presets if keys == self.default else {}
        panels = [
            Panel(i, None if key == DIAGRAM else take_tuned(link, key, f"{i}.", presets))
            for i, key in enumerate(keys, 1)
        ]
        if (
            typed_length(panel.objective for panel in panels if panel.objective)
            > formula.MOST_TYPED
        ):
            raise InputError(formula.TOO_LONG)
        return [Panel(i, objective) for i, objective in enumerate(link.objectives, 1)] or panels

    def adder(self, link: Link) -> Node:
        """A folded list with a button for each panel that can be added."""
        groups = {
            heading: [controls.button(o.short_name, "add", o.key, title=o.name) for o in members]
            for heading, members in GROUPS.items()
        }
        if DIAGRAM in self.default:
            groups["Fig. 1"] = [controls.button("Hit and miss", "add", DIAGRAM)]
        undo = link.texts[REMOVED.key] and controls.button(
            "Bring back the removed panel", "restore"
        )
        return control(
            self.key, undo, fold("Add a panel", *map(controls.chips, groups, groups.values()))
        )

    @property
    def actions(self) -> dict[str, Action]:
        typing = formula.actions(*(f"{i + 1}." for i in range(self.most)))
        own = {"add": self._add, "remove": self._remove, "restore": self._restore}
        return {**own, **typing, "redraw": draw_again}

    def _add(self, link: Link, key: str) -> Changes:
        return self._written(link, [*self._listed(link), {"objective": key}])

    def _remove(self, link: Link, number: str) -> Changes:
        panels = {str(i): panel for i, panel in enumerate(self._listed(link), 1)}
        removed = panels.pop(number, None)
        if not removed or not panels:
            raise InputError("At least one panel has to stay. Add another before you remove it.")
        undo = {REMOVED.key: urlencode({**removed, "number": number})}
        return {**self._written(link, [*panels.values()]), **undo}

    def _restore(self, link: Link, _: str) -> Changes:
        removed, panels = dict(parse_qsl(link.texts[REMOVED.key])), self._listed(link)
        if "objective" in removed and (number := removed.pop("number", "")).isdecimal():
            panels.insert(int(number[:2]) - 1, removed)
        return {**self._written(link, panels), REMOVED.key: None}

    def _listed(self, link: Link) -> list[Texts]:
        """Each panel's objective and settings, without its number."""
        return [
            {k.partition(".")[2]: text for k, text in link.texts.items() if k.startswith(f"{i}.")}
            | {"objective": key}
            for i, key in enumerate(link.texts[self.key].split(","), 1)
        ]

    def _written(self, link: Link, panels: list[Texts]) -> Changes:
        if len(panels) > self.most:
            raise InputError(f"There is room for {self.most} panels. Remove one first, by its ×.")
        changes: dict[str, str | None] = {key: None for key in link.texts if "." in key}
        for i, panel in enumerate(panels, 1):
            changes |= {f"{i}.{name}": text for name, text in panel.items() if name != "objective"}
        return changes | {self.key: ",".join(panel["objective"] for panel in panels)}


def entries(panels: list[Panel]) -> tuple[Entry, ...]:
    objectives = [panel.objective for panel in panels if panel.objective]
    return tuple(Entry(o, caption(o), line_style(o.key, i)) for i, o in enumerate(objectives))


def named(entry: Entry) -> Node:
    return [readouts.swatch(*entry.style), entry.name]


def legend(entries: tuple[Entry, ...]) -> Node:
    return readouts.legend(map(named, entries))


def glossary(panels: list[Panel]) -> Node:
    """The full names for the abbreviations in the panels' headings."""
    objectives = (panel.objective for panel in panels if panel.objective)
    names = {o.short_name: o.name for o in objectives if sum(map(str.isupper, o.short_name)) > 1}
    entries = [h.li[h.b[short], f" {name}"] for short, name in names.items()]
    return entries and h.ul(".glossary.hint")[entries]
