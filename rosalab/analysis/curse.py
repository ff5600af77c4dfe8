"""The curse of dimensionality: in many dimensions, the nearest points are not near."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist, pdist

from .._core import checks
from .._core.checks import Array, Seed
from .._core.estimator import check_learner, fitted_copy
from .._core.memory import require_memory
from ..datasets.problems import Problem
from .grid import as_values

__all__ = ["cube_edge", "errors_with_noise_dimensions", "nearest_over_farthest", "pair_distances"]


def cube_edge(fraction: float, dimensions: ArrayLike) -> Array:
    """fraction^(1/d): the edge of a cube that holds this fraction of the unit cube's points."""
    d = _counts("dimensions", np.ravel(dimensions)).reshape(np.shape(dimensions))
    return checks.fraction("fraction", fraction) ** (1 / d)


def pair_distances(dimensions: int, n: int = 200, seed: Seed = 0) -> Array:
    """The distances between n random points of the unit cube, over their root mean square √(d/6).

    As d grows they crowd around 1: every point is about as far as every other.
    """
    d, n = checks.whole_number("dimensions", dimensions), checks.whole_number("n", n, least=2)
    require_memory(n, n + d, 1, "Use a smaller n.")
    return pdist(checks.random_generator(seed).random((n, d))) / np.sqrt(d / 6)


def nearest_over_farthest(dimensions: Iterable[int], n: int = 200, seed: Seed = 0) -> Array:
    """For each d, a query's distance to the nearest of n points over that to the farthest.

    It is the mean over 100 queries in the unit cube, and rises from 0 towards 1.
    """
    ds, rng = _counts("dimensions", dimensions), checks.random_generator(seed)
    X, queries = rng.random((checks.whole_number("n", n), ds.max())), rng.random((100, ds.max()))
    tables = (cdist(queries[:, :d], X[:, :d]) for d in ds)
    return np.array([np.mean(D.min(axis=1) / D.max(axis=1)) for D in tables])


def errors_with_noise_dimensions(
    learner: Any,
    problem: Problem,
    extra: Iterable[int],
    n: int = 200,
    n_test: int = 500,
    seed: Seed = 0,
) -> Array:
    """The test error on a two-class problem, for each number of useless features added to it.

    They are Gaussian and as wide as the real ones. They leave the Bayes error as it was.
    """
    check_learner(learner)
    checks.instance_of("problem", problem, Problem, "Moons()")
    counts, rng = _counts("extra", extra, least=0), checks.random_generator(seed)
    X, y = problem.sample(n, rng)
    X_test, y_test = problem.sample(checks.whole_number("n_test", n_test), rng)
    if not np.isin(np.r_[y, y_test], [-1, 1]).all():
        raise ValueError(f"problem must have two classes, but {problem!r} has more.")
    points = np.vstack([X, X_test])
    useless = np.sqrt(points.var(axis=0).mean()) * rng.normal(size=(counts.max(), len(points))).T
    errors = []
    for count in counts:
        wide = np.hstack([points, useless[:, :count]])
        fresh = fitted_copy(learner, wide[: len(X)], y)
        errors.append(np.mean((np.ravel(fresh.predict(wide[len(X) :])) > 0) != (y_test > 0)))
    return np.array(errors)


def _counts(name: str, values: Any, least: int = 1) -> Array:
    return np.array([checks.whole_number(name, value, least) for value in as_values(name, values)])
