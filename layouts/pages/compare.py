"""Compare: the paper's figures side by side, racing from one start."""

import math
from functools import partial

import htpy as h
from htpy import Node

from layouts.components import controls, readouts, slots
from layouts.components.arrangement import workspace
from layouts.components.rendering import needs_server
from layouts.engine.call import Call, call
from layouts.engine.formatting import number, percent
from layouts.engine.link import Link, address
from layouts.engine.plot import Plot
from layouts.engine.scene import Page, Scene
from layouts.figures import curves
from layouts.figures.axes import letter, output_plane
from layouts.figures.curves import Entry
from layouts.figures.surfaces import contours, hit_and_miss
from layouts.pages.parts import descent, head, panels, probes, zoom
from layouts.pages.parts.objective import caption, link_texts
from objectives import Objective, get
from objectives.analysis.curves import signal_curve
from objectives.analysis.descent import Descent
from objectives.analysis.plane import Plane
from objectives.analysis.ranking import misranked_on
from objectives.analysis.scale import scale_between

PAPER = (None, *map(get, ["mse", "cfm", "mls", "ce", "nce"]), get("nce", n=4), get("tn"))
PANELS = panels.PanelList(
    default=tuple(objective.key if objective else panels.DIAGRAM for objective in PAPER),
    most=12,
    presets={"7.n": 4},
)


def layout(link: Link, shown: list[panels.Panel], how: Descent, step: int) -> Node:
    plane = how.plane
    objectives = [panel.objective for panel in shown if panel.objective]
    through = "softmax" if plane.head == "softmax" else "sigmoid"
    side: Node = [
        h.h1["Compare objectives"],
        h.div(".row.plane-choices")[head.control(head.HEAD), head.control(head.AXES)],
        h.p(".hint")[
            needs_server("Click a start on any plot. "),
            f"Press Play, and each objective descends through the {through}. ",
            head.symbols(plane, of_objective=False),
        ],
        h.div(".dock")[controls.player(descent.STEP), controls.slider(descent.RATE)],
        h.div(".options")[
            descent.options(objectives, plane),
            slots.text("scale", "hint"),
            PANELS.adder(link),
        ],
        panels.glossary(shown),
    ]
    gallery = [
        panel.card(
            link, slots.plot(f"panel-{panel.number}"), href=in_explore(panel.objective, how, step)
        )
        for panel in shown
    ]
    below: Node = [
        slots.text("legend"),
        h.div(".views")[charts(plane)],
        slots.text("table"),
    ]
    return workspace(side, h.div(".gallery")[gallery], below)


def charts(plane: Plane) -> Node:
    other = "probability" if plane.in_logits else "logit"
    if plane.head == "tanh":
        output, target, band = "y₁", "+1", "y₁ = 2Q − 1, yields probabilities"
    else:
        output, target, band = "p₁", "1", "p₁ = Q, is calibrated"
    if plane.in_logits:
        slope = "Where a curve nears 0, the loss is flat and teaches little."
    else:
        slope = "Only p(1 − p) times this slope reaches the logit."
    hint = needs_server(f" Change the axes to see it against the {other}.")
    captions: dict[tuple[str, str], Node] = {
        ("losses", "Loss"): ["What an answer costs.", hint],
        ("slopes", "Slope of the loss"): slope,
        ("signals", "Error signal"): (
            f"How hard each teaches {output}, from the wrong extreme to its target, {target}."
        ),
        ("optima", "Optimal output"): f"Only a curve along the grey band, {band}.",
    }
    return [slots.figure(name, title, caption=words) for (name, title), words in captions.items()]


def scene(link: Link) -> Scene:
    shown, plane = PANELS.take(link), head.take_plane(link)
    how, step = descent.take_descent(link, plane)
    entries = tuple(e for e in panels.entries(shown) if not e.objective.refusal(plane.head))
    plots = curve_plots(entries, plane, how.equalised)
    texts: dict[str, Call[Node]] = {
        "legend": call(panels.legend, entries),
        "table": call(summary, entries, how, step == how.steps),
        "scale": call(scale_note, entries, how.plane, how.equalised, how.optimiser),
    }
    for panel in shown:
        i, objective = panel.number, panel.objective
        view = zoom.take_view(link, i, plane)
        texts |= {f"heading-{i}": call(heading, objective, plane), **panel.texts(plane.head)}
        on_plane = partial(
            Plot,
            frame=call(output_plane, view),
            pins=(descent.start_pin(how),),
            clickable=True,
            zoom=zoom.key(i),
        )
        if objective is None or objective.refusal(plane.head):
            plots[f"panel-{i}"] = on_plane("Hit and miss", background=call(hit_and_miss, plane))
            words = objective.refusal(plane.head) if objective else hit_rule(plane)
            texts[f"outcome-{i}"] = call(str, words)
        else:
            run = descent.Run(objective, how)
            plots[f"panel-{i}"] = on_plane(
                caption(objective),
                background=call(contours, objective, view, bar=False),
                foreground=call(descent.progress, run, step, ahead=False),
                objective=objective,
                head=plane.head,
            )
            texts[f"outcome-{i}"] = call(descent.outcome_so_far, run, step)
    runs = [descent.Run(entry.objective, how) for entry in entries]
    return Scene("Compare", partial(layout, link, shown, how, step), plots, texts, runs)


def curve_plots(entries: tuple[Entry, ...], plane: Plane, equalised: bool) -> dict[str, Plot]:
    against = f"against the true class's {'logit' if plane.in_logits else 'probability'}"
    plots = {
        name: Plot(
            f"{title} {against}",
            call(curves.loss_axes, entries, plane, slope=slope),
            call(curves.losses, entries, plane, slope=slope),
        )
        for name, title, slope in [("losses", "Loss", False), ("slopes", "Slope", True)]
    }
    return plots | {
        "signals": Plot(
            f"Error signal against the output{', equalised' if equalised else ''}",
            call(curves.error_signal_axes, entries, equalised, plane.head),
            call(curves.error_signals, entries, equalised, plane.head),
        ),
        "optima": Plot(
            "Optimal output against the probability",
            call(curves.optimal_output_axes, plane.head),
            call(curves.optimal_outputs, entries, plane.head),
        ),
    }


def hit_rule(plane: Plane) -> str:
    wins = "p₁ leads" if plane.is_triangle else f"{letter(plane)}₁ > {letter(plane)}₂"
    return f"A class 1 sample is a hit if {wins}"


def heading(objective: Objective | None, plane: Plane) -> Node:
    in_paper = plane.is_the_papers and objective in PAPER
    figure = in_paper and h.span(".hint")[f" Fig. {PAPER.index(objective) + 1}"]
    return [h.span[caption(objective) if objective else "Hit and miss"], figure]


def in_explore(objective: Objective | None, how: Descent, step: int) -> str:
    """The link that opens a panel in Explore, at the same step of the same descent."""
    if objective is None:
        return ""
    texts = {**link_texts(objective), **head.link_texts(how.plane), **descent.link_texts(how, step)}
    return address("", texts)


def scale_note(entries: tuple[Entry, ...], plane: Plane, equalised: bool, optimiser: str) -> Node:
    """Which objectives differ only by scale, and what the optimiser makes of scale."""
    notes = []
    for i, entry in enumerate(entries):
        for earlier in entries[:i]:
            factor = scale_between(entry.objective, earlier.objective, plane, equalised=equalised)
            if factor is not None:
                size = "exactly" if math.isclose(factor, 1) else f"{number(factor, 3)} times"
                notes.append(
                    f"“{entry.name}” pushes {size} as hard as “{earlier.name}” everywhere. "
                )
                break
    if optimiser == "adam":
        return [
            notes,
            "Adam divides each push by its recent size, so scale gives no lead in this race.",
        ]
    return notes and [
        notes,
        "A difference in scale acts only as a learning rate does, and Adam divides it out.",
    ]


def summary(entries: tuple[Entry, ...], how: Descent, finished: bool) -> Node:
    signal = curves.signal_symbol(how.head)
    output, extremes = ("y₁", (-0.99, 0.9)) if how.head == "tanh" else ("p₁", (0.005, 0.95))
    header = [
        "Objective",
        "Hits misranked" + ", −8 to 8" * how.plane.in_logits,
        *(f"{signal} at {output} = {number(extreme)}" for extreme in extremes),
        "Steps to a hit",
    ]
    rows: list[list[Node]] = []
    for entry in entries:
        run = descent.Run(entry.objective, how)
        signals = signal_curve(entry.objective, extremes, equalised=how.equalised, head=how.head)
        steps = run.result().path.steps_to_hit
        length, colour = (
            (1, "var(--rule)") if steps is None else (steps / how.steps, entry.style.colour)
        )
        bar = h.span(".meter", style=f"--share: {length:.1%}; color: {colour}")
        share = percent(misranked_on(how.plane, entry.objective).share)
        rows.append(
            [
                panels.named(entry),
                share,
                *(number(s, 3) for s in signals),
                [bar, descent.outcome(run)] if finished else "Shown at the last step",
            ]
        )
    if how.head == "softmax":
        note = (
            f"Curves and {signal} are for two classes, whose logits differ by z. "
            "They average out additive noise."
        )
    else:
        rival = "y₂ = −y₁" if how.head == "tanh" else "p₂ = 1 − p₁"
        note = (
            f"Curves and {signal} are for {output} alone, so some coincide. They average "
            f"out additive noise, and take {rival} where it matters."
        )
    return readouts.table(header, rows, note)


PAGE = Page("compare", "Compare", scene, {**PANELS.actions, **probes.ACTIONS})
