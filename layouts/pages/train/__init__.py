"""Train: the same network and data under up to four objectives."""

from dataclasses import replace

import htpy as h
from htpy import Node

from layouts.components import controls, slots
from layouts.components.arrangement import fold, stack, workspace
from layouts.components.examples import example_row
from layouts.engine.call import EMPTY, Call, call
from layouts.engine.link import Link, Texts
from layouts.engine.plot import Plot
from layouts.engine.scene import Page, Scene, Sweeping
from layouts.engine.settings import Choice
from layouts.figures import predictions
from layouts.figures.surfaces import contours
from layouts.figures.training import class_names, cursor
from layouts.pages.parts import columns, head, panels, upload
from layouts.pages.parts.objective import SAMPLE_CLASS
from layouts.pages.parts.zoom import zoomable
from layouts.pages.train import plots, repeats, runs, settings, words
from layouts.pages.train.examples import EXAMPLES, SATURATED_START
from objectives.analysis.plane import Plane
from objectives.training.classifier import refusal
from objectives.training.experiment import Experiment, MadeUp

TITLE = "Train a network"
PANELS = panels.PanelList(default=("mse", "cfm", "ce", "nce"), most=4)
# The plot that each panel has in each view. The view "scores" has the CHARTS instead.
PANEL_PLOTS = {
    "decisions": "decisions",
    "outputs": "outputs",
    "loss": "loss",
    "calibration": "reliability",
    "confusion": "confusion",
}
VIEW = Choice(
    "view", "The view", "decisions", {name: name.capitalize() for name in (*PANEL_PLOTS, "scores")}
)
# Every request reads a table again and trains all of it anew, so a large one is not swept.
MOST_SWEPT_CELLS, MOST_SWEPT_SECONDS = 100_000, 0.8
CHARTS = {
    "training": ("Training accuracy", "On the samples that it learns from."),
    "test": ("Test accuracy", "On samples that it never sees."),
    "saturated": ("Incorrectly saturated", "Training outputs {wrong}."),
    "recall": ("Recall of {}", "The share of its test samples found."),
    "other": ("Recall of {}", "The same for another class."),
    "mean": ("Geometric mean", "Of all recalls: 0 if a class is ignored."),
}


def take(link: Link) -> tuple[list[panels.Panel], Experiment, columns.Selection | None]:
    """The panels, the experiment that trains those that can be, and the roles in a table."""
    shown = PANELS.take(link)
    data, selection = settings.take_data(link)
    if selection and data.classes > 2 and any(panel.key == "tn" for panel in shown):
        others = ",".join("nce" if panel.key == "tn" else panel.key for panel in shown)
        selection = selection.refused(
            f"The target node method is for two classes, and this label has {data.classes}.",
            columns.Remedy("Use nCE in its place", PANELS.key, others),
        )
    asked = settings.take_experiment(link, data)
    listed = (entry.objective for entry in panels.entries(shown))
    objectives = tuple(o for o in listed if not refusal(o, asked.head, data.classes))
    return shown, runs.affordable(replace(asked, objectives=objectives)), selection


def scene(link: Link) -> Scene:
    shown, experiment, selection = take(link)
    view, repeat = link.take(VIEW), link.take(repeats.REPEAT)
    if selection and not selection.ready:
        return columns.waiting(TITLE, selection, settings.DATA)
    data, epochs = experiment.data, experiment.recipe.epochs
    epoch, names = int(link.take(plots.epoch_setting(epochs))), class_names(data)
    class_choice = replace(SAMPLE_CLASS, options={"1": names[0], "2": names[1]})
    sample_class = int(link.take(class_choice)) if data.classes == 2 else 1
    plane = plots.plane_of_outputs(experiment.head, data.classes, sample_class)
    other_choice = Choice(
        "_other", "Change to", "2", {str(k): name for k, name in enumerate(names[1:], 2)}
    )
    other = int(link.take(other_choice))
    trainings = runs.trainings(experiment)
    run_of = dict(zip(experiment.objectives, trainings, strict=True))
    entries = tuple(entry for entry in panels.entries(shown) if entry.objective in run_of)
    repeated = repeats.over_seeds(experiment) if repeat and trainings else ()

    texts: dict[str, Call[Node]] = {
        "summary": call(words.summary, replace(experiment, objectives=())),
        "shortened": call(words.shortened, epochs, int(link.texts[settings.EPOCHS.key])),
        "reading": call(words.reading, view, data, plane, experiment.calibrating, bool(repeated)),
        "legend": call(panels.legend, entries),
        "classes": call(words.class_legend, names),
        "curves": call(words.curve_legend, view, experiment.calibrating),
        "recalls": call(plots.recalls, trainings, entries, epoch) if trainings else EMPTY,
        "repeats": call(repeats.report, repeated, entries) if repeated else EMPTY,
    }
    drawn, headings = {}, {}
    on = f", {settings.SHAPES[data.shape]}" if isinstance(data, MadeUp) else ""
    for name, (title, _) in CHARTS.items() if trainings else ():
        of_class = other if name == "other" else 1
        headings[name] = title.format(names[of_class - 1])
        drawn[name] = Plot(
            headings[name] + on,
            call(plots.score_axes, trainings, name, of_class),
            call(plots.score_curves, trainings, name, of_class, entries),
            call(cursor, epoch),
        )
    for panel, (objective, name, _) in zip(shown, panels.entries(shown), strict=True):
        i = panel.number
        texts |= panel.texts(experiment.head)
        texts[f"heading-{i}"] = call(str, name)
        if not (run := run_of.get(objective)):
            texts[f"outcome-{i}"] = call(refusal, objective, experiment.head, data.classes)
            continue
        texts[f"outcome-{i}"] = call(plots.outcome, run, epoch, view)
        own = panel_plots(run, name + on, epoch, plane)
        own["decisions"] = zoomable(link, i, own["decisions"])
        drawn |= {
            f"{kind}-{i}": replace(p, objective=objective, head=plane.head)
            for kind, p in own.items()
        }
    in_sight = (
        {*CHARTS, "recalls"}
        if view == "scores"
        else {f"{PANEL_PLOTS[view]}-{panel.number}" for panel in shown}
    )

    def layout() -> Node:
        tools = [
            view == "outputs" and data.classes == 2 and controls.choice(class_choice),
            (view == "calibration" or experiment.calibrating)
            and controls.switch(settings.TEMPERATURE),
            (view == "scores" or repeat) and controls.switch(repeats.REPEAT),
        ]
        key = {"decisions": "classes", "outputs": "classes", "scores": "legend"}.get(view, "curves")
        menus = {"other": data.classes > 2 and controls.select(other_choice)}
        wrong = words.saturated(experiment.head)
        charts = [
            slots.figure(
                name, heading, menus.get(name), caption=CHARTS[name][1].format(wrong=wrong)
            )
            for name, heading in headings.items()
        ]
        plot_names = [f"{PANEL_PLOTS.get(view)}-{panel.number}" for panel in shown]
        cards = [
            panel.card(link, h.div(".picture")[name in drawn and slots.plot(name)])
            for panel, name in zip(shown, plot_names, strict=True)
        ]
        main = stack(
            columns.preview(selection, words.account(data))
            if selection
            else example_row(EXAMPLES, "softmax"),
            h.div(".row.toolbar")[controls.choice(VIEW), tools, slots.text(key)],
            slots.text("repeats"),
            view == "scores" and h.div(".views.thirds")[charts],
            h.div(class_=["gallery", view], data_panels=len(cards))[cards],
            h.div[slots.text("reading", "caption"), panels.glossary(shown)],
        )
        below = view == "scores" and slots.text("recalls")
        return workspace(side(link, experiment), main, below, "train")

    def sweeping(key: str) -> Sweeping:
        if isinstance(data, MadeUp):
            return "ahead" if key == "epoch" else "near"
        large = data.size * data.inputs > MOST_SWEPT_CELLS
        slow = large or runs.seconds(experiment) > MOST_SWEPT_SECONDS
        return "never" if slow and key != "epoch" else "near"

    return Scene(
        "Train",
        layout,
        drawn,
        texts,
        [*trainings, *repeats.flattened(repeated)],
        sweeping=sweeping,
        out_of_sight={*drawn, "recalls"} - in_sight,
    )


def panel_plots(run: runs.Training, name: str, epoch: int, plane: Plane) -> dict[str, Plot]:
    """One objective's plots, for all the views."""
    experiment = run.experiment
    data, [objective] = experiment.data, experiment.objectives
    return {
        "decisions": Plot(
            f"{name}: decisions at epoch {epoch}",
            call(plots.data_axes, experiment.draw),
            call(plots.decisions, run, epoch),
        ),
        "outputs": Plot(
            f"{name}: outputs at epoch {epoch}",
            call(plots.output_axes, data, plane),
            call(contours, objective.averaged, plane, bar=False),
            call(plots.outputs, run, epoch, plane),
        ),
        "loss": Plot(
            f"{name}: training and test loss",
            call(plots.loss_axes, run),
            call(plots.loss_curves, run),
            call(cursor, epoch),
        ),
        "reliability": Plot(
            f"{name}: reliability at epoch {epoch}",
            call(predictions.reliability_axes, data.classes),
            foreground=call(plots.reliability, run, epoch),
        ),
        "confusion": Plot(
            f"{name}: confusion matrix at epoch {epoch}",
            call(predictions.confusion_axes, class_names(data)),
            call(plots.confusion_matrix, run, epoch),
        ),
    }


def side(link: Link, experiment: Experiment) -> Node:
    data = experiment.data
    dock = [
        controls.player(plots.epoch_setting(experiment.recipe.epochs)),
        head.control(),
        fold(
            "Data",
            upload.chooser(settings.DATA),
            isinstance(data, MadeUp) and settings.data_controls(data),
            open=True,
        ),
        fold("Network", settings.network_controls()),
        fold("Learning", settings.learning_controls()),
        PANELS.adder(link),
    ]
    return [
        h.h1[TITLE],
        slots.text("summary", "hint"),
        slots.text("shortened", "caption"),
        h.div(".dock.full")[dock],
    ]


def balance(link: Link, _: str) -> Texts:
    """The action that weights the classes to count equally."""
    return {settings.WEIGHT.key: f"{take(link)[1].balancing_weight:.3g}"}


ACTIONS = {
    "balance": balance,
    **PANELS.actions,
    **columns.actions(columns.TRAIN, settings.WEIGHT.key),
}
PAGE = Page("train", "Train", scene, ACTIONS, SATURATED_START.settings)
