import numpy as np
import pytest
import shapely
from objective_cases import every_objective, one_hot, slider_ends

from objectives import get
from objectives.analysis.ranking import misranked_hits

ACCURACY = 5e-4

# Irrational steps fill the square evenly, with no row of points along the border or a contour.
LATTICE = 2 * (np.arange(1, 200_001)[:, None] * np.sqrt([2, 3]) % 1) - 1

both_classes = pytest.mark.parametrize("sample_class", [1, 2])


def count_misranked(objective, sample_class):
    """The lattice's hits, and which of them cost more than the cheapest miss."""
    t = one_hot(2, sample_class - 1)
    hits, misses = LATTICE[LATTICE @ t > 0], LATTICE[LATTICE @ t < 0]
    border = np.linspace([-1, -1], [1, 1], 20_001)
    cheapest_miss = objective.excess(np.vstack([misses, border]), t).min()
    return hits, objective.excess(hits, t) > cheapest_miss * (1 + 1e-12)


def test_the_share_for_mse_is_what_a_quarter_circle_leaves():
    assert misranked_hits(get("mse")).share == pytest.approx(1 - np.pi / 4, abs=2e-5)


@both_classes
@pytest.mark.parametrize(
    ("objective", "share"),
    [
        (get("mls"), 0.126),
        (get("ce"), 0.192),
        (get("nce", n=2), 0.288),
        (get("nce", n=4), 0.369),
        (get("tn", n=2, m=4), 0.365),
    ],
    ids=repr,
)
def test_shares_known_from_a_grid_of_a_million_points(objective, share, sample_class):
    assert misranked_hits(objective, sample_class).share == pytest.approx(share, abs=0.002)


@both_classes
@pytest.mark.parametrize("beta", [0.25, 4, 16])
def test_cfm_ranks_every_hit_above_every_miss(beta, sample_class):
    assert misranked_hits(get("cfm", beta=beta), sample_class).share == 0


@every_objective
@both_classes
def test_region_and_share_agree_with_counting_points(objective, sample_class):
    for tuned in slider_ends(objective):
        hits, misranked = count_misranked(tuned, sample_class)
        found = misranked_hits(tuned, sample_class)
        assert found.share == pytest.approx(misranked.mean(), abs=ACCURACY), tuned
        shaded = shapely.contains_xy(found.region, hits[::10])
        assert np.mean(shaded != misranked[::10]) < 0.002, tuned


@both_classes
@pytest.mark.parametrize("sigma", [0.2, 1])
@pytest.mark.parametrize("seed", range(8))
def test_with_noise_the_well_ranked_hits_fill_a_disc(sigma, seed, sample_class):
    noisy, t = get("an", sigma=sigma, seed=seed), one_hot(2, sample_class - 1)
    hits, misses = (shapely.Polygon([(-1, -1), corner, (1, 1)]) for corner in (t, -t))
    centre = shapely.Point(t + noisy.noise(2)[0])
    disc = centre.buffer(centre.distance(misses), quad_segs=512)
    share = hits.difference(disc).area / hits.area
    assert misranked_hits(noisy, sample_class).share == pytest.approx(share, abs=ACCURACY)
