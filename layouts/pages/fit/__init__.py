"""Fit: the error functions and penalty terms of Neural Smithing 2.1, on a curve."""

import math
from dataclasses import replace
from typing import Any

from dash import html
from markupsafe import Markup

from layouts import columns, controls, network, tuning, upload
from layouts.fields import Choice, Number, ladder
from layouts.link import Link, Texts
from layouts.pages.fit import points, views
from layouts.pages.fit.band import OUTSIDE, limit_boxes, limit_fields, take_band
from layouts.pages.fit.points import LARGEST, Source
from layouts.pages.fit.scales import Date
from layouts.pages.fit.views import FIT, MOST_DRAWN, PLAIN, TRUTH, Job, fitted
from layouts.scene import EMPTY, Page, Plot, Scene, part
from layouts.text import count, legend, number, table, typeset
from objectives.training import errors, fitting, penalties

ERROR = Choice(
    "error",
    "The error function",
    "squared",
    {"squared": "Squared", "mls": "MLS", "huber": "Huber", "band": "Tolerance band"},
    synonyms={"sse": "squared", "mse": "squared"},
)
WIDTH = ladder(
    "width", "s, usual residual", 0.1, (0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 1)
)
HIDDEN = replace(network.HIDDEN, default=fitting.RECIPE.hidden[0])
_STRENGTHS = (0, 1e-6, 3e-6, 1e-5, 3e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1)
PENALTIES: dict[Any, Number] = {
    penalties.WeightDecay: ladder("decay", "Weight decay", 0, _STRENGTHS),
    penalties.Sparsity: ladder("sparsity", "Sparsity", 0, _STRENGTHS),
    penalties.Smoothness: ladder("smoothness", "Smoothness", 0, _STRENGTHS),
}
# Each error's formula, and what to see in its residuals.
ACCOUNTS = {
    "squared": (
        r"E_{SSE} = \sum (t - y)^2 \\ E_{MSE} = E_{SSE}/P",
        "Squared error assumes Gaussian noise, so it takes a far point very seriously.",
    ),
    "mls": (
        r"E = \sum 2 s^2 \ln\left(1 + \frac{(t - y)^2}{2 s^2}\right)",
        "MLS assumes Cauchy noise, in which a far point is no surprise.",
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
CLICK = "Click to add an outlier, or on a point to remove it. Hollow points lie beyond the edge."
DRAG = "The limits take the place of the points, and cost nothing between them. Drag the squares."


def layout() -> list[Any]:
    seed = controls.seed_box(network.SEED)
    settings = [
        controls.region("error", "stack"),
        controls.fold(
            "Data",
            *upload.chooser("wave", points.SETS),
            controls.region("data", "stack"),
            controls.region("scale"),
            open=True,
        ),
        controls.fold("Penalty terms", *map(controls.slider, PENALTIES.values()), open=True),
        controls.fold("Network", controls.slider(HIDDEN), controls.choice(network.LAYERS), seed),
    ]
    side = [
        html.H1("Fit a curve"),
        controls.text("introduction"),
        html.Div(settings, className="dock full"),
    ]
    undo = controls.button("Undo all clicks", "clear")
    plots = [
        controls.view("curve", "The fit", click=True),
        controls.view("noise", "The noise that it assumes"),
    ]
    below = [
        controls.text("warning"),
        controls.text("legend"),
        controls.row(
            *(controls.box(field, field.key[-1]) for field in TYPED_POINT),
            controls.button("Add or remove a point here", "place-pin"),
            undo,
        ),
        controls.region("limits"),
        controls.text("terms"),
    ]
    main = [controls.text("table", "stack"), html.Div(plots, className="views uneven")]
    return [controls.workspace(side, html.Div(main, className="stack"), below)]


def error_controls(kind: str) -> list[Any]:
    if kind == "binary":
        return [html.P("Targets of 0 and 1 call for cross-entropy, whose output is a probability.")]
    shown: list[Any] = [controls.choice(ERROR)]
    if kind == "band":
        shown.append(controls.choice(OUTSIDE))
    elif kind in ROBUST:
        shown.append(controls.slider(WIDTH))
    return shown


def take_job(link: Link) -> tuple[str, Job, columns.Selection | None]:
    """The kind of error, all that its fit needs, and the roles in a table."""
    data, selection = points.take_points(link)
    source = data.source
    kind = "binary" if source.binary else link.take(ERROR)
    strengths = {penalty: link.take(field) for penalty, field in PENALTIES.items()}
    # As many steps for any number of points, which bounds the work.
    batches = math.ceil(len(data.xy) / fitting.RECIPE.batch)
    recipe = replace(
        fitting.RECIPE,
        hidden=network.take_hidden(link, HIDDEN),
        penalties=tuple(penalty(strength) for penalty, strength in strengths.items() if strength),
        epochs=math.ceil(fitting.RECIPE.epochs / batches),
        seed=int(link.take(network.SEED)),
    )
    return kind, Job(data, take_error(link, kind, source), recipe), selection


def scene(link: Link) -> Scene:
    kind, job, selection = take_job(link)
    if selection and not selection.ready:
        return columns.waiting("Fit a curve", selection, "wave", points.SETS)
    source = job.points.source
    limits = limit_fields(source) if kind == "band" else ()
    x_field, y_field = TYPED_POINT
    link.take(Date.replacing(x_field, source.xy[:, 0].min()) if source.dates else x_field)
    link.take(y_field)
    tuned = (
        f"{f.label.lower()} {link.texts[f.key]}"
        for f in (WIDTH, *PENALTIES.values())
        if link.texts.get(f.key, "0") != "0"
    )
    title = ", ".join([NAMES[kind], *tuned]).replace(WIDTH.label, "s =")
    return Scene(
        "Fit",
        regions={
            "page": part(layout),
            "error": part(error_controls, kind),
            "data": part(points.data_controls, source.name),
            "scale": part(controls.switch, source.log_field) if source.log_field else EMPTY,
            "limits": part(limit_boxes, limits) if limits else EMPTY,
        },
        plots={
            "curve": Plot(
                f"{title}: the fit", part(views.curve_frame, source), part(views.curve, job)
            ),
            "noise": Plot(
                f"{title}: the noise model", part(views.noise_frame, job), part(views.noise, job)
            ),
        },
        texts={
            "introduction": part(introduction, kind),
            "curve-caption": part(str, DRAG if limits else CLICK),
            "noise-caption": part(noise_caption, kind),
            "legend": part(key, kind, source.table is None, source.class_names),
            "warning": part(warning, job) if source.table and kind != "band" else EMPTY,
            "terms": part(terms, job),
            "table": part(columns.preview, selection, account(source)) if selection else EMPTY,
        },
        swept=(),
    )


def take_error(link: Link, kind: str, source: Source) -> errors.Error:
    if kind in ROBUST:
        return ROBUST[kind](link.take(WIDTH))
    if kind == "band":
        return take_band(link, source)
    return errors.Binomial() if kind == "binary" else errors.Squared()


def noise_caption(kind: str) -> str:
    _, caption = ACCOUNTS[kind]
    return caption if kind == "binary" else f"{caption} The end bars take in all beyond."


def introduction(kind: str) -> Markup:
    latex, _ = ACCOUNTS[kind]
    return Markup('<p class="source">{}</p><div class="formula">{}</div>').format(
        OTHER_SOURCES.get(kind, BOOK), typeset(latex)
    )


def warning(job: Job) -> Markup:
    """Says so if the curve does not follow a table's points, and what to try."""
    x, source = views.missed_at(job), job.points.source
    if x is None:
        return Markup()
    remedies = {
        "weaker penalties": job.recipe.penalties,
        "a larger s": isinstance(job.error, tuple(ROBUST.values())),
        "MLS, if there are outliers": isinstance(job.error, errors.Squared),
        "more hidden units": job.recipe.hidden[0] < HIDDEN.high,
        "a linear x" if source.log_x else "a logarithmic x": source.log_field,
        "a table with a shorter stretch of x": True,
    }
    return Markup(
        '<p role="status"><strong>The curve does not follow the points.</strong> It misses '
        "several of them by more than their scatter explains, most of all near {}. Try {}.</p>"
    ).format(source.x_scale.text(x), ", or ".join(name for name, apt in remedies.items() if apt))


def key(kind: str, made_up: bool, class_names: tuple[str, ...]) -> Markup:
    one = f"“{class_names[1]}” rather than “{class_names[0]}”" if class_names else "a 1"
    pens = {f"the network's probability of {one}" if kind == "binary" else "the network's fit": FIT}
    if kind in ROBUST:
        pens["squared error's fit"] = PLAIN
    if made_up:
        pens["the truth"] = TRUTH
    return legend((None, name, pen) for name, pen in pens.items())


def terms(job: Job) -> Markup:
    """The parts of the cost that training lowered, in the data's own units."""
    fit, unit = fitted(job)[0], job.points.source.y_scale.half
    term = fit.fitting_term * unit**2
    values = {
        type(penalty): float(penalty.value(fit.network)) * unit**2
        for penalty in job.recipe.penalties
    }
    cells = {
        "Points P": len(fit.x),
        "SSE": fit.sse * unit**2,
        "MSE": fit.mse * unit**2,
        "Fitting term E/P": term,
        **{f"+ {PENALTIES[penalty].label.lower()}": value for penalty, value in values.items()},
        "= total cost": term + sum(values.values()),
    }
    caption = (
        "The penalties are λΣw², λΣ|w| and λ times the mean of y″². The network lowers the total."
    )
    if unit != 1:
        caption += f" It sees y and s in units of {number(unit, 3)}; the costs are scaled back."
    row = [number(cell, 5 if name == "Points P" else 4) for name, cell in cells.items()]
    return table(list(cells), [row], caption)


def account(source: Source) -> Markup:
    """What was made of a table."""
    notes = list(source.read.notes if source.read else ())
    if source.class_names:
        notes.append("0 is “{}” and 1 is “{}”.".format(*source.class_names))
    if len(source.xy) > MOST_DRAWN:
        notes.append(f"All rows are fitted; up to {MOST_DRAWN:,} are drawn.")
    return Markup("<strong>{}.</strong> {}").format(count(len(source.xy), "row"), " ".join(notes))


def click(link: Link, argument: str) -> Texts:
    """The action for "x y", for "x y handle" after a drag, or for "" and the typed point."""
    typed = [str(link.take(link.fields[field.key])) for field in TYPED_POINT]
    x, y, *handle = argument.split() or typed
    return {handle[0]: y} if handle else points.take_points(link)[0].clicked(float(x), float(y))


def clear(link: Link, _: str) -> Texts:
    """The action that undoes every click."""
    return {field.key: "" for field in points.take_points(link)[0].source.click_fields}


def choose_data(link: Link, name: str) -> Texts:
    """The action that switches the data set. The made-up sets do not inherit clicks."""
    if name in (link.texts["data"], upload.KEY):
        return {"data": name}
    return {"data": name} | {field.key: "" for field in Source(name).click_fields}


PAGE = Page(
    "fit",
    "Fit",
    scene,
    {
        "place-pin": click,
        "clear": clear,
        "data": choose_data,
        "redraw": tuning.draw_again,
        **columns.actions(columns.FIT),
    },
    trains=True,
)
