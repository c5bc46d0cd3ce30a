"""Compare: the paper's figures side by side, racing from one start."""

from typing import Any

from dash import html
from markupsafe import Markup

from layouts import controls, descent, lineup, probes, tuning
from layouts.figures import curves
from layouts.figures.curves import Entry
from layouts.figures.frame import Axis, chart, output_plane
from layouts.figures.surfaces import contours, hit_and_miss
from layouts.link import Link, address
from layouts.scene import Page, Part, Plot, Scene, part
from layouts.text import legend, number, percent, swatch, table
from objectives import Objective, get
from objectives.analysis.curves import signal_curve
from objectives.analysis.descent import Descent
from objectives.analysis.ranking import misranked_hits

PAPER = (None, *map(get, ["mse", "cfm", "mls", "ce", "nce"]), get("nce", n=4), get("tn"))
PANELS = lineup.Lineup(
    default=tuple(objective.key if objective else lineup.DIAGRAM for objective in PAPER),
    most=12,
    presets={"7.n": 4},
)
WRONG_EXTREME, NEAR_TARGET = -0.99, 0.9


def layout() -> list[Any]:
    side = [
        html.H1("Compare objectives"),
        html.P(
            "Click a start on any plot, then play: each objective descends through the sigmoid.",
            className="hint",
        ),
        html.Div([controls.player(descent.STEP), controls.slider(descent.RATE)], className="dock"),
        html.Div([controls.region("descent", "stack"), PANELS.adder()], className="options"),
    ]
    charts = [
        controls.view(
            "signals",
            "Error signal",
            caption="How hard each teaches y₁, from the wrong extreme to its target, +1.",
        ),
        controls.view(
            "optima",
            "Optimal output",
            caption="Only a curve along the grey band, y₁ = 2Q − 1, yields probabilities.",
        ),
    ]
    below = [html.Div(charts, className="views"), controls.text("legend"), controls.text("table")]
    return [controls.workspace(side, controls.region("gallery", "gallery"), below)]


def gallery(keys: tuple[str, ...]) -> list[html.Section]:
    return [
        lineup.card(
            i,
            key,
            controls.plot(f"panel-{i}", click=True),
            controls.text(f"outcome-{i}", "caption"),
        )
        for i, key in enumerate(keys, 1)
    ]


def scene(link: Link) -> Scene:
    panels = PANELS.take(link)
    how, step = descent.take_descent(link)
    entries = lineup.entries(panels)
    plane = part(output_plane, pins=(("Start", how.start),))
    posterior = Axis("Q, the probability of class 1", (0, 1), (0, 0.25, 0.5, 0.75, 1))
    regions: dict[str, Part[Any]] = {
        "page": part(layout),
        "descent": part(descent.settings, descent.switches_for(o for o, _, _ in entries)),
        "gallery": part(gallery, tuple(p.key for p in panels)),
    }
    equalised = ", equalised" if how.equalised else ""
    plots = {
        "signals": Plot(
            f"Error signal against the output{equalised}",
            part(chart, Axis("y₁"), Axis(f"δ₁{equalised}")),
            part(curves.error_signals, entries, equalised=how.equalised),
        ),
        "optima": Plot(
            "Optimal output against the probability",
            part(chart, posterior, Axis("best y₁", (-1.04, 1.04))),
            part(curves.optimal_outputs, entries),
        ),
    }
    texts: dict[str, Part[str]] = {
        "legend": part(legend, entries),
        "table": part(summary, entries, how),
    }
    for panel in panels:
        i, objective = panel.number, panel.objective
        regions |= panel.regions()
        texts[f"heading-{i}"] = part(heading, objective, how)
        texts |= panel.texts(link)
        if objective is None:
            plots[f"panel-{i}"] = Plot("Hit and miss", plane, part(hit_and_miss))
            texts[f"outcome-{i}"] = part(str, "A class 1 sample is a hit if y₁ > y₂")
        else:
            ground = part(contours, objective, bar=False)
            plots[f"panel-{i}"] = Plot(
                tuning.caption(objective),
                plane,
                ground,
                part(descent.progress, objective, how, step),
            )
            texts[f"outcome-{i}"] = part(descent.outcome, objective, how)
    return Scene("Compare", regions, plots, texts, runs=[(o, how) for o, _, _ in entries])


def heading(objective: Objective | None, how: Descent) -> Markup:
    figure = f"Fig. {PAPER.index(objective) + 1}" if objective in PAPER else ""
    name: str = "Hit and miss"
    if objective:
        name = Markup('<a href="{}" title="Open in Explore">{}</a>').format(
            address("", {**tuning.link_texts(objective), **descent.link_texts(how)}),
            tuning.caption(objective),
        )
    return Markup('<h2>{} <span class="hint">{}</span></h2>').format(name, figure)


def summary(entries: tuple[Entry, ...], how: Descent) -> Markup:
    header = [
        "Objective",
        "Hits misranked",
        f"δ₁ at y₁ = {number(WRONG_EXTREME)}",
        f"δ₁ at y₁ = {NEAR_TARGET}",
        "Steps to a hit",
    ]
    rows = []
    for objective, name, pen in entries:
        signals = signal_curve(objective, [WRONG_EXTREME, NEAR_TARGET], equalised=how.equalised)
        steps = descent.trail(objective, how).path.steps_to_hit
        length = 1 if steps is None else steps / how.steps
        bar = Markup('<span class="meter" style="--share: {:.1%}; color: {}"></span>{}').format(
            length, "var(--rule)" if steps is None else pen.colour, descent.outcome(objective, how)
        )
        share = percent(misranked_hits(objective).share)
        rows.append([swatch(pen) + name, share, *(number(s, 3) for s in signals), bar])
    note = (
        "Curves and δ₁ are for y₁ alone, so some coincide. They average "
        "out additive noise, and take y₂ = −y₁ where it matters."
    )
    return table(header, rows, note)


PAGE = Page("compare", "Compare", scene, {**PANELS.actions, "place-pin": probes.place_pin})
