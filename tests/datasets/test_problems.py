import numpy as np
import pytest
from scipy.stats import multivariate_normal, norm

from rosalab import datasets, flip_labels, two_moons
from rosalab.datasets import XOR, Circles, GaussianMixture, Moons, Spirals

THREE = [(0, 0), [(2, 0), (-2, 0)], (1, 2)]
GENERATORS = {
    Moons: datasets.two_moons,
    Circles: datasets.circles,
    Spirals: datasets.spirals,
    XOR: datasets.xor,
    GaussianMixture: datasets.gaussian_mixture,
}


@pytest.mark.parametrize("kind", GENERATORS)
@pytest.mark.parametrize(("noise", "flip"), [(0.15, 0), (0.3, 0.1), (0.6, 0.7), (0, 0.2)])
@pytest.mark.slow
def test_the_bayes_error_agrees_with_simulation(kind, noise, flip):
    problem, n = kind(noise, flip), 30_000
    X, y = GENERATORS[kind](n, noise=noise, flip=flip, seed=1)
    simulated, exact = np.mean(np.sign(problem.bayes(X)) != y), problem.bayes_error()
    assert abs(simulated - exact) < 4 * np.sqrt(exact * (1 - exact) / n) + 1e-4


@pytest.mark.parametrize("kind", GENERATORS)
def test_the_class_probability_is_calibrated(kind):
    problem = kind(0.35, 0.1)
    X, y = problem.sample(30_000, seed=2)
    p = problem.probability(X)
    for rows in np.array_split(np.argsort(p), 6):
        assert np.mean(y[rows] > 0) == pytest.approx(p[rows].mean(), abs=0.025)


@pytest.mark.parametrize("noise", [0.05, 0.5, 3])
def test_two_gaussians_have_the_textbook_bayes_error(noise):
    problem = GaussianMixture(noise, 0, negative=[(0, 0)], positive=[(0.6, 0.8)])
    assert problem.bayes_error() == pytest.approx(norm.cdf(-0.5 / noise), abs=1e-5)


def test_unequal_numbers_of_clouds_still_give_equal_classes():
    problem = GaussianMixture(0.4, 0.1)
    X = np.random.default_rng(0).normal(size=(20, 2))
    minus, plus = (
        np.mean([multivariate_normal(centre, 0.16).pdf(X) for centre in centres], axis=0)
        for centres in (problem.negative, problem.positive)
    )
    assert np.allclose(problem.probability(X), 0.1 + 0.8 * plus / (plus + minus))


@pytest.mark.parametrize("flip", [0, 0.2, 0.9])
def test_three_classes_each_with_its_own_width(flip):
    widths, n = [0.05, 0.5, 1.5], 30_000
    problem = GaussianMixture(flip=flip, centres=THREE, widths=widths)
    X, y = datasets.gaussian_mixture(n, flip=flip, seed=0, centres=THREE, widths=widths)
    if not flip:
        assert np.bincount(y).tolist() == [n / 3] * 3
        assert [X[y == c, 1].std() for c in range(3)] == pytest.approx(widths, rel=0.03)
    p = np.column_stack(
        [
            np.mean([multivariate_normal(mu, s**2).pdf(X) for mu in np.atleast_2d(centres)], axis=0)
            for centres, s in zip(THREE, widths, strict=True)
        ]
    )
    p /= p.sum(axis=1, keepdims=True)
    assert np.allclose(problem.probability(X), (1 - flip) * p + flip * (1 - p) / 2)
    simulated = np.mean(problem.bayes(X).argmax(axis=1) != y)
    assert simulated == pytest.approx(problem.bayes_error(), abs=0.01)


def test_two_widths_about_one_centre_are_parted_by_a_circle():
    problem = GaussianMixture(centres=[(0, 0), (0, 0)], widths=[1, 2])
    r2 = np.log(4) / (1 / 2 - 1 / 8)  # where the two densities are equal
    assert problem.bayes([[0, r2**0.5]]) == pytest.approx(0)
    exact = (np.exp(-r2 / 2) + 1 - np.exp(-r2 / 8)) / 2
    assert problem.bayes_error() == pytest.approx(exact, abs=1e-4)
    assert set(problem.sample(4, seed=0)[1]) == {-1, 1}


def test_the_probability_is_defined_far_from_the_data():
    assert np.allclose(Moons(0.01, 0.05).probability([[-50, 0], [50, 0]]), [0.05, 0.95])


@pytest.mark.parametrize("n", [1, 2, 3, 7])
def test_every_point_lies_on_its_own_moon(n):
    X, y = two_moons(n, noise=0, seed=0)
    centres = np.where(y[:, None] > 0, [1, 0.5], [0, 0])
    assert X.shape == (n, 2) and abs(y.sum()) == n % 2
    assert np.allclose(np.linalg.norm(X - centres, axis=1), 1)


def test_a_seed_is_a_number_or_a_generator_and_flips_move_no_point():
    X, y = two_moons(100, seed=3)
    X_flipped, y_flipped = two_moons(100, flip=0.29, seed=np.random.default_rng(3))
    assert np.array_equal(X, X_flipped) and np.sum(y != y_flipped) == 29


@pytest.mark.parametrize("labels", [[-1, 1], [0, 1], ["cat", "dog", "horse"], [True, False], [1]])
def test_exactly_the_fraction_is_flipped_in_a_copy(labels):
    y = np.resize(labels, 100)
    before = y.copy()
    flipped = flip_labels(y, 0.29, seed=0)
    assert np.sum(flipped != y) == 29 and np.array_equal(y, before)
    assert set(flipped) <= {*labels, -1}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: flip_labels([1, -1], 50), "fraction from 0 to 1"),
        (lambda: two_moons(10, flip=5), "flip must be a fraction"),
        (lambda: two_moons(0), "n must be a whole number"),
        (lambda: two_moons(10, noise=-1), "noise must be"),
        (lambda: two_moons(10, seed="a"), "seed must be"),
        (lambda: flip_labels(["a", "a"], 0.5), "one class"),
        (lambda: GaussianMixture(negative=[(0, 0, 0)]), "negative must list centres"),
        (lambda: GaussianMixture(centres=[(0, 0)]), "two classes or more"),
        (lambda: GaussianMixture(centres=[0, 1]), "centres must list centres"),
        (lambda: GaussianMixture(centres=THREE, widths=[1, 2]), "each of the 3 classes"),
        (lambda: GaussianMixture(widths=[1, -2]), "widths must be a number, 0 or more"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
