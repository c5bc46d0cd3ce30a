"""What training does with the same weights, with noise, with rare classes and with bad input."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from objectives import get
from objectives.training import Recipe, train, train_together
from objectives.training.classifier import ClassTask, TrainingRows
from objectives.training.datasets import SHAPES, Samples, make, split
from objectives.training.experiment import Experiment, MadeUp
from objectives.training.metrics import score
from objectives.training.penalties import Smoothness, WeightDecay

CE, MSE = get("ce"), get("mse")
MOONS = make("moons", size=70)[0]
X, LABELS = MOONS.x, MOONS.labels
BRIEF = Recipe(epochs=3)


def final_scores(experiment):
    return [experiment.scores(classifier) for classifier in experiment.run()]


@pytest.mark.parametrize("optimiser", ["plain", "momentum", "adam"])
def test_together_equals_alone(optimiser):
    objectives = [get(key) for key in ("an", "cfm", "nce", "an")]
    recipe = Recipe(hidden=(5, 4), epochs=4, optimiser=optimiser, penalties=(WeightDecay(0.01),))
    options = {"equalised": True, "class_weights": [1, 0.4]}
    together = train_together(objectives, X, LABELS, recipe, **options)
    for objective, classifier in zip(objectives, together, strict=True):
        alone = train(objective, X, LABELS, recipe, **options)
        assert_allclose(classifier.history.weights, alone.history.weights, atol=1e-9)


def test_a_seed_repeats_its_run_and_another_does_not():
    experiment = Experiment((get("an"),), recipe=BRIEF)
    first, again, other = (experiment.reseeded(s).run()[0].history.weights for s in (5, 5, 6))
    assert_array_equal(first, again)
    assert (first != other).all()


def test_noise_is_fresh_for_every_step_pattern_and_output():
    rows = TrainingRows.of(np.arange(500)[:, None], np.arange(500) % 2)
    task = ClassTask.of(get("an", sigma=0.3), rows, BRIEF)
    jitter = task.jitter()
    noise = np.hstack([(jitter(task.targets) - task.targets)[:, :2] for _ in range(2)])
    assert len(np.unique(noise)) == noise.size
    assert_allclose(np.cov(noise.T), 0.3**2 * np.eye(4), atol=0.02)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_defaults_learn_every_shape(shape):
    objectives = tuple(map(get, ("mse", "cfm", "ce", "nce")))
    runs = [Experiment(objectives, MadeUp(shape)).reseeded(seed) for seed in range(5)]
    mse, cfm, ce, nce = np.mean([[t.accuracy[0] for _, t in final_scores(r)] for r in runs], axis=0)
    # The Gaussians overlap, so that no classifier can pass 0.904, or 0.89 for three, but by luck.
    good = {"gaussians": 0.88, "three": 0.86}.get(shape, 0.93)
    assert min(mse, ce, nce) > good
    # CFM hardly pushes a sample that is badly wrong, so it may give up a whole cluster or arm.
    assert cfm > (0.7 if shape in ("xor", "spiral") else good)


def test_large_weights_saturate_outputs_and_ce_frees_more_of_them_than_mse():
    def saturated(scale):
        runs = [
            Experiment((MSE, CE), recipe=Recipe(weight_scale=scale, epochs=30, seed=seed))
            for seed in range(5)
        ]
        return np.mean([[e.scores(c, [0, -1])[0].saturated for c in e.run()] for e in runs], axis=0)

    assert saturated(1).max() < 0.03
    (start, after_mse), (_, after_ce) = saturated(15)
    assert start > 0.3
    assert after_mse > 2 * after_ce


def test_the_balancing_weight_raises_the_geometric_mean_of_a_rare_class():
    data = MadeUp("gaussians", share=0.05)

    def geometric_mean(weight):
        runs = [
            Experiment((MSE,), data, Recipe(epochs=60, seed=s), weight=weight) for s in range(5)
        ]
        return np.mean([final_scores(run)[0][1].geometric_mean for run in runs])

    balancing = Experiment((MSE,), data).balancing_weight
    assert balancing == pytest.approx(5 / 95)
    assert geometric_mean(balancing) > max(0.85, geometric_mean(1) + 0.1)


def test_features_are_standardised_on_the_training_part_alone():
    training, test = split(MOONS)
    classifier = train(CE, training.x, training.labels, BRIEF)
    assert_allclose(classifier.centre, training.x.mean(axis=0))
    assert_allclose(classifier.spread, training.x.std(axis=0))
    among_giants = classifier.outputs(np.vstack([test.x, 1e6 * test.x]))[: len(test.x)]
    assert_allclose(among_giants, classifier.outputs(test.x))


def test_units_constant_features_and_text_labels_make_no_difference():
    x = np.column_stack([X, np.zeros(len(X))])
    rescaled, names = x * [1e6, 1e-4, 1] + [-40, 3, 0.1], np.array(["cat", "dog"])
    plain, named = train(CE, x, LABELS, BRIEF), train(CE, rescaled, names[LABELS], BRIEF)
    assert_allclose(named.outputs(rescaled), plain.outputs(x), atol=1e-8)
    assert_array_equal(named.predict(rescaled), names[plain.predict(x)])


@pytest.mark.filterwarnings("error")
def test_a_diverged_run_says_so_and_spares_its_neighbour():
    wild = get("formula", formula="exp(1000 (t-y)^2)")
    broken, sound = train_together([wild, CE], X, LABELS, BRIEF)
    assert (broken.diverged_at, sound.diverged_at) == (1, None)
    assert np.isnan(score(broken, MOONS, [0, 1, 3]).accuracy).tolist() == [False, True, True]
    assert_allclose(sound.history.weights, train(CE, X, LABELS, BRIEF).history.weights)
    with pytest.raises(ValueError, match="diverged in epoch 1"):
        broken.predict(X)


@pytest.mark.filterwarnings("error")
def test_a_class_with_no_samples_has_no_recall():
    scores = score(train(CE, X, LABELS, BRIEF), Samples(X[LABELS == 0], LABELS[LABELS == 0]))
    assert scores.recalls[0, 0] == scores.accuracy[0]
    assert np.isnan(scores.recalls[0, 1])


@pytest.mark.parametrize(
    "setting",
    [
        {"hidden": 8},
        {"hidden": ()},
        {"hidden": (2, 2, 2)},
        {"hidden": (0,)},
        {"weight_scale": 0},
        {"rate": np.nan},
        {"epochs": 2.5},
        {"batch": 0},
        {"seed": -1},
        {"optimiser": "newton"},
    ],
    ids=str,
)
def test_a_bad_recipe_names_its_fault(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        Recipe(**setting)


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: train(CE, X[:, 0], LABELS), "table of finite numbers"),
        (lambda: train(CE, X * np.nan, LABELS), "table of finite numbers"),
        (lambda: train(CE, X, LABELS[1:]), "each of the 70 rows"),
        (lambda: train(CE, X, 0 * LABELS), "2 or more classes"),
        (lambda: train(CE, X, np.where(LABELS, np.nan, 1)), "labels must not be NaN"),
        (lambda: train(CE, X, LABELS, class_weights=[1]), "2 numbers above 0"),
        (lambda: train(CE, X, LABELS, class_weights=[1, 0]), "2 numbers above 0"),
        (lambda: train(get("tn"), X, np.arange(70) % 3), "2|two"),
        (lambda: train(CE, X, LABELS, Recipe(penalties=(Smoothness(1),))), "1 input, not 2"),
        (lambda: train(CE, X, LABELS, BRIEF).predict([[1, 2, 3]]), "2 features, not 3"),
        (lambda: train_together([], X, LABELS), "at least one"),
        (lambda: WeightDecay(-1), "strength"),
    ],
)
def test_bad_arguments_are_refused(call, complaint):
    with pytest.raises(ValueError, match=complaint):
        call()
