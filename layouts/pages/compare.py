"""Compare: the paper's figures side by side, racing from one start."""

from functools import partial

import htpy as h
from htpy import Node

from layouts.components import controls, readouts, slots
from layouts.components.arrangement import workspace
from layouts.engine.call import Call, call
from layouts.engine.formatting import number, percent
from layouts.engine.link import Link, address
from layouts.engine.plot import Plot
from layouts.engine.scene import Page, Scene
from layouts.figures import curves
from layouts.figures.axes import output_plane
from layouts.figures.curves import Entry
from layouts.figures.surfaces import contours, hit_and_miss
from layouts.pages.parts import descent, panels, probes
from layouts.pages.parts.objective import caption, link_texts
from layouts.pages.parts.zoom import zoomable
from objectives import Objective, get
from objectives.analysis.curves import signal_curve
from objectives.analysis.descent import Descent
from objectives.analysis.ranking import misranked_hits

PAPER = (None, *map(get, ["mse", "cfm", "mls", "ce", "nce"]), get("nce", n=4), get("tn"))
PANELS = panels.PanelList(
    default=tuple(objective.key if objective else panels.DIAGRAM for objective in PAPER),
    most=12,
    presets={"7.n": 4},
)
WRONG_EXTREME, NEAR_TARGET = -0.99, 0.9


def layout(link: Link, shown: list[panels.Panel]) -> Node:
    objectives = [panel.objective for panel in shown if panel.objective]
    side: Node = [
        h.h1["Compare objectives"],
        h.p(".hint")[
            "Click a start on any plot, then play: each objective descends through the sigmoid."
        ],
        h.div(".dock")[controls.player(descent.STEP), controls.slider(descent.RATE)],
        h.div(".options")[descent.options(objectives), PANELS.adder(link)],
    ]
    gallery = [panel.card(link, slots.plot(f"panel-{panel.number}")) for panel in shown]
    charts = [
        slots.figure(
            "signals",
            "Error signal",
            caption="How hard each teaches y₁, from the wrong extreme to its target, +1.",
        ),
        slots.figure(
            "optima",
            "Optimal output",
            caption="Only a curve along the grey band, y₁ = 2Q − 1, yields probabilities.",
        ),
    ]
    below: Node = [h.div(".views")[charts], slots.text("legend"), slots.text("table")]
    return workspace(side, h.div(".gallery")[gallery], below)


def scene(link: Link) -> Scene:
    shown = PANELS.take(link)
    how, step = descent.take_descent(link)
    entries = panels.entries(shown)
    plots = {
        "signals": Plot(
            f"Error signal against the output{', equalised' if how.equalised else ''}",
            call(curves.error_signal_axes, entries, how.equalised),
            call(curves.error_signals, entries, how.equalised),
        ),
        "optima": Plot(
            "Optimal output against the probability",
            call(curves.optimal_output_axes),
            call(curves.optimal_outputs, entries),
        ),
    }
    texts: dict[str, Call[Node]] = {
        "legend": call(panels.legend, entries),
        "table": call(summary, entries, how),
    }
    on_plane = partial(
        Plot, frame=call(output_plane), pins=(descent.start_pin(how),), clickable=True
    )
    for panel in shown:
        i, objective = panel.number, panel.objective
        texts |= {f"heading-{i}": call(heading, objective, how), **panel.texts()}
        if objective is None:
            plot = on_plane("Hit and miss", background=call(hit_and_miss))
            texts[f"outcome-{i}"] = call(str, "A class 1 sample is a hit if y₁ > y₂")
        else:
            run = descent.Run(objective, how)
            plot = on_plane(
                caption(objective),
                background=call(contours, objective, bar=False),
                foreground=call(descent.progress, run, step),
            )
            texts[f"outcome-{i}"] = call(descent.outcome, run)
        plots[f"panel-{i}"] = zoomable(link, i, plot)
    runs = [descent.Run(entry.objective, how) for entry in entries]
    return Scene("Compare", partial(layout, link, shown), plots, texts, runs)


def heading(objective: Objective | None, how: Descent) -> Node:
    figure = objective in PAPER and h.span(".hint")[f" Fig. {PAPER.index(objective) + 1}"]
    if objective is None:
        return ["Hit and miss", figure]
    explore = address("", {**link_texts(objective), **descent.link_texts(how)})
    return [h.a(href=explore, title="Open in Explore")[caption(objective)], figure]


def summary(entries: tuple[Entry, ...], how: Descent) -> Node:
    header = [
        "Objective",
        "Hits misranked",
        f"δ₁ at y₁ = {number(WRONG_EXTREME)}",
        f"δ₁ at y₁ = {NEAR_TARGET}",
        "Steps to a hit",
    ]
    rows: list[list[Node]] = []
    for entry in entries:
        run = descent.Run(entry.objective, how)
        signals = signal_curve(
            entry.objective, [WRONG_EXTREME, NEAR_TARGET], equalised=how.equalised
        )
        steps = run.result().path.steps_to_hit
        length, colour = (
            (1, "var(--rule)") if steps is None else (steps / how.steps, entry.style.colour)
        )
        bar = h.span(".meter", style=f"--share: {length:.1%}; color: {colour}")
        share = percent(misranked_hits(entry.objective).share)
        rows.append(
            [
                panels.named(entry),
                share,
                *(number(s, 3) for s in signals),
                [bar, descent.outcome(run)],
            ]
        )
    note = (
        "Curves and δ₁ are for y₁ alone, so some coincide. They average "
        "out additive noise, and take y₂ = −y₁ where it matters."
    )
    return readouts.table(header, rows, note)


PAGE = Page("compare", "Compare", scene, {**PANELS.actions, "place-pin": probes.place_pin})
