"""The Train page's sentences and keys."""

import htpy as h
from htpy import Node

from layouts.components import readouts
from layouts.engine.formatting import count
from layouts.figures.palette import class_colour
from layouts.figures.predictions import CURVES
from layouts.figures.training import CONFIDENCES, LOSSES, class_names
from objectives.analysis.plane import Plane
from objectives.training.experiment import Experiment, FromTable, MadeUp
from objectives.training.metrics import SATURATED


def summary(experiment: Experiment) -> str:
    recipe, data, draw = experiment.recipe, experiment.data, experiment.draw
    shape = "–".join(map(str, (data.inputs, *recipe.hidden, data.classes)))
    words = (
        f"Each objective trains the same {shape} network on the same "
        f"{len(draw.training.labels):,} samples, in batches of {recipe.batch}, "
        f"and is tested on {len(draw.test.labels):,} others."
    )
    if draw.held_out:
        words += f" Another {len(draw.held_out.labels):,} are held out to fit the temperature."
    return words


def shortened(epochs: int, asked: int) -> Node:
    return epochs < asked and (
        f"To keep the page quick, this run takes {epochs} of its {asked} epochs. "
        "Fewer panels, units or features allow more."
    )


def reading(
    view: str, data: MadeUp | FromTable, plane: Plane, calibrating: bool, repeated: bool
) -> str:
    """What to see in a view."""
    match view:
        case "decisions":
            *lower, highest = (f"{confidence:.0%}" for confidence in CONFIDENCES)
            return (
                f"{_regions(data)} The shade deepens where the network is {', '.join(lower)} and "
                f"{highest} sure{', after temperature scaling' * calibrating}."
            )
        case "outputs":
            return _outputs(data, plane)
        case "loss":
            measured = ", measured from its best value" * (plane.head == "tanh")
            return (
                f"Each objective's own loss{measured}. A test loss that rises while the training "
                "loss falls is overfitting."
            )
        case "calibration":
            caveat = " A temperature fitted on few rows can raise the ECE by chance." * calibrating
            return (
                "Above the diagonal a network is too timid, and below it too sure. The expected "
                "calibration error, ECE, is the mean gap. A bar is its bin's share of the test "
                f"samples.{caveat}"
            )
        case "confusion":
            return "The test samples, by their true and their predicted class."
    if repeated:
        return "The curves and the table below are of the first seed alone."
    return "One run can be luck. Repeat it over several seeds before you conclude."


def saturated(head: str) -> str:
    """Which outputs count as incorrectly saturated, on the head's own scale."""
    if head == "tanh":
        return f"past {SATURATED} on the wrong side"
    return f"that are wrong by over {(1 + SATURATED) / 2:g}"


def _outputs(data: MadeUp | FromTable, plane: Plane) -> str:
    if plane.is_triangle:
        return "Each training sample's three probabilities, with its own class's counted as p₁."
    beyond = " Those beyond the edge are drawn on it." * plane.in_logits
    if data.classes > 2:
        own = plane.axes.removesuffix("s")
        return f"Each sample's own {own} against its best rival's, over two-class contours.{beyond}"
    name = class_names(data)[plane.sample_class - 1]
    return f"The {plane.axes} for training samples of {name}, over the contours.{beyond}"


def _regions(data: MadeUp | FromTable) -> str:
    if isinstance(data, MadeUp):
        bayes = "; the dashed line is Bayes's boundary" * (data.shape == "gaussians")
        return f"Each class's region, under some training samples{bayes}."
    if data.inputs > 2:
        return (
            f"A slice of the decisions along the two main components of all {data.inputs} "
            "features, with samples projected onto it."
        )
    return "Each class's region under some training samples, in standard deviations."


def account(data: MadeUp | FromTable) -> Node:
    """What was made of a table."""
    counts = {"row": data.size, "feature": data.inputs, "class": data.classes}
    notes = data.labelled.notes if isinstance(data, FromTable) else ()
    headline = ", ".join(count(how_many, noun) for noun, how_many in counts.items())
    return [h.strong[f"{headline}. "], " ".join(notes)]


def class_legend(names: tuple[str, ...]) -> Node:
    dots = (h.span(".dot", style=f"color: {class_colour(k)}") for k in range(len(names)))
    return readouts.legend(zip(dots, names, strict=True))


def curve_legend(view: str, calibrating: bool) -> Node:
    styles = LOSSES if view == "loss" else CURVES if view == "calibration" and calibrating else None
    return styles and readouts.legend([readouts.swatch(*s), name] for name, s in styles.items())
