"""Fit: the error functions and penalty terms of Neural Smithing 2.1, on a curve."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

import htpy as h
from htpy import Node

from layouts.components import controls, readouts, slots
from layouts.components.arrangement import fold, row, stack, workspace
from layouts.components.examples import example_row
from layouts.components.rendering import control, needs_server
from layouts.engine.call import EMPTY, Call, call
from layouts.engine.formatting import count, number
from layouts.engine.link import Link, Texts, value_in
from layouts.engine.plot import Plot
from layouts.engine.scene import Page, Scene
from layouts.engine.settings import Choice, Number, with_stops
from layouts.pages.fit import band, plots, points
from layouts.pages.fit.examples import EXAMPLES, OUTLIERS
from layouts.pages.fit.plots import FIT, MOST_DRAWN, PLAIN, TRUTH, Fitting
from layouts.pages.fit.points import LARGEST, Source
from layouts.pages.fit.scales import Date
from layouts.pages.parts import columns, network, probes, upload
from layouts.pages.parts.objective import draw_again
from objectives.training import errors, fitting, penalties

TITLE = "Fit a curve"
ERROR = Choice(
    "error",
    "The error function",
    "squared",
    {"squared": "Squared", "mls": "MLS", "huber": "Huber", "band": "Tolerance band"},
    synonyms={"sse": "squared", "mse": "squared"},
)
WIDTH = with_stops(
    "width", "s, usual residual", 0.1, (0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 1)
)
HIDDEN = replace(network.HIDDEN, default=fitting.RECIPE.hidden[0])
_STRENGTHS = (0, 1e-6, 3e-6, 1e-5, 3e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1)
PENALTIES: dict[Any, Number] = {
    penalties.WeightDecay: with_stops("decay", "Weight decay", 0, _STRENGTHS),
    penalties.Sparsity: with_stops("sparsity", "Sparsity", 0, _STRENGTHS),
    penalties.Smoothness: with_stops("smoothness", "Smoothness", 0, _STRENGTHS),
}
# Each error's formula, and what to see in its residuals.
ACCOUNTS = {
    "squared": (
        r"E_{SSE} = \sum (t - y)^2 \\ E_{MSE} = E_{SSE}/P",
        "Squared error assumes Gaussian noise, so it takes a far point very seriously.",
    ),
    "mls": (
        r"E = \sum 2 s^2 \ln\left(1 + \frac{(t - y)^2}{2 s^2}\right)",
        "Mean log-square error (MLS) assumes Cauchy noise, in which a far point is no surprise.",
    ),
    "huber": (
        r"E = \sum c (2|t - y| - c) \\ c = \min(|t - y|, s)",
        "Huber's assumes Gaussian noise up to s, with exponential tails.",
    ),
    "band": (
        r"E = \sum \max(0, y - u, l - y)^k \\ k = 2 \text{ or } 1",
        "A band assumes no noise model: all between its limits is equally good.",
    ),
    "binary": (
        r"E = -\sum [t \ln y + (1 - t) \ln(1 - y)]",
        "If outputs are probabilities, most dots fall within the binomial's ±2 σ bars.",
    ),
}
ROBUST = {"mls": errors.LogSquare, "huber": errors.Huber}
BOOK = "Reed and Marks, Neural Smithing (1999), 2.1; the equations are rebuilt from its prose"
OTHER_SOURCES = {"mls": "Liano (1996), scaled", "huber": "Huber (1964), scaled"}
NAMES = {**ERROR.options, "squared": "Squared error", "binary": "Cross-entropy"}
TYPED_POINT = tuple(
    Number(f"_at{axis}", f"A point's {axis}", 0, -LARGEST, LARGEST) for axis in "xy"
)
# Every request reads a table again, so a large one is not swept.
MOST_SWEPT_ROWS = 5000
CLICK: Node = [
    needs_server("Click to add an outlier, or on a point to remove it. "),
    "Hollow points lie beyond the edge.",
]
DRAG: Node = [
    "The limits take the place of the points, and cost nothing between them.",
    needs_server(" Drag the squares."),
]


def layout(kind: str, source: Source, selection: columns.Selection | None) -> Node:
    error: Node = [
        controls.choice(ERROR),
        kind == "band" and controls.choice(band.OUTSIDE),
        kind in ROBUST and controls.slider(WIDTH),
    ]
    if kind == "binary":
        error = h.p["Targets of 0 and 1 call for cross-entropy, whose output is a probability."]
    log_x = source.log_setting is not None and controls.switch(source.log_setting)
    dock = [
        stack(error),
        fold(
            "Data", upload.chooser(points.DATA), points.data_controls(source.name), log_x, open=True
        ),
        fold("Penalty terms", *map(controls.slider, PENALTIES.values()), open=True),
        fold(
            "Network",
            controls.slider(HIDDEN),
            controls.choice(network.LAYERS),
            controls.seed_box(network.SEED),
        ),
    ]
    side: Node = [h.h1[TITLE], slots.text("introduction"), h.div(".dock.full")[dock]]
    views = [
        slots.figure("curve", "The fit", caption=DRAG if kind == "band" else CLICK),
        slots.figure("noise", "The noise that it assumes"),
    ]
    below: Node = [
        slots.text("warning"),
        slots.text("legend"),
        point_controls(),
        kind == "band" and band.limit_boxes(source),
        slots.text("terms"),
    ]
    main = stack(
        columns.preview(selection, account(source)) if selection else example_row(EXAMPLES),
        h.div(".views.uneven")[views],
    )
    return workspace(side, main, below)


def point_controls() -> Node:
    """What a click on the plot does, for the keyboard."""
    clicks = row(
        [controls.box(setting, setting.key[-1]) for setting in TYPED_POINT],
        controls.button("Add or remove a point here", "place-pin"),
        controls.button("Undo all clicks", "clear"),
    )
    return control("added", clicks)


def take_job(link: Link) -> tuple[str, Fitting, columns.Selection | None]:
    """The kind of error, all that its fit needs, and the roles in a table."""
    data, selection = points.take_points(link)
    source = data.source
    kind = "binary" if source.binary else link.take(ERROR)
    strengths = {penalty: link.take(setting) for penalty, setting in PENALTIES.items()}
    # As many steps for any number of points, which bounds the work.
    batches = math.ceil(len(data.xy) / fitting.RECIPE.batch)
    recipe = replace(
        fitting.RECIPE,
        hidden=network.take_hidden(link, HIDDEN),
        penalties=tuple(penalty(strength) for penalty, strength in strengths.items() if strength),
        epochs=math.ceil(fitting.RECIPE.epochs / batches),
        seed=int(link.take(network.SEED)),
    )
    return kind, Fitting(data, take_error(link, kind, source), recipe), selection


def scene(link: Link) -> Scene:
    kind, job, selection = take_job(link)
    if selection and not selection.ready:
        return columns.waiting(TITLE, selection, points.DATA)
    source = job.points.source
    x_setting, y_setting = TYPED_POINT
    link.take(Date.replacing(x_setting, source.xy[:, 0].min()) if source.dates else x_setting)
    link.take(y_setting)
    tuned = (
        f"{f.label.lower()} {link.texts[f.key]}"
        for f in (WIDTH, *PENALTIES.values())
        if link.texts.get(f.key, "0") != "0"
    )
    title = ", ".join([NAMES[kind], *tuned]).replace(WIDTH.label, "s =")
    curve = Plot(
        f"{title}: the fit",
        call(plots.curve_axes, source),
        call(plots.dots, job.points),
        call(plots.curve, job),
        pins=band.limit_pins(link, source) if kind == "band" else (),
        clickable=True,
    )
    noise = Plot(
        f"{title}: the noise model", call(plots.noise_axes, job), foreground=call(plots.noise, job)
    )
    texts: dict[str, Call[Node]] = {
        "introduction": call(introduction, kind),
        "noise-caption": call(noise_caption, kind, job),
        "legend": call(legend, kind, source.table is None, source.class_names),
        "warning": call(warning, job) if source.table and kind != "band" else EMPTY,
        "terms": call(terms, job),
    }
    drawn = {"curve": curve, "noise": noise}
    return Scene(
        "Fit",
        partial(layout, kind, source, selection),
        drawn,
        texts,
        [job],
        sweeping=lambda _: "never" if len(source.xy) > MOST_SWEPT_ROWS else "near",
    )


def take_error(link: Link, kind: str, source: Source) -> errors.Error:
    if kind in ROBUST:
        return ROBUST[kind](link.take(WIDTH))
    if kind == "band":
        return band.take_band(link, source)
    return errors.Binomial() if kind == "binary" else errors.Squared()


def noise_caption(kind: str, job: Fitting) -> str:
    if plots.is_exact(job.result()[0]):
        return "The fit is exact: it passes through every point, and leaves no noise to model."
    _, caption = ACCOUNTS[kind]
    return caption if kind == "binary" else f"{caption} The end bars take in all beyond."


def introduction(kind: str) -> Node:
    latex, _ = ACCOUNTS[kind]
    return [h.p(".source")[OTHER_SOURCES.get(kind, BOOK)], readouts.formula(latex)]


def warning(job: Fitting) -> Node:
    """Says so if the curve does not follow a table's points, and what to try."""
    x, source = plots.missed_at(job), job.points.source
    if x is None:
        return None
    remedies = {
        "weaker penalties": job.recipe.penalties,
        "a larger s": isinstance(job.error, tuple(ROBUST.values())),
        "MLS, if there are outliers": isinstance(job.error, errors.Squared),
        "more hidden units": job.recipe.hidden[0] < HIDDEN.high,
        "a linear x" if source.log_x else "a logarithmic x": source.log_setting,
        "a table with a shorter stretch of x": True,
    }
    advice = ", or ".join(name for name, apt in remedies.items() if apt)
    return h.p(role="status")[
        h.strong["The curve does not follow the points."],
        " It misses several of them by more than their scatter explains, most of all near ",
        f"{source.x_scale.text(x)}. Try {advice}.",
    ]


def legend(kind: str, made_up: bool, class_names: tuple[str, ...]) -> Node:
    one = f"“{class_names[1]}” rather than “{class_names[0]}”" if class_names else "a 1"
    styles = {
        f"the network's probability of {one}" if kind == "binary" else "the network's fit": FIT
    }
    if kind in ROBUST:
        styles["squared error's fit"] = PLAIN
    if made_up:
        styles["the truth"] = TRUTH
    return readouts.legend([readouts.swatch(*style), name] for name, style in styles.items())


def terms(job: Fitting) -> Node:
    """The parts of the cost that training lowered, in the data's own units."""
    fit, unit = job.result()[0], job.points.source.y_scale.half
    # The residuals of an exact fit are rounding errors, and count for nothing.
    squared_unit = 0 if plots.is_exact(fit) and not isinstance(job.error, errors.Band) else unit**2
    term = fit.fitting_term * squared_unit
    values = {
        type(penalty): float(penalty.value(fit.network)) * unit**2
        for penalty in job.recipe.penalties
    }
    cells = {
        "Points P": len(fit.x),
        "SSE": fit.sse * squared_unit,
        "MSE": fit.mse * squared_unit,
        "Fitting term E/P": term,
        **{f"+ {PENALTIES[penalty].label.lower()}": value for penalty, value in values.items()},
        "= total cost": term + sum(values.values()),
    }
    caption = (
        "The penalties are λΣw², λΣ|w| and λ times the mean of y″². The network lowers the total."
    )
    if unit != 1:
        caption += f" It sees y and s in units of {number(unit, 3)}; the costs are scaled back."
    cells_shown = [number(cell, 5 if name == "Points P" else 4) for name, cell in cells.items()]
    return readouts.table(list(cells), [cells_shown], caption)


def account(source: Source) -> Node:
    """What was made of a table."""
    notes = list(source.read.notes if source.read else ())
    if source.class_names:
        notes.append("0 is “{}” and 1 is “{}”.".format(*source.class_names))
    if len(source.xy) > MOST_DRAWN:
        notes.append(f"All rows are fitted; up to {MOST_DRAWN:,} are drawn.")
    return [h.strong[count(len(source.xy), "row"), ". "], " ".join(notes)]


def click(link: Link, argument: str) -> Texts:
    """The action for "x y", for "x y handle" after a drag, or for "" and the typed point."""
    if "_atx" not in link.settings:  # The page is waiting for a choice of columns.
        return {}
    typed = " ".join(str(value_in(link.texts, link.settings[s.key])) for s in TYPED_POINT)
    x, y, handle = probes.clicked(argument or typed)
    return {handle: str(y)} if handle else points.take_points(link)[0].clicked(x, y)


def clear(link: Link, _: str) -> Texts:
    """The action that undoes every click."""
    return {setting.key: "" for setting in points.take_points(link)[0].source.click_settings}


def choose_data(link: Link, name: str) -> Texts:
    """The action that switches the data set. The made-up sets do not inherit clicks."""
    if name in (link.texts["data"], upload.TABLE):
        return {"data": name}
    return {"data": name} | {setting.key: "" for setting in Source(name).click_settings}


ACTIONS = {"place-pin": click, "clear": clear, "data": choose_data, "redraw": draw_again}
PAGE = Page("fit", "Fit", scene, {**ACTIONS, **columns.actions(columns.FIT)}, OUTLIERS.settings)
