"""Figures, numbers and Python, out of every page."""

import csv
import io

import plotly.graph_objects as go
import pytest

from app import server
from layouts.engine.link import Upload
from layouts.pages.site import opened
from tests.views import (
    request_for,
)

TABLE = b"=cmd(),b,c,label\n" + b"".join(
    b"%d,%d,%d,%d\n" % (i * 7 % 23, i % 5, i % 3, i % 2) for i in range(40)
)
VIEWS = [
    ("", "objective=tn&m=6&descent=on"),
    ("", "3d=on"),
    ("", "contour.zoom=0:1:-1:0"),
    ("compare", "panels=diagram,cfm"),
    ("train", "panels=ce&epochs=5"),
    ("fit", "error=band"),
    ("fit", "data=binary"),
    ("lessons/noise", "sigma=0.7"),
]


def exported(page, query, plot, kind, table=None, **private):
    view = opened(page, query, table and Upload.of(table), private)
    request = request_for(view, plot=plot, kind=kind)
    return server.test_client().post("/_export", json=request).json


def run(code, monkeypatch):
    shown = []
    monkeypatch.setattr(go.Figure, "show", lambda figure: shown.append(figure))
    exec(code, {})
    return shown


@pytest.mark.parametrize(("page", "query"), VIEWS)
def test_the_python_redraws_each_plot_and_each_has_numbers(page, query, monkeypatch):
    for name, plot in opened(page, query).scene.plots.items():
        [figure] = run(exported(page, query, name, "python")["text"], monkeypatch)
        assert figure.to_json() == go.Figure(exported(page, query, name, "figure")).to_json()
        assert figure.layout.title.text == plot.title
        assert len(exported(page, query, name, "csv")["text"].splitlines()) > 2


def test_a_figure_is_titled_with_its_objective_and_parameters():
    figure = exported("", "objective=tn&m=6", "field", "figure")
    assert figure["layout"]["title"]["text"] == "TN, n = 2, m = 6: gradient field"


def test_the_numbers_are_the_objectives_own():
    rows = list(csv.DictReader(io.StringIO(exported("", "", "contour", "csv")["text"])))
    grid = [
        [float(row[key]) for key in ("y₁", "y₂", "value")] for row in rows if row["series"] == "E"
    ]
    assert len(grid) == 105**2
    assert [value for *_, value in grid] == [(1 - y1) ** 2 + (1 + y2) ** 2 for y1, y2, _ in grid]


def test_a_users_text_cannot_run_in_a_spreadsheet():
    assert (
        "'-ln(p),"
        in exported("compare", "panels=formula&1.formula=-ln(p)", "signals", "csv")["text"]
    )
    assert exported("fit", "data=table", "curve", "csv", TABLE, _x="0", _y="1")["text"].startswith(
        "series,'=cmd(),"
    )


def test_the_python_for_a_table_reads_the_users_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "your-table.csv").write_bytes(TABLE)
    view = ("train", "data=table&panels=ce&epochs=3", "decisions-1")
    [figure] = run(exported(*view, "python", TABLE, _use0="off")["text"], monkeypatch)
    assert (figure.layout.xaxis.title.text, figure.layout.yaxis.title.text) == ("b", "c")


def test_pins_are_traces_in_an_export_alone():
    def letters(traces):
        return {word for trace in traces for word in trace.get("text", ())} & {"A", "B"}

    assert letters(exported("", "", "contour", "figure")["data"]) == {"A", "B"}
    assert letters(opened("").scene.plots["contour"].traces()) == set()
    assert "\nA,0.2,0.35," in exported("", "", "contour", "csv")["text"]
