"""The Fit page follows a table at any scale, or says that it could not."""

import csv
import io
from datetime import date

import numpy as np
import pytest
from numpy.testing import assert_allclose

from layouts.pages import fit
from layouts.pages.site import opened
from tests.views import edited, spreadsheet, text, uploaded

EVEN = np.linspace(0, 1, 300)
DOSES = np.logspace(-9, -3, 25)


def peak(centre, width):
    return np.exp(-(((EVEN - centre) / width) ** 2))


CURVES = {
    "narrow peak": (400 + 300 * EVEN, 5 + 100 * peak(0.44, 0.006)),
    "two peaks": (EVEN, peak(0.2, 0.01) + peak(0.7, 0.02) / 2),
    "step": (EVEN, (EVEN > 0.33) + EVEN / 10),
    "growth": (EVEN[::7], np.exp(20 * EVEN[::7])),
    "doses": (DOSES, DOSES / (DOSES + 1e-6)),
    "five points": (np.array([1.0, 2, 3, 4, 10]), np.array([1.0, 9, 2, 7, 3])),
    "tiny": (1e-9 * EVEN, 1e-9 * np.sin(6 * EVEN)),
    "huge": (1e12 * EVEN, 1e12 * np.sin(6 * EVEN)),
    "offset": (1e9 + EVEN, 1e9 + np.sin(6 * EVEN) / 100),
}


def accepted(view, key, value):
    view = edited(view, key, value)
    assert view.link.notices == []
    return view


def fitted(x, y, query=""):
    file = "x,y\n" + "\n".join(f"{a},{b}" for a, b in zip(x, y, strict=True))
    view = uploaded(opened("fit", query), file.encode())
    assert view.link.notices == []
    return view


def exported(view, name):
    """The x and y cells of one series in the CSV."""
    rows = csv.reader(io.StringIO(spreadsheet(view, "curve")))
    return np.array([row[1:3] for row in rows if row[0] == name]).T


def drawn(view, x):
    return np.interp(x, *exported(view, "fit").astype(float))


def frame(view):
    return view.scene.plots["curve"].axes


def warning(view):
    return text(view, "warning")


def clicks(view):
    found = fit.take_job(view.link)[1].points
    return found.added, found.removed


@pytest.mark.parametrize("error", ["squared", "mls"])
@pytest.mark.parametrize("name", CURVES)
def test_the_curve_follows_the_points_and_the_plot_holds_them(name, error):
    x, y = CURVES[name]
    view = fitted(x, y, f"error={error}")
    assert np.abs(drawn(view, x) - y).max() < 0.04 * np.ptp(y)
    assert not warning(view)
    for axis, values in ((frame(view).x, x), (frame(view).y, y)):
        assert axis.range[0] < values.min() < values.max() < axis.range[1]
        assert len(set(axis.tick_labels)) == len(axis.ticks) >= 2


def test_a_constant_is_fitted_at_its_own_size():
    view = accepted(fitted(EVEN, 0 * EVEN + 3e-9), "role", "")
    assert_allclose(drawn(view, EVEN), 3e-9, rtol=1e-3)


def test_the_browser_gets_all_the_digits_of_values_with_a_large_offset():
    x, y = CURVES["offset"]
    traces = fitted(x, y).scene.plots["curve"].traces()
    dots = next(trace for trace in traces if trace["mode"] == "markers")
    assert (dots["x"], dots["y"]) == (x.tolist(), y.tolist())


@pytest.mark.parametrize("size", [60, 300])
def test_outliers_drag_squared_error_alone(size):
    x = np.linspace(0, 1, size)
    y = x + 3 * (np.arange(size) % 25 == 5) + np.random.RandomState(0).normal(0, 0.02, size)
    assert np.abs(drawn(fitted(x, y), x) - x).max() > 0.25
    for error in ("mls", "huber"):
        view = fitted(x, y, f"error={error}")
        assert np.abs(drawn(view, x) - x).max() < 0.15
        assert not warning(view)


@pytest.mark.parametrize("size", [10, 100, 1000])
def test_noise_raises_no_alarm(size):
    random = np.random.RandomState(size)
    x = random.random_sample(size)
    assert not warning(fitted(x, np.sin(5 * x) + random.normal(0, 0.5, size)))
    assert not warning(fitted(x, random.binomial(1, 0.1 + 0.8 * x)))


@pytest.mark.parametrize(
    ("query", "remedy"), [("hidden=1", "more hidden units"), ("decay=0.01", "weaker penalties")]
)
def test_a_missed_peak_is_reported_with_its_place_and_a_remedy(query, remedy):
    said = warning(fitted(*CURVES["narrow peak"], query))
    assert "does not follow the points" in said
    assert "near 53" in said
    assert remedy in said


def test_more_waves_than_the_units_can_make_are_reported():
    assert "does not follow" in warning(fitted(EVEN, np.sin(190 * EVEN)))


def test_logarithmic_x_is_found_and_can_be_switched_off():
    view = fitted(*CURVES["doses"])
    assert frame(view).x.logarithmic
    assert not frame(fitted(1 + 99 * EVEN, EVEN)).x.logarithmic
    key = next(key for key in view.link.settings if key.endswith("log"))
    assert not frame(accepted(view, key, "off")).x.logarithmic
    assert clicks(accepted(view, "place-pin", "1e-8 0.01")) == ((), (4,))


def test_dates_are_shown_typed_and_exported_as_dates():
    days = [(date(year, 1, 1) - date(1970, 1, 1)).days for year in range(1949, 1961)]
    view = fitted([f"{year}-01-01" for year in range(1949, 1961)], np.arange(12) ** 2)
    assert frame(view).x.tick_labels == ["1950", "1952", "1954", "1956", "1958", "1960"]
    assert frame(view).x.ticks == days[1::2]
    typed = accepted(accepted(accepted(view, "_atx", "1955-06-15"), "_aty", "99"), "place-pin", "")
    assert exported(typed, "The data")[0][[0, -1]].tolist() == ["1949-01-01", "1955-06-15"]


def test_two_classes_go_by_their_names():
    view = fitted(range(9), ["lived"] * 6 + ["died"] * 3)
    assert frame(view).y.tick_labels[::4] == ["lived", "died"]
    assert "probability of “died”" in text(view, "legend")
    assert exported(view, "died")[0].tolist() == ["6.0", "7.0", "8.0"]


def test_clicks_belong_to_their_data_set():
    wave = opened("fit", "added=0.2:1&removed=3")
    assert clicks(accepted(wave, "data", "wave")) == ((0.2, 1), (3,))
    assert clicks(accepted(wave, "data", "binary")) == ((), ())
    assert clicks(opened("fit", "data=binary&added=0.2:1")) == ((0.2, 1), ())


@pytest.mark.parametrize("error", ["squared", "mls", "huber", "band"])
def test_the_farthest_point_allowed_does_not_make_the_page_diverge(error):
    view = accepted(fitted(*CURVES["tiny"], f"error={error}"), "place-pin", "5e-10 9e29")
    assert np.isfinite(drawn(view, 1e-9 * EVEN)).all()
