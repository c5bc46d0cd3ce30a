"""Choosing samples to classify, or points to fit."""

import pytest
from table_files import as_csv

from objectives.tables import TableError, labelled, paired, read_table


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
        ("aabbc", "“c” only on line 6"),
        ([*range(31)] * 2, "31 different values.*measurement.*Fit"),
        ([0.1, 0.2, 0.3], "measurement"),
        (["NA"] * 3, "missing value, most often in column “y”"),
    ],
)
def test_a_poor_label_is_explained(cells, message):
    with pytest.raises(TableError, match=message):
        labelled(with_labels(cells), 1, [0])


def test_features_that_cannot_help_are_left_out():
    table = read_table(b"a,town,k,y\n5,Rome,7,0\n3,Oslo,7,0\n8,Bern,7,1\n1,Riga,7,1")
    found = labelled(table, 3, [0, 1, 2, 3])
    assert (found.feature_names, found.x.tolist()) == (("a",), [[5], [3], [8], [1]])
    assert found.notes == ("Left out 1 text column: “town”.", "Left out 1 constant column: “k”.")
    for features, message in ([1], "holds numbers"), ([2], "varies"), ([4], "no column"):
        with pytest.raises(TableError, match=message):
            labelled(table, 3, features)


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
    ("x", "y", "message"), [(0, 1, "not just two classes"), (1, 0, "for x"), (0, 0, "both x and y")]
)
def test_text_cannot_be_fitted(x, y, message):
    with pytest.raises(TableError, match=message):
        paired(with_labels("abc"), x, y)
