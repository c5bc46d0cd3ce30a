"""A list of objectives, each with parameters of its own, which the user can add to and prune."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from dash import html
from markupsafe import Markup

from layouts import controls, formula, tuning
from layouts.figures.curves import Entry
from layouts.figures.palette import pen
from layouts.link import Link, RefusalError, Texts
from layouts.scene import Action, Part, part
from layouts.text import typeset
from objectives import GROUPS, Objective
from objectives.formula.objective import Formula

DIAGRAM = "diagram"


@dataclass(frozen=True)
class Lineup:
    """The field that lists the panels. Panel 3's β then has the key `3.beta`.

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
        keys = tuple(word if word == extra else tuning.OBJECTIVE.parse(word) for word in words)
        if not 0 < len(keys) <= self.most:
            raise ValueError(f"must hold 1 to {self.most} entries")
        return keys

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)

    def take(self, link: Link) -> list["Panel"]:
        keys = link.take(self)
        presets = self.presets if keys == self.default else {}
        panels = [
            Panel(i, None if key == DIAGRAM else tuning.take_tuned(link, key, f"{i}.", presets))
            for i, key in enumerate(keys, 1)
        ]
        if tuning.typed_length(p.objective for p in panels if p.objective) > formula.MOST_TYPED:
            raise RefusalError(
                f"The panels' formulas go past the limit of {formula.MOST_TYPED} characters in "
                "all. Shorten one, or remove its panel."
            )
        return panels

    @property
    def actions(self) -> dict[str, Action]:
        typing = formula.actions(*(f"{i + 1}." for i in range(self.most)))
        return {"add": self._add, "remove": self._remove, "redraw": tuning.draw_again, **typing}

    def adder(self) -> html.Div:
        """A folded list with a button for each panel that can be added."""

        def buttons(members: tuple[Objective, ...]) -> list[html.Button]:
            return [controls.button(o.short_name, "add", o.key, title=o.name) for o in members]

        groups = [controls.chips(heading, buttons(members)) for heading, members in GROUPS.items()]
        if DIAGRAM in self.default:
            groups.append(
                controls.chips("Fig. 1", [controls.button("Hit and miss", "add", DIAGRAM)])
            )
        return html.Div(controls.fold("Add a panel", *groups), **controls.belongs_to(self.key))

    def _add(self, link: Link, key: str) -> Texts:
        if link.texts[self.key].count(",") + 1 >= self.most:
            raise RefusalError(f"There is room for {self.most} panels. Remove one first, by its ×.")
        # The parameters are restated because presets end with the default list.
        return {self.key: f"{link.texts[self.key]},{key}", **_numbered(link.texts)}

    def _remove(self, link: Link, number: str) -> Texts:
        keys, gone = link.texts[self.key].split(","), int(number)
        kept = [i for i in range(1, len(keys) + 1) if i != gone]
        changes = {self.key: ",".join(keys[i - 1] for i in kept)}
        for key, text in _numbered(link.texts).items():
            old, name = key.split(".")
            if int(old) in kept:
                changes[f"{kept.index(int(old)) + 1}.{name}"] = text
        return changes


@dataclass(frozen=True)
class Panel:
    """The hit and miss diagram has no objective."""

    number: int
    objective: Objective | None

    @property
    def key(self) -> str:
        return self.objective.key if self.objective else DIAGRAM

    def texts(self, link: Link) -> dict[str, Part[str]]:
        if not isinstance(self.objective, Formula):
            return {}
        complaint = formula.draft_complaint(link, f"{self.number}.")
        return {
            f"typeset-{self.number}": part(_typeset, self.objective),
            f"refusal-{self.number}": part(formula.refusal, complaint),
        }

    def regions(self) -> dict[str, Part[object]]:
        if self.objective is None:
            return {}
        fields = tuple(tuning.parameter_fields(self.objective, f"{self.number}.").values())
        regions = {f"tuning-{self.number}": part(tuning.parameter_controls, fields)}
        if isinstance(self.objective, Formula):
            text = self.objective.formula
            regions[f"reading-{self.number}"] = part(formula.inputs, text, f"{self.number}.")
        return dict(regions)


def entries(panels: list[Panel]) -> tuple[Entry, ...]:
    """The panels' objectives, each with its caption and pen."""
    objectives = [panel.objective for panel in panels if panel.objective]
    return tuple((o, tuning.caption(o), pen(o.key, i)) for i, o in enumerate(objectives))


def card(number: int, key: str, *contents: Any) -> html.Section:
    """A panel's heading, then `contents`, then its objective's controls."""
    remove = controls.button(
        "×",
        "remove",
        str(number),
        "remove",
        aria_label=f"Remove panel {number}",
        data_control=Lineup.key,
    )
    inputs: list[Any] = [] if key == DIAGRAM else [controls.region(f"tuning-{number}", "tuning")]
    if key == "formula":
        box = controls.text_box(formula.text_field(f"{number}."))
        inputs = [
            box,
            controls.text(f"refusal-{number}"),
            *inputs,
            controls.text(f"typeset-{number}"),
            controls.region(f"reading-{number}"),
        ]
    heading = html.Header([controls.text(f"heading-{number}"), remove])
    return html.Section([heading, *contents, html.Div(inputs)], className="panel")


def _typeset(typed: Formula) -> Markup:
    shown = Markup('<div class="formula">{}</div>').format(typeset(typed.latex))
    return shown + formula.explanation(typed)


def _numbered(texts: Texts) -> dict[str, str]:
    return {key: text for key, text in texts.items() if "." in key}
