"""scikit-learn as an independent judge of the network and its scores."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.calibration import CalibratedClassifierCV, calibration_curve
from sklearn.datasets import load_breast_cancer, load_digits, load_wine
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from objectives import get
from objectives.training import Recipe, train
from objectives.training.calibration import BINS, fitted_temperature, reliability
from objectives.training.datasets import Samples, make, split
from objectives.training.experiment import Experiment, MadeUp, run_all
from objectives.training.metrics import confusion, mean_loss, score


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(("load", "units"), [(load_breast_cancer, 8), (load_digits, 32)])
def test_held_out_accuracy_is_within_two_points(load, units):
    samples, ours, theirs = Samples(*load(return_X_y=True)), [], []
    # One sample of the 142 held out from the breast cancer data is worth 0.7 points.
    for seed in range(3):
        training, test = split(samples, seed)
        recipe = Recipe(hidden=(units,), epochs=50, seed=seed)
        peer = MLPClassifier((units,), activation="tanh", learning_rate_init=0.01)
        peer = make_pipeline(StandardScaler(), peer.set_params(max_iter=50, random_state=seed))
        with threadpool_limits(1):
            classifier = train(get("ce"), training.x, training.labels, recipe)
            theirs.append(peer.fit(training.x, training.labels).score(test.x, test.labels))
        ours.append(np.mean(classifier.predict(test.x) == test.labels))
    assert np.mean(theirs) > 0.94
    assert np.mean(ours) == pytest.approx(np.mean(theirs), abs=0.02)


def test_scores_at_each_epoch():
    training, test = split(Samples(*load_wine(return_X_y=True)))
    recipe = Recipe(epochs=5, weight_scale=4)
    classifier = train(get("mse"), training.x, training.labels, recipe)
    scores = score(classifier, test, range(6))
    assert 0 < scores.geometric_mean[-1] < 1
    assert scores.saturated[0] > 0
    for epoch in range(6):
        y = classifier.outputs(test.x, epoch)
        guesses = y.argmax(axis=1)
        recalls = metrics.recall_score(test.labels, guesses, average=None)
        stuck = [
            output < -0.9 if k == label else output > 0.9
            for row, label in zip(y, test.labels, strict=True)
            for k, output in enumerate(row)
        ]
        assert scores.accuracy[epoch] == pytest.approx(metrics.accuracy_score(test.labels, guesses))
        assert scores.recalls[epoch] == pytest.approx(recalls)
        assert scores.geometric_mean[epoch] == pytest.approx(np.cbrt(recalls.prod()))
        assert scores.saturated[epoch] == pytest.approx(np.mean(stuck))


@pytest.mark.parametrize("head", ["tanh", "sigmoid", "softmax"])
def test_the_confusion_matrix_and_the_reliability_diagram(head):
    training, test = make("three", share=0.2, flipped=0.1)
    classifier = train(get("nce"), training.x, training.labels, Recipe(epochs=10), head=head)
    guesses, probabilities = classifier.predict(test.x), classifier.probabilities(test.x)
    assert (
        confusion(classifier, test).tolist()
        == metrics.confusion_matrix(test.labels, guesses).tolist()
    )
    assert probabilities.sum(axis=1) == pytest.approx(1)

    right, confidence = guesses == test.labels, probabilities.max(axis=1)
    accuracy, mean_confidence = calibration_curve(right, confidence, n_bins=BINS)
    counts = np.histogram(confidence, BINS, (0, 1))[0]
    found = reliability(probabilities, test.labels)
    assert found.accuracy == pytest.approx(accuracy)
    assert found.confidence == pytest.approx(mean_confidence)
    gaps = np.abs(accuracy - mean_confidence)
    assert found.error == pytest.approx(np.average(gaps, weights=counts[counts > 0]))


def test_the_mean_losses_are_the_log_loss_and_the_brier_score():
    training, test = make("three")
    classifier = train(get("ce"), training.x, training.labels, Recipe(epochs=4), head="softmax")
    for key, theirs in (("ce", metrics.log_loss), ("mse", metrics.brier_score_loss)):
        expected = [theirs(test.labels, classifier.outputs(test.x, epoch)) for epoch in range(5)]
        assert mean_loss(get(key), classifier, test, range(5)) == pytest.approx(expected)


@pytest.mark.parametrize("strength", [0.01, 100])
def test_the_temperature(strength):
    training, held_out = make("three", size=60)
    model = LogisticRegression(C=strength * 10).fit(training.x, training.labels)
    scaled = CalibratedClassifierCV(FrozenEstimator(model), method="temperature")
    [fitted] = scaled.fit(held_out.x, held_out.labels).calibrated_classifiers_
    ours = fitted_temperature(model.decision_function(held_out.x), held_out.labels, "softmax")
    assert abs(np.log(ours)) > 0.2
    assert ours == pytest.approx(1 / fitted.calibrators[0].beta_, rel=1e-3)


def test_a_temperature_of_one_over_its_order_mends_nce():
    objectives = tuple(get("nce", n=n) for n in (1, 2, 4))
    data, recipe = MadeUp("gaussians", 2000), Recipe(epochs=30, rate=0.1)
    trained = run_all([Experiment(objectives, data, recipe, equalised=True, calibrating=True)])
    assert [each.temperature(-1) for each in trained] == pytest.approx([1, 0.5, 0.25], rel=0.2)
    timid, draw = trained[-1], trained[-1].draw
    assert timid.reliability(-1).error > 5 * timid.reliability(-1, timid.temperature(-1)).error
    assert len(np.unique(np.vstack([draw.training.x, draw.held_out.x]), axis=0)) == data.size
