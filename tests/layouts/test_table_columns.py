"""Which columns of a table each page starts from, and how the user changes them."""

import base64

import pytest

from layouts.moment import Edit, opened
from layouts.pages import fit, train

ROWS = range(40)
COLUMNS = {
    "Date": [f"2024-01-{i % 2 + 1:02}" for i in ROWS],
    "length": [i * 7 % 11 + 0.5 for i in ROWS],
    "width": [i * 5 % 13 + 0.5 for i in ROWS],
    "label": [i % 2 for i in ROWS],
    "species": [("oak", "elm", "ash")[i % 3] for i in ROWS],
    "unit": ["mV" for _ in ROWS],
    "passed": ["yes" if i % 4 else "no" for i in ROWS],
    "comment": [("odd", "late")[i % 2] if i < 6 else "" for i in ROWS],
    "rare": [i + 0.5 if i < 2 else "" for i in ROWS],
}


def edited(moment, key, value):
    return moment.edited(Edit(number=1, key=key, value=value))


def uploaded(page, names):
    rows = [names.split(), *zip(*(COLUMNS[name] for name in names.split()), strict=True)]
    text = "\n".join(",".join(map(str, row)) for row in rows)
    return edited(opened(page, ""), "table", base64.b64encode(text.encode()).decode())


def axes(moment):
    assert moment.link.notices == []
    return moment.scene.plots["curve"].frame().axis_titles


@pytest.mark.parametrize(
    ("names", "titles"),
    [
        ("length width species", ("length", "width")),
        ("length width unit", ("length", "width")),
        ("Date length width comment", ("length", "width")),
        ("rare length width", ("length", "width")),
        ("length passed", ("length", "passed = yes")),
    ],
)
def test_fit_starts_from_two_columns_that_it_can_fit(names, titles):
    assert axes(uploaded("fit", names)) == titles


def test_fit_never_fits_a_column_against_itself():
    refused = uploaded("fit", "Date length")
    assert refused.link.table is None
    assert "“Date” holds dates" in refused.link.notices[0]


@pytest.mark.parametrize(("key", "value"), [("_x", "1"), ("_y", "0")])
def test_choosing_the_other_column_swaps_the_two(key, value):
    swapped = edited(uploaded("fit", "length width"), key, value)
    assert axes(swapped) == axes(edited(swapped, "hidden", "3")) == ("width", "length")


def test_a_swap_leaves_a_third_column_alone():
    moment = edited(uploaded("fit", "length width label"), "_y", "1")
    assert axes(edited(moment, "_x", "1")) == ("width", "length")


def test_clicks_and_limits_belong_to_their_pair_of_columns():
    def job(moment):
        return fit.take_job(moment.link)[1]

    start = edited(uploaded("fit", "length Date rare width"), "error", "band")
    upper = next(key for key in start.link.fields if key.endswith("upper1"))
    changed = edited(edited(start, "place-pin", "3 900"), upper, "500")
    assert len(job(changed).points.xy) == len(ROWS) + 1
    swapped = edited(changed, "_y", "0")
    assert job(swapped) == job(edited(start, "_y", "0"))
    assert job(edited(swapped, "_y", "3")) == job(changed) != job(start)


def test_a_point_beyond_the_datas_x_is_refused():
    moment = edited(uploaded("fit", "length width"), "place-pin", "-50 3")
    assert "from 0.5 to 10.5" in moment.link.notices[0]
    assert len(fit.take_job(moment.link)[1].points.xy) == len(ROWS)


@pytest.mark.parametrize(
    ("names", "features", "note"),
    [
        ("length label comment", ("length",), "1 mostly empty column: “comment”"),
        ("length rare label", ("length",), "1 mostly empty column: “rare”"),
        ("length passed label", ("length", "passed"), "“no” is 0 and “yes” is 1"),
        ("length label Date", ("length",), "1 text column: “Date”"),
    ],
)
def test_train_keeps_every_row_and_says_what_it_did_with_a_column(names, features, note):
    data = train.take(uploaded("train", names).link)[1].data
    assert (data.size, data.labelled.class_names) == (len(ROWS), ("0", "1"))
    assert data.labelled.feature_names == features
    assert note in " ".join(data.labelled.notes)
