"""Standardising: give every feature mean 0 and deviation 1, so that none counts for its units.

    Φ(x) = (x − mean) / deviation

Both come from the training points alone. Taken from the queries too, they would leak the test set.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import Array, as_points
from .._core.transformed import Transform, Transformed
from .._numerics.centring import mean_and_deviation


def standardized(learner: Callable, X: Array, y: Array, queries: Array) -> Array:
    """`learner(X, y, queries)` gives f at the queries, as knn does once its k is fixed."""
    mean, deviation = X.mean(axis=0), X.std(axis=0)
    deviation[np.ptp(X, axis=0) == 0] = 1  # a constant feature is only centred
    return learner((X - mean) / deviation, y, (queries - mean) / deviation)


PLAIN = (standardized,)  # what show_source shows. The class does the same, with more care.


@dataclass(eq=False)
class Standardized(Transformed):
    """A learner or Classifier that sees standardised features. A constant one is only centred."""

    learner: Any

    def transform_for(self, X: ArrayLike) -> Transform:
        return partial(_standardize, *mean_and_deviation(as_points(X, gaps=self.takes_gaps)))


def _standardize(mean: Array, deviation: Array, X: Array) -> Array:
    return (X - mean) / deviation
