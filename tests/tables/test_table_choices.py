"""Choosing samples to classify, or points to fit."""

from datetime import date

import numpy as np
import pytest
from table_files import as_csv, as_xls, as_xlsx

from objectives.tables import TableError, labelled, paired, read_table
from objectives.training.experiment import FromTable


def with_labels(labels):
    return read_table(as_csv([["x", "y"], *([i + 0.5, label] for i, label in enumerate(labels))]))


@pytest.mark.parametrize(
    ("cells", "names", "labels"),
    [
        ("aaabbcccc", ("b", "a", "c"), [1, 1, 1, 0, 0, 2, 2, 2, 2]),
        ("bbaa", ("a", "b"), [1, 1, 0, 0]),
        ([10, 10, 9, 9], ("9", "10"), [1, 1, 0, 0]),
        (["1", "1.0", "0", "-0.0"], ("0", "1"), [1, 1, 0, 0]),
        (["YES ", "Yes", "Yes", "no", "No"], ("no", "Yes"), [1, 1, 1, 0, 0]),
        (["+", "-", "+", "-", "NA"], ("+", "-"), [0, 1, 0, 1]),
        (["none", "mild", "none", "mild"], ("mild", "none"), [1, 0, 1, 0]),
        (["1", "1.0", "other", "other"], ("1", "other"), [0, 0, 1, 1]),
    ],
)
def test_classes_run_from_the_rarest(cells, names, labels):
    found = labelled(with_labels(cells), 1, [0])
    assert (found.class_names, found.labels.tolist()) == (names, labels)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ("aaa", "only the class “a”"),
        ("aabbc", "line 6, “c” in column “y” is the only one of its class"),
        ([*range(31)] * 2, "31 different values.*Fit for a measurement"),
        ([0.1, 0.2, 0.3], "measurement"),
        (["NA"] * 3, "“y” has no values"),
    ],
)
def test_a_poor_label_is_explained(cells, message):
    with pytest.raises(TableError, match=message):
        labelled(with_labels(cells), 1, [0])


def test_text_becomes_one_hot_and_only_a_missing_label_costs_a_row():
    table = read_table(b"town,wet,y\nRome,no,0\nOslo,yes,0\nBern,no,1\n?,no,1\nRiga,no,NA")
    found = labelled(table, 2, [0, 1, 2])
    assert found.feature_names == ("town = Bern", "town = Oslo", "town = Rome", "wet")
    assert found.x.tolist() == [[0, 0, 1, 0], [0, 1, 0, 1], [1, 0, 0, 0], [1 / 3, 1 / 3, 1 / 3, 0]]
    assert found.notes[0] == "Left out 1 row without a label."


@pytest.mark.parametrize(
    ("features", "message"),
    [([], "No column is a feature"), ([0], "over 50"), ([1], "never varies"), ([4], "no column 4")],
)
def test_a_poor_feature_is_explained(features, message):
    table = read_table(as_csv([["a", "k", "y"], *([f"n{i}", 7, i % 2] for i in range(60))]))
    with pytest.raises(TableError, match=message):
        labelled(table, 2, features)


def test_too_many_one_hot_features_are_refused():
    table = read_table(as_csv([[f"n{i % 50}"] * 11 + [i % 2] for i in range(100)]))
    with pytest.raises(TableError, match=r"550 features.*500"):
        labelled(table, 11, range(11))


@pytest.mark.parametrize("seed", range(3))
def test_training_fills_a_gap_from_the_training_rows_alone(seed):
    rows = [[i, "" if i % 3 == 0 else i**2, "ab"[i % 2]] for i in range(40)]
    training, test = FromTable(read_table(as_csv(rows)), 2, (0, 1)).samples(seed)
    mean = np.mean([i**2 for i in training.x[:, 0] if i % 3])
    both = np.vstack([training.x, test.x])
    assert sorted(both[:, 0]) == list(range(40))
    assert both[:, 1] == pytest.approx([i**2 if i % 3 else mean for i in both[:, 0]])


DAYS = [date(2021, 3, 1), date(2021, 4, 25), date(2022, 1, 2)]


@pytest.mark.parametrize(
    "content",
    [
        *(
            as_csv([["day", "y"], *([day.strftime(form), day.day] for day in DAYS)])
            for form in ("%Y-%m-%d", "%d.%m.%Y", "%m/%d/%y", "%B %d, %Y", "%Y-%m-%dT%H:%M:%SZ")
        ),
        *(save([["day", "y"], *([day, day.day] for day in DAYS)]) for save in (as_xlsx, as_xls)),
    ],
    ids=range(7),
)
def test_dates_count_days(content):
    points = paired(read_table(content), 0, 1)
    assert points.dates
    assert points.x.tolist() == [(day - date(1970, 1, 1)).days for day in DAYS]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["01/01/2021", "01/02/2021", "01/03/2021"], "line 3.*the day or the month"),
        (["2021-01", "2021-02", "2021-13"], "line 4.*is not a date"),
    ],
)
def test_a_doubtful_date_names_its_line(cells, message):
    table = read_table(as_csv([["day", "y"], *zip(cells, [5, 3, 4], strict=True)]))
    with pytest.raises(TableError, match=message):
        paired(table, 0, 1)


@pytest.mark.parametrize(
    ("cells", "names", "y"),
    [
        ([1, 1, 0], ("0", "1"), [1, 1, 0]),
        ([7, 7, 2], ("2", "7"), [1, 1, 0]),
        (["oak", "oak", "elm"], ("oak", "elm"), [0, 0, 1]),
        (["pass", "Fail", "PASS"], ("Fail", "pass"), [1, 0, 1]),
        ([3, "NA", 1, 2], (), [3, 1, 2]),
    ],
)
def test_a_y_with_two_values_is_zero_or_one(cells, names, y):
    points = paired(with_labels(cells), 0, 1)
    assert (points.class_names, points.y.tolist()) == (names, y)
    assert points.x.tolist() == [i + 0.5 for i, cell in enumerate(cells) if cell != "NA"]


@pytest.mark.parametrize(
    ("x", "y", "message"), [(0, 1, "not two classes"), (1, 0, "for x"), (0, 0, "both x and y")]
)
def test_text_cannot_be_fitted(x, y, message):
    with pytest.raises(TableError, match=message):
        paired(with_labels("abc"), x, y)
