"""What is drawn is what the objective says, in both of its drawings."""

import base64
import re

import numpy as np
import plotly.graph_objects as go
import pytest
import shapely

import objectives
from layouts.engine.formatting import number
from layouts.engine.plot import Extent
from layouts.figures.axes import output_plane
from layouts.figures.layer import UNITS, Layer
from layouts.figures.levels import even_levels, log_levels
from layouts.figures.marks import Area, Labels
from layouts.figures.surface3d import Surface3D
from layouts.figures.surfaces import contours, gradient_field
from objectives import get
from objectives.analysis.plane import Plane, target

EXTREMES = [
    variant
    for objective in objectives.CATALOG.values()
    for variant in [objective]
    + [
        objective.dragged(name, end)
        for name, parameter in objective.parameters.items()
        for end in (parameter.low, parameter.high)
    ]
]


def unpacked(array):
    values = np.frombuffer(base64.b64decode(array["bdata"]), array["dtype"])
    return values.reshape([int(size) for size in array["shape"].split(",")])


def path_points(data):
    steps = np.array(re.findall(r"-?\d+", data), dtype=float).reshape(-1, 2)
    return (np.cumsum(steps, axis=0) / UNITS * 2 - 1) * (1, -1)


@pytest.mark.parametrize("objective", EXTREMES, ids=repr)
@pytest.mark.parametrize("variant", [False, True])
def test_every_extreme_gives_a_valid_figure_and_clean_svg(objective, variant):
    for layer in (
        contours(objective, Plane(sample_class=1 + variant), logarithmic=variant, shade=True),
        gradient_field(objective, Plane(sample_class=1 + variant), through_sigmoid=variant),
    ):
        axes = output_plane(Plane(), "E")
        figure = {"data": layer.traces() + axes.traces(), "layout": axes.layout()}
        assert go.Figure(figure).data[0].type == "contour"
        assert np.isfinite(unpacked(figure["data"][0]["z"])).all()
        assert not re.search(r"nan|\binf", layer.svg(Extent()))


def test_svg_contours_of_mse_are_circles_about_the_target():
    paths = re.findall(
        r'<path fill="#\w+" d="([^"]+)"', contours(objectives.get("mse"), Plane()).svg(Extent())
    )
    assert len(paths) == 15
    for level, data in zip(np.arange(0.5, 8, 0.5), paths, strict=True):
        points = path_points(data)
        inside = points[np.abs(points).max(axis=1) < 0.99]
        assert len(inside) > 0
        assert np.hypot(*(inside - (1, -1)).T) == pytest.approx(np.sqrt(level), abs=0.002)


@pytest.mark.parametrize("key", objectives.CATALOG)
@pytest.mark.parametrize("logarithmic", [False, True])
def test_each_label_gives_the_true_value_where_it_stands(key, logarithmic):
    objective = objectives.get(key)
    labels = contours(objective, Plane(), logarithmic=logarithmic).marks[-1]
    measure = objective.excess if logarithmic else objective.value
    plain = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")
    stated = [
        float(re.sub("^e", "1e", re.sub("×?10(?=⁻)", "e", word)).translate(plain))
        for word in labels.words
    ]
    assert len(stated) >= 3
    assert measure(labels.points, [1, -1]) == pytest.approx(stated, rel=0.05, abs=0.004)


def test_the_better_end_of_the_colours_is_the_same_for_cfm():
    [cost, *_], [merit, *_] = (
        contours(objectives.get(key), Plane()).marks for key in ("mse", "cfm")
    )
    assert cost.colours[0] == merit.colours[-1]


def test_only_an_unbounded_colour_bar_is_open():
    def top_tick(key):
        ticks = contours(objectives.get(key), Plane()).marks[0].levels.ticks()
        return ticks[max(ticks)]

    assert top_tick("mse") == "8"
    assert top_tick("ce").startswith("≥")


@pytest.mark.parametrize("choose", [even_levels, log_levels])
@pytest.mark.parametrize("constant", [0, -3, 1e-200, 7e20, np.nan, np.inf])
def test_a_constant_surface_still_gets_levels(choose, constant):
    surface = np.full((5, 5), float(constant))
    levels = choose(surface, surface)
    assert levels.bands >= 3
    assert (np.diff(levels.edges) > 0).all()


def test_an_area_keeps_its_holes():
    frame = shapely.box(-1, -1, 1, 1) - shapely.box(0, 0, 0.5, 0.5)
    [trace] = Area(frame, "red").traces()
    x, y = unpacked(trace["x"]), unpacked(trace["y"])
    assert abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 == 3.75


def test_labels_stay_text():
    labels = Labels(np.zeros((1, 2)), ["<b>"])
    assert "<b>" not in Layer([labels]).svg(Extent()) + str(labels.traces())


@pytest.mark.parametrize(
    ("value", "shown"),
    [(-0.0, "0"), (-2.5, "−2.5"), (2e-22, "2×10⁻²²"), (1e-7, "10⁻⁷"), (-np.inf, "−∞")],
)
def test_numbers_are_written_for_readers(value, shown):
    assert number(value) == shown


@pytest.mark.parametrize("sample_class", [1, 2])
@pytest.mark.parametrize("key", ["mse", "ce", "cfm"])
def test_a_surface_is_first_seen_from_its_low_side(key, sample_class):
    objective, t = get(key), target(sample_class)
    eye = Surface3D(objective, Plane(sample_class=sample_class)).layout()["scene"]["camera"]["eye"]
    near = np.array([eye["x"], eye["y"]]) / 2
    assert objective.value(near, t) < objective.value(-near, t)


def test_a_surface_marks_the_misranked_hits():
    plain, shaded = (Surface3D(get("mse"), shade=on).traces() for on in (False, True))
    [dots] = [trace for trace in shaded if trace not in plain and trace["mode"] == "markers"]
    y1, y2 = (np.frombuffer(base64.b64decode(dots[k]["bdata"]), dots[k]["dtype"]) for k in "xy")
    assert len(y1) > 50
    assert np.all((y1 >= y2) & ((1 - y1) ** 2 + (1 + y2) ** 2 > 1.99))


@pytest.mark.parametrize("log_x", [False, True])
def test_a_click_on_a_drawn_point_finds_that_point(log_x):
    extent = Extent((0.01, 100), (-3, 5), log_x)
    assert extent.fractions([1 if log_x else 50.005, 3]) == pytest.approx([0.5, 0.25])
    assert extent.point_at(*extent.fractions([20, -1.5])) == (20, -1.5)
