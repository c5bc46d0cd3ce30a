"""Train: the same network and data under up to four objectives."""

from dataclasses import replace
from typing import Any

from dash import html
from markupsafe import Markup

from layouts import columns, controls, lineup, tuning, upload
from layouts.fields import Choice
from layouts.figures.palette import class_colour
from layouts.figures.surfaces import contours
from layouts.figures.training import class_names
from layouts.link import Link, Texts
from layouts.pages.train import repeats, trial
from layouts.pages.train.views import (
    cursor,
    data_frame,
    decisions,
    epoch_chart,
    epoch_field,
    outcome,
    outputs,
    outputs_frame,
    recalls,
    score_curves,
)
from layouts.scene import EMPTY, Page, Part, Plot, Scene, part
from layouts.text import count, legend
from objectives.training.experiment import Experiment, FromTable, MadeUp
from objectives.training.metrics import SATURATED

PANELS = lineup.Lineup(default=("mse", "cfm", "ce", "nce"), most=4)
CHARTS = {
    "training": ("Training accuracy", "On the samples that it learns from."),
    "test": ("Test accuracy", "On samples that it never sees."),
    "saturated": ("Incorrectly saturated", f"Training outputs past {SATURATED} on the wrong side."),
    "recall": ("Recall of", "The share of its test samples found."),
    "other": ("Recall of", "The same for another class."),
    "mean": ("Geometric mean", "Of all recalls: 0 if a class is ignored."),
}


def layout() -> list[Any]:
    settings = [
        controls.region("player"),
        controls.fold(
            "Data",
            *upload.chooser(MadeUp.shape, trial.SHAPES),
            controls.region("data", "stack"),
            open=True,
        ),
        controls.fold("Network", *trial.network_controls()),
        controls.fold("Learning", *trial.learning_controls()),
        PANELS.adder(),
    ]
    side = [
        html.H1("Train a network"),
        controls.text("summary", "hint"),
        controls.text("shortened", "alarm"),
        html.Div(settings, className="dock full"),
    ]
    main = [
        controls.text("table", "stack"),
        controls.region("gallery", "gallery"),
        controls.row(
            controls.text("classes"),
            controls.text("reading", "caption grow"),
            controls.region("class"),
        ),
    ]
    tools = {"recall": [controls.region("rarest")], "other": [controls.region("other")]}
    charts = [
        controls.view(name, title, *tools.get(name, []), caption=caption)
        for name, (title, caption) in CHARTS.items()
    ]
    below = [
        controls.text("legend"),
        html.Div(charts, className="views thirds"),
        controls.text("recalls"),
        controls.row(
            controls.button(
                f"Repeat over {repeats.SEEDS} seeds", "repeat", class_name="button primary"
            )
        ),
        controls.text("repeats"),
    ]
    return [controls.workspace(side, html.Div(main, className="stack"), below)]


def gallery(keys: tuple[str, ...]) -> list[html.Section]:
    return [
        lineup.card(
            i,
            key,
            html.Div(
                [controls.plot(f"decisions-{i}"), controls.plot(f"outputs-{i}")], className="pair"
            ),
            controls.text(f"outcome-{i}", "caption"),
        )
        for i, key in enumerate(keys, 1)
    ]


def take(link: Link) -> tuple[list[lineup.Panel], Experiment, columns.Selection | None]:
    """The panels, the experiment that trains their objectives, and the roles in a table."""
    panels = PANELS.take(link)
    data, selection = trial.take_data(link)
    if selection and data.classes > 2 and any(panel.key == "tn" for panel in panels):
        others = ",".join("nce" if panel.key == "tn" else panel.key for panel in panels)
        selection = selection.refused(
            f"The target node method is for two classes, and this label has {data.classes}.",
            columns.Remedy("Use nCE in its place", PANELS.key, others),
        )
    objectives = tuple(objective for objective, _, _ in lineup.entries(panels))
    return panels, trial.take_experiment(link, objectives, data), selection


def scene(link: Link) -> Scene:
    panels, experiment, selection = take(link)
    if selection and not selection.ready:
        return columns.waiting("Train a network", selection, MadeUp.shape, trial.SHAPES)
    entries, data = lineup.entries(panels), experiment.data
    epoch_slider = epoch_field(experiment.recipe.epochs)
    epoch = int(link.take(epoch_slider))
    names = class_names(data)
    class_field = replace(tuning.SAMPLE_CLASS, options={"1": names[0], "2": names[1]})
    sample_class = int(link.take(class_field)) if data.classes == 2 else 1
    others = {str(k): name for k, name in enumerate(names[1:], 2)}
    other_field = Choice("_other", "The other class whose recall is shown", "2", others)
    other = int(link.take(other_field))
    tally = repeats.Tally.take(link, experiment)

    regions: dict[str, Part[Any]] = {
        "page": part(layout),
        "gallery": part(gallery, tuple(panel.key for panel in panels)),
        "player": part(controls.player, epoch_slider),
        "data": EMPTY if selection else part(trial.data_controls),
        "class": part(controls.choice, class_field) if data.classes == 2 else EMPTY,
        "other": part(controls.select, other_field, named=False)
        if data.classes > 2
        else part(html.H2, names[1]),
        "rarest": part(html.H2, names[0]),
    }
    texts: dict[str, Part[str]] = {
        "summary": part(summary, experiment),
        "shortened": part(shortened, experiment.recipe.epochs, int(link.texts[trial.EPOCHS.key])),
        "reading": part(reading, data, sample_class),
        "legend": part(legend, entries),
        "classes": part(class_key, data),
        "recalls": part(recalls, experiment, entries, epoch, names),
        "repeats": part(repeats.report, tally, entries),
        "table": part(columns.preview, selection, account(data)) if selection else EMPTY,
    }
    plots = {}
    on = f"{trial.SHAPES[data.shape]}, " if isinstance(data, MadeUp) else ""
    of = f", {on}".removesuffix(", ")
    for name, (title, _) in CHARTS.items():
        of_class = other if name == "other" else 1
        curves = (experiment, entries, name, of_class)
        whose = f" {names[of_class - 1]}" if name in ("recall", "other") else ""
        plots[name] = Plot(
            f"{title}{whose}{of}",
            part(epoch_chart, experiment.recipe.epochs),
            part(score_curves, *curves),
            part(cursor, epoch, *curves),
        )
    for index, (panel, (objective, name, _)) in enumerate(zip(panels, entries, strict=True)):
        i = panel.number
        regions |= panel.regions()
        texts |= panel.texts(link)
        texts[f"heading-{i}"] = part(heading, name)
        texts[f"outcome-{i}"] = part(outcome, experiment, index, epoch)
        plots[f"decisions-{i}"] = Plot(
            f"{name}: {on}decisions at epoch {epoch}",
            part(data_frame, experiment),
            part(decisions, experiment, index, epoch),
        )
        plots[f"outputs-{i}"] = Plot(
            f"{name}: {on}outputs at epoch {epoch}",
            part(outputs_frame, data, sample_class),
            part(contours, objective.averaged, sample_class, bar=False),
            part(outputs, experiment, index, epoch, sample_class),
        )
    next_edit = ("repeat", "") if tally.running else None
    return Scene("Train", regions, plots, texts, swept={epoch_slider.key}, next_edit=next_edit)


def heading(name: str) -> Markup:
    return Markup("<h2>{}</h2>").format(name)


def summary(experiment: Experiment) -> Markup:
    recipe, data = experiment.recipe, experiment.data
    learned, tested = (len(samples.labels) for samples in experiment.samples)
    shape = "–".join(map(str, (data.inputs, *recipe.hidden, data.classes)))
    return Markup(
        "Each objective trains the same {} network on the same {:,} samples, in batches of {}, "
        "and is tested on {:,} others."
    ).format(shape, learned, recipe.batch, tested)


def shortened(epochs: int, asked: int) -> Markup:
    words = Markup(
        "<strong>So large a run stops after {} of its {} epochs.</strong> "
        "Fewer panels, units or features allow more."
    )
    return words.format(epochs, asked) if epochs < asked else Markup()


def reading(data: MadeUp | FromTable, sample_class: int) -> str:
    """What each panel's two pictures show."""
    where = "the decision boundary over some training samples"
    if isinstance(data, MadeUp):
        if data.shape == "gaussians":
            where += "; the dashed line is Bayes's"
    elif data.inputs > 2:
        where = (
            f"the slice of the decisions along the two main components of all {data.inputs} "
            "features, with samples projected onto it"
        )
    else:
        where += ", in standard deviations"
    if data.classes > 2:
        return (
            f"First, {where}. Second, each sample's own output against its best rival's, over the "
            "two-class contours."
        )
    return f"First, {where}. Second, the outputs for {class_names(data)[sample_class - 1]}."


def account(data: MadeUp | FromTable) -> str:
    """What was made of a table."""
    counts = {"row": data.size, "feature": data.inputs, "class": data.classes}
    notes = data.labelled.notes if isinstance(data, FromTable) else ()
    headline = ", ".join(count(how_many, noun) for noun, how_many in counts.items())
    return Markup("<strong>{}.</strong> {}").format(headline, " ".join(notes))


def class_key(data: MadeUp | FromTable) -> Markup:
    item = Markup('<li><span class="dot" style="color: {}"></span>{}</li>')
    items = (item.format(class_colour(k), name) for k, name in enumerate(class_names(data)))
    return Markup('<ul class="key">{}</ul>').format(Markup().join(items))


def balance(link: Link, _: str) -> Texts:
    """The action that weights the classes to count equally."""
    experiment = take(link)[1]
    return {trial.WEIGHT.key: f"{experiment.balancing_weight:.3g}"}


def repeat(link: Link, _: str) -> Texts:
    """The action that runs the next seed."""
    experiment = take(link)[1]
    return repeats.Tally.take(link, experiment).advanced()


PAGE = Page(
    "train",
    "Train",
    scene,
    {
        **PANELS.actions,
        "balance": balance,
        "repeat": repeat,
        **columns.actions(columns.TRAIN, trial.WEIGHT.key),
    },
    trains=True,
)
