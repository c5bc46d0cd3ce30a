"""What Export offers beyond one plot of a link: tables, objectives, all panels, and PyTorch."""

import io
import re

import openpyxl
import plotly.graph_objects as go
import pytest

from app import server
from layouts.export import figure
from layouts.export import page as saved_page
from layouts.pages.site import html, opened
from objectives import get, pytorch
from objectives.errors import InputError
from objectives.heads import HEADS
from tests.test_export import TABLE, exported, run
from tests.views import request_for

TRAIN = "data=table&panels=ce&epochs=3"


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    rows = [line.split(",") for line in TABLE.decode().splitlines()[1:]]
    for sheet, size in ((book.active, 40), (book.create_sheet("Spring"), 30)):
        for row in [["a", "b", "3", "kind"], *([*map(int, row)] for row in rows[:size])]:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("page", "query", "plot", "table", "private", "arguments"),
    [
        ("train", TRAIN, "decisions-1", TABLE, {"_label": "2", "_use1": "off"}, "left_out=['b']"),
        ("train", TRAIN, "decisions-1", workbook(), {"_sheet": "1", "_label": "2"}, "label='3'"),
        ("fit", "data=table", "curve", workbook(), {"_sheet": "1", "_x": "1", "_y": "0"}, "Spring"),
        ("fit", "data=table", "curve", TABLE, {"_x": "1", "_y": "0", "_1x0_added": "2:9"}, "2:9"),
    ],
    ids=["left out", "a number as a name", "sheet", "added point"],
)
def test_the_python_names_columns_plainly_and_redraws_the_view(
    page, query, plot, table, private, arguments, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    code = exported(page, query, plot, "python", table, **private)["text"]
    assert arguments in code
    assert not re.search(r"['\"]_", code)
    (tmp_path / re.search(r"your-table\.\w+", code)[0]).write_bytes(table)
    [redrawn] = run(code, monkeypatch)
    on_screen = go.Figure(exported(page, query, plot, "figure", table, **private))
    assert redrawn.to_json() == on_screen.to_json()


def test_a_column_goes_by_name_by_position_or_by_setting(tmp_path):
    (file := tmp_path / "table.csv").write_bytes(TABLE)
    ways = [{"label": "c"}, {"label": 2}, {"settings": {"_label": "2"}}, {"label": "b"}]
    drawn = [figure(f"/train?{TRAIN}", "decisions-1", file, **way).to_json() for way in ways]
    assert drawn[0] == drawn[1] == drawn[2] != drawn[3]


@pytest.mark.parametrize(
    ("link", "arguments", "complaint"),
    [
        (f"/train?{TRAIN}", {"label": "colour"}, "named 'colour'; the table has: .*'b', 'c'"),
        (f"/train?{TRAIN}", {"left_out": [9]}, "no column 9"),
        ("/fit?data=table", {"x": "b"}, "both x and y"),
        ("/train", {"table": None, "label": "c"}, "Pass its file"),
        ("/", {"objectives": [get("ce"), get("mse")]}, "Explore shows one"),
        ("/", {"objectives": [abs]}, "from_torch"),
        ("/fit", {"objectives": get("ce")}, "only Explore, Compare and Train"),
    ],
)
def test_unusable_arguments_are_named(link, arguments, complaint, tmp_path):
    (file := tmp_path / "table.csv").write_bytes(TABLE)
    with pytest.raises(InputError, match=complaint):
        figure(link, "any", **{"table": file} | arguments)


@pytest.mark.parametrize(
    ("page", "query", "plot"),
    [
        ("/", "objective=cfm&beta=8", "field"),
        ("/compare", "panels=cfm&1.beta=8", "signals"),
        ("/train", "panels=cfm&1.beta=8", "decisions-1"),
    ],
)
def test_an_objective_from_python_is_drawn_as_its_link_draws_it(page, query, plot):
    own = figure(page, plot, objectives=get("cfm", beta=8))
    assert own.to_json() == figure(f"{page}?{query}", plot).to_json()


def test_all_panels_are_one_figure_of_each_panels_traces(monkeypatch):
    query = "panels=diagram,mse,cfm,ce,nce"
    [whole] = run(exported("compare", query, "panels", "python")["text"], monkeypatch)
    for i, axis in enumerate(["x", "x2", "x3", "x4", "x5"], 1):
        alone = figure(f"/compare?{query}", f"panel-{i}")
        own = [(trace.type, trace.x) for trace in whole.data if trace.xaxis == axis]
        assert own == [(trace.type, trace.x) for trace in alone.data]
        notes = [note.text for note in whole.layout.annotations if note.xref == f"{axis} domain"]
        assert alone.layout.title.text in notes
    assert "\nMSE: E," in exported("compare", query, "panels", "csv")["text"]


@pytest.mark.parametrize(
    ("page", "query", "plot"),
    [
        ("", "objective=nce&n=5", "contour"),
        ("", "objective=nce&n=5", "field"),
        ("", "objective=nce&n=5&3d=on", "contour"),
        ("compare", "panels=mse,nce&2.n=5", "panel-2"),
        ("train", "panels=mse,nce&2.n=5&epochs=2", "decisions-2"),
    ],
)
@pytest.mark.parametrize("head", HEADS)
def test_pytorch_is_that_of_the_chosen_plot_and_the_head_in_use(page, query, plot, head):
    query += f"&head={head}"
    in_use = head if 'name="head"' in html(opened(page, query)) else "tanh"
    assert exported(page, query, plot, "pytorch")["text"] == pytorch.source(get("nce", n=5), in_use)


def test_a_plot_of_several_objectives_has_no_pytorch():
    request = request_for(opened("compare"), plot="signals", kind="pytorch")
    assert server.test_client().post("/_export", json=request).status_code == 400


@pytest.mark.parametrize(
    ("link", "title"),
    [
        ("https://example.edu/atlas/fit/.", "Fit"),
        ("/fit).", "Fit"),
        ("https://example.edu/atlas/.", "MSE"),
        ("/?objective=ce#top", "CE"),
    ],
)
def test_a_link_from_a_sentence_opens_its_own_page(link, title):
    assert f"<title>{title} · " in saved_page(link, sliders=[]).html


def test_a_mistyped_page_is_refused():
    with pytest.raises(InputError, match=r"^there is no page 'trian'$"):
        saved_page("/trian")


def test_one_slider_needs_no_list():
    assert saved_page("/?objective=cfm", sliders="beta").sliders == ("beta",)


@pytest.mark.parametrize("link", ["/", "/?objective=cfm", "/compare", "/train?epochs=3"])
def test_a_saved_page_keeps_the_parameters_of_an_objective_made_in_python(link):
    saved = saved_page(link, objectives=get("cfm", beta=7))
    assert "CFM, β = 7" in saved.html
    assert not [key for key in saved.sliders if "beta" in key]


@pytest.mark.parametrize("link", ["/", "/compare", "/train?epochs=3"])
def test_a_formula_made_in_python_is_saved_with_its_reading(link):
    formula = get("formula", formula="-(y*log(p)+(1-y)*log(1-p))")
    assert formula.reading_in_words in saved_page(link, objectives=formula, sliders=()).html


@pytest.mark.parametrize("link", ["/fit", "/fit?error=band", "/compare"])
def test_a_saved_page_asks_for_nothing_that_needs_the_server(link):
    html = saved_page(link, sliders=()).html
    assert not [words for words in ("Click", "Drag the", "Change the axes") if words in html]
