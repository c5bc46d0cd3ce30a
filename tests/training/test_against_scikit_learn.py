"""scikit-learn as an independent judge of the network and its scores."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.datasets import load_breast_cancer, load_digits, load_wine
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from objectives import get
from objectives.training import Recipe, train
from objectives.training.datasets import Samples, split
from objectives.training.metrics import score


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
