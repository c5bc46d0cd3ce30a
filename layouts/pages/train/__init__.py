"""Train: the same network and data under up to four objectives."""

from dataclasses import replace

import htpy as h
from htpy import Node

from layouts.components import controls, readouts, slots
from layouts.components.arrangement import fold, row, stack, workspace
from layouts.engine.call import Call, call
from layouts.engine.formatting import count
from layouts.engine.link import Link, Texts
from layouts.engine.plot import Plot
from layouts.engine.scene import Page, Scene
from layouts.engine.settings import Choice
from layouts.figures.palette import class_colour
from layouts.figures.surfaces import contours
from layouts.figures.training import class_names, cursor
from layouts.pages.parts import columns, panels, upload
from layouts.pages.parts.objective import SAMPLE_CLASS
from layouts.pages.parts.zoom import zoomable
from layouts.pages.train import plots, repeats, settings
from objectives.training.experiment import Experiment, FromTable, MadeUp
from objectives.training.metrics import SATURATED

TITLE = "Train a network"
PANELS = panels.PanelList(default=("mse", "cfm", "ce", "nce"), most=4)
CHARTS = {
    "training": ("Training accuracy", "On the samples that it learns from."),
    "test": ("Test accuracy", "On samples that it never sees."),
    "saturated": ("Incorrectly saturated", f"Training outputs past {SATURATED} on the wrong side."),
    "recall": ("Recall of {}", "The share of its test samples found."),
    "other": ("Recall of {}", "The same for another class."),
    "mean": ("Geometric mean", "Of all recalls: 0 if a class is ignored."),
}


def take(link: Link) -> tuple[list[panels.Panel], Experiment, columns.Selection | None]:
    """The panels, the experiment that trains their objectives, and the roles in a table."""
    shown = PANELS.take(link)
    data, selection = settings.take_data(link)
    if selection and data.classes > 2 and any(panel.key == "tn" for panel in shown):
        others = ",".join("nce" if panel.key == "tn" else panel.key for panel in shown)
        selection = selection.refused(
            f"The target node method is for two classes, and this label has {data.classes}.",
            columns.Remedy("Use nCE in its place", PANELS.key, others),
        )
    objectives = tuple(entry.objective for entry in panels.entries(shown))
    return shown, settings.take_experiment(link, objectives, data), selection


def scene(link: Link) -> Scene:
    shown, experiment, selection = take(link)
    run = plots.Training(experiment)
    repeated = repeats.Repeats(experiment) if link.take(repeats.REPEAT) else None
    if selection and not selection.ready:
        return columns.waiting(TITLE, selection, settings.DATA)
    entries, data, epochs = panels.entries(shown), experiment.data, experiment.recipe.epochs
    epoch, names = int(link.take(plots.epoch_setting(epochs))), class_names(data)
    class_choice = replace(SAMPLE_CLASS, options={"1": names[0], "2": names[1]})
    sample_class = int(link.take(class_choice)) if data.classes == 2 else 1
    other_choice = Choice(
        "_other", "Class", "2", {str(k): name for k, name in enumerate(names[1:], 2)}
    )
    other = int(link.take(other_choice))

    texts: dict[str, Call[Node]] = {
        "summary": call(summary, experiment),
        "shortened": call(shortened, epochs, int(link.texts[settings.EPOCHS.key])),
        "reading": call(reading, data, sample_class),
        "legend": call(panels.legend, entries),
        "classes": call(class_legend, names),
        "recalls": call(plots.recalls, run, entries, epoch),
        "repeats": call(repeats.report, repeated, entries),
    }
    drawn, headings = {}, {}
    on = f", {settings.SHAPES[data.shape]}" if isinstance(data, MadeUp) else ""
    for name, (title, _) in CHARTS.items():
        of_class = other if name == "other" else 1
        headings[name] = title.format(names[of_class - 1])
        drawn[name] = Plot(
            headings[name] + on,
            call(plots.score_axes, run, name, of_class),
            call(plots.score_curves, run, name, of_class, entries),
            call(cursor, epoch),
        )
    for index, (panel, (objective, name, _)) in enumerate(zip(shown, entries, strict=True)):
        i = panel.number
        texts |= panel.texts()
        texts[f"heading-{i}"] = call(str, name)
        texts[f"outcome-{i}"] = call(plots.outcome, run, index, epoch)
        drawn[f"decisions-{i}"] = zoomable(
            link,
            i,
            Plot(
                f"{name}{on}: decisions at epoch {epoch}",
                call(plots.data_axes, experiment),
                call(plots.decisions, run, index, epoch),
                objective=objective,
            ),
        )
        drawn[f"outputs-{i}"] = Plot(
            f"{name}{on}: outputs at epoch {epoch}",
            call(plots.output_axes, data, sample_class),
            call(contours, objective.averaged, sample_class, bar=False),
            call(plots.outputs, run, index, epoch, sample_class),
            objective=objective,
        )

    def layout() -> Node:
        dock = [
            controls.player(plots.epoch_setting(epochs)),
            fold(
                "Data",
                upload.chooser(settings.DATA),
                not selection and settings.data_controls(),
                open=True,
            ),
            fold("Network", settings.network_controls()),
            fold("Learning", settings.learning_controls()),
            PANELS.adder(link),
        ]
        side: Node = [
            h.h1[TITLE],
            slots.text("summary", "hint"),
            slots.text("shortened", "alarm"),
            h.div(".dock.full")[dock],
        ]
        cards = [
            panel.card(
                link,
                h.div(".pair")[
                    slots.plot(f"decisions-{panel.number}"), slots.plot(f"outputs-{panel.number}")
                ],
            )
            for panel in shown
        ]
        key = row(
            slots.text("classes"),
            slots.text("reading", "caption grow"),
            data.classes == 2 and controls.choice(class_choice),
        )
        tools = {"other": data.classes > 2 and controls.select(other_choice)}
        charts = [
            slots.figure(name, headings[name], tools.get(name), caption=words)
            for name, (_, words) in CHARTS.items()
        ]
        below: Node = [
            slots.text("legend"),
            h.div(".views.thirds")[charts],
            slots.text("recalls"),
            controls.switch(repeats.REPEAT),
            slots.text("repeats"),
        ]
        main = stack(
            selection is not None and columns.preview(selection, account(data)),
            h.div(".gallery")[cards],
            key,
        )
        return workspace(side, main, below)

    return Scene(
        "Train",
        layout,
        drawn,
        texts,
        [run, repeated] if repeated else [run],
        sweeping=lambda key: "never" if key != "epoch" else "near" if selection else "ahead",
    )


def summary(experiment: Experiment) -> str:
    recipe, data = experiment.recipe, experiment.data
    learned, tested = (len(samples.labels) for samples in experiment.samples)
    shape = "–".join(map(str, (data.inputs, *recipe.hidden, data.classes)))
    return (
        f"Each objective trains the same {shape} network on the same {learned:,} samples, "
        f"in batches of {recipe.batch}, and is tested on {tested:,} others."
    )


def shortened(epochs: int, asked: int) -> Node:
    return epochs < asked and [
        h.strong[f"So large a run stops after {epochs} of its {asked} epochs."],
        " Fewer panels, units or features allow more.",
    ]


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


def account(data: MadeUp | FromTable) -> Node:
    """What was made of a table."""
    counts = {"row": data.size, "feature": data.inputs, "class": data.classes}
    notes = data.labelled.notes if isinstance(data, FromTable) else ()
    headline = ", ".join(count(how_many, noun) for noun, how_many in counts.items())
    return [h.strong[f"{headline}. "], " ".join(notes)]


def class_legend(names: tuple[str, ...]) -> Node:
    dots = (h.span(".dot", style=f"color: {class_colour(k)}") for k in range(len(names)))
    return readouts.legend(zip(dots, names, strict=True))


def balance(link: Link, _: str) -> Texts:
    """The action that weights the classes to count equally."""
    return {settings.WEIGHT.key: f"{take(link)[1].balancing_weight:.3g}"}


ACTIONS = {
    "balance": balance,
    **PANELS.actions,
    **columns.actions(columns.TRAIN, settings.WEIGHT.key),
}
PAGE = Page("train", "Train", scene, ACTIONS)
