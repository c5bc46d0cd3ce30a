"""Which columns of a table each page starts from, and how the user changes them."""

import pytest

from layouts.export import figure
from layouts.pages import fit, site, train
from layouts.pages.site import opened
from objectives.errors import InputError
from tests.views import edited, spreadsheet, uploaded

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


def file_of(names):
    rows = [names.split(), *zip(*(COLUMNS[name] for name in names.split()), strict=True)]
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def with_columns(page, names):
    return uploaded(opened(page), file_of(names))


def accepted(page, names):
    return edited(with_columns(page, names), "role", "")


def preview(view):
    return site.html(view)


def axes(view):
    assert view.link.notices == []
    return view.scene.plots["curve"].axes.axis_titles


def trained_on(view):
    return train.take(view.link)[1].data


def test_a_label_beyond_doubt_starts_by_itself():
    assert trained_on(view := with_columns("train", "length width label")).label == 2
    assert "decisions-1" in view.scene.plots


def test_a_doubtful_label_waits_for_one_click_and_keeps_the_settings():
    waiting = with_columns("train", "species length passed")
    assert not waiting.scene.plots
    assert "Train to predict “species”" in preview(waiting)
    waiting = edited(edited(waiting, "hidden", "3"), "2.beta", "8")
    chosen = edited(waiting, "role", "2 label")
    assert trained_on(chosen).labelled.class_names == ("no", "yes")
    assert chosen.link.query == "2.beta=8&data=table&hidden=3"


def test_a_refused_column_leaves_the_choice_on_screen():
    refused = edited(with_columns("train", "length unit label"), "role", "1 label")
    assert "only the class “mV”" in preview(refused)
    assert 'value="2 label"' in preview(refused)
    assert trained_on(edited(refused, "role", "2 label")).features == (0,)


def test_a_column_that_starts_left_out_says_why_and_can_be_brought_in():
    view = accepted("train", "length comment label")
    assert "It is more than half empty." in preview(view)
    assert trained_on(view).features == (0,)
    assert trained_on(edited(view, "role", "1 feature")).features == (0, 1)


def test_the_target_node_method_with_three_classes_offers_a_way_on():
    view = edited(accepted("train", "length width species"), "panels", "mse,tn")
    assert 'name="panels" value="mse,nce"' in preview(view)
    assert edited(view, "panels", "mse,nce").scene.plots


def test_classes_go_by_their_own_names_in_pictures_and_numbers():
    view = accepted("train", "length width passed")
    plots, rows = view.scene.plots, spreadsheet(view, "decisions-1").splitlines()
    assert {"yes", "no"} <= {row.partition(",")[0] for row in rows}
    assert (plots["recall"].title, plots["other"].title) == ("Recall of no", "Recall of yes")
    assert plots["outputs-1"].axes.axis_titles == ("output for no", "output for yes")


def test_another_table_or_label_starts_without_the_old_weight():
    balanced = edited(accepted("train", "length label passed"), "role", "2 label")
    balanced = edited(balanced, "balance", "")
    assert balanced.link.texts["weight"] != "1"
    assert edited(balanced, "role", "1 label").link.texts["weight"] == "1"
    assert uploaded(balanced, file_of("width label")).link.texts["weight"] == "1"


def test_a_file_that_is_no_table_is_refused_and_the_old_choices_stay():
    before = accepted("train", "length label")
    refused = uploaded(before, b"%PDF-1.7\n\x00\x01\xff")
    assert "not a table" in refused.link.notices[0]
    assert refused.settings == before.settings


def test_the_header_can_be_switched_off():
    view = edited(with_columns("train", "length label"), "_header", "off")
    assert "Column 2" in preview(view)


def test_python_does_not_guess_a_doubtful_label(tmp_path):
    file = tmp_path / "trees.csv"
    file.write_bytes(file_of("species length passed"))
    with pytest.raises(InputError, match="`label`"):
        figure("/train?data=table", "test", table=file)
    assert figure("/train?data=table", "test", table=file, settings={"_label": "0"}).data


@pytest.mark.parametrize(
    ("names", "titles"),
    [
        ("length width species", ("length", "width")),
        ("length width unit", ("length", "width")),
        ("length passed", ("length", "passed = yes")),
    ],
)
def test_fit_suggests_two_columns_that_it_can_fit(names, titles):
    assert axes(accepted("fit", names)) == titles


@pytest.mark.parametrize("role", ["1 x", "0 y"])
def test_choosing_the_other_column_swaps_the_two(role):
    swapped = edited(accepted("fit", "length width"), "role", role)
    assert axes(swapped) == axes(edited(swapped, "hidden", "3")) == ("width", "length")


def test_clicks_and_limits_belong_to_their_pair_of_columns():
    def job(view):
        return fit.take_job(view.link)[1]

    start = edited(accepted("fit", "length width"), "error", "band")
    upper = next(key for key in start.link.settings if key.endswith("upper1"))
    changed = edited(edited(start, "place-pin", "3 900"), upper, "500")
    assert len(job(changed).points.xy) == len(ROWS) + 1
    swapped = edited(changed, "role", "0 y")
    assert job(swapped) == job(edited(start, "role", "0 y"))
    assert job(edited(swapped, "role", "1 y")) == job(changed) != job(start)


def test_a_point_beyond_the_datas_x_is_refused():
    view = edited(accepted("fit", "length width"), "place-pin", "-50 3")
    assert "from 0.5 to 10.5" in view.link.notices[0]
    assert len(fit.take_job(view.link)[1].points.xy) == len(ROWS)
