"""The made-up data sets, and the split of a table."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from objectives.training.datasets import SHAPES, Samples, bayes_boundary, make, split


@pytest.mark.parametrize("shape", sorted({*SHAPES} - {"three"}))
def test_share_and_flips_are_exact_and_leave_the_test_samples_alone(shape):
    clean, test = make(shape, 200, share=0.1)
    noisy, same_test = make(shape, 200, share=0.1, flipped=0.2)
    assert np.bincount(clean.labels).tolist() == [20, 180]
    assert np.bincount(test.labels).tolist() == [100, 900]
    assert np.bincount(clean.labels[clean.labels != noisy.labels]).tolist() == [4, 36]
    assert_array_equal(clean.x, noisy.x)
    assert_array_equal(test.labels, same_test.labels)


def test_three_classes_are_even_and_wrong_labels_go_to_both_others():
    clean, noisy = (make("three", 300, flipped=flipped)[0].labels for flipped in (0, 0.2))
    assert np.bincount(3 * clean + noisy).reshape(3, 3).tolist() == (70 * np.eye(3) + 10).tolist()


@pytest.mark.parametrize("share", [0.5, 0.2, 0.02])
def test_the_classes_are_equally_probable_on_the_bayes_boundary(share):
    samples, _ = make("gaussians", 200_000)
    classes = [samples.x[samples.labels == label] for label in (0, 1)]
    variance = np.mean([x.var(axis=0) for x in classes])
    line = np.linspace(*bayes_boundary(share), 5)
    first, second = (
        prior * np.exp(-((line - x.mean(axis=0)) ** 2).sum(axis=1) / (2 * variance))
        for prior, x in zip((share, 1 - share), classes, strict=True)
    )
    assert first / (first + second) == pytest.approx(0.5, abs=0.03)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.integers(2, 60), min_size=2, max_size=5), st.integers(0, 2**32 - 1))
def test_a_split_holds_out_a_quarter_of_each_class_and_loses_no_row(counts, seed):
    labels = np.repeat(np.arange(len(counts)), counts)
    training, test = split(Samples(np.arange(len(labels))[:, None], labels), seed)
    assert sorted([*training.x[:, 0], *test.x[:, 0]]) == list(range(len(labels)))
    for part in (training, test):
        assert_array_equal(part.labels, labels[part.x[:, 0]])
        assert set(part.labels) == set(labels)
    assert np.bincount(test.labels) == pytest.approx(np.divide(counts, 4), abs=0.5)


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: make("stars"), "choose from: gaussians"),
        (lambda: make("xor", size=3), "size"),
        (lambda: make("xor", share=0.6), "share"),
        (lambda: make("xor", flipped=-0.1), "flipped"),
        (lambda: split(make("xor")[0], held_out=25), "held_out"),
        (lambda: split(make("xor")[0], held_out=-0.25), "held_out"),
    ],
)
def test_bad_arguments_are_refused(call, complaint):
    with pytest.raises(ValueError, match=complaint):
        call()
