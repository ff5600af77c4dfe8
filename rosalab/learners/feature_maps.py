"""Feature maps: a linear function of Φ(x) is a curved function of x.

    f(x) = w·Φ(x)

`Mapped` puts any map before any learner. `Standardized` does so with Φ(x) = (x − mean) / deviation.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import Array, as_points, whole_number
from .._core.estimator import with_params
from .._core.memory import require_memory
from .._core.transformed import Transform, Transformed
from .._numerics.centring import centre, varies

_MOST_MONOMIALS = 100_000


def ellipse_map(X: ArrayLike) -> Array:
    """Φ(x) = (x₁², √2·x₁x₂, x₂²), so that Φ(x)·Φ(x′) = (x·x′)²."""
    points = as_points(X)
    if points.shape[1] != 2:
        raise ValueError(
            f"X has shape {np.shape(X)}, but ellipse_map needs rows of 2 features. "
            "PolynomialMap(2) takes any number."
        )
    x1, x2 = points.T
    return np.column_stack([x1**2, np.sqrt(2) * x1 * x2, x2**2])


@dataclass(frozen=True)
class PolynomialMap:
    """Every monomial up to `degree`, weighted so that Φ(x)·Φ(x′) = (x·x′ + 1)^degree."""

    degree: int = 2

    def __post_init__(self) -> None:
        whole_number("degree", self.degree)

    def __call__(self, X: ArrayLike) -> Array:
        points, degree = as_points(X), int(self.degree)
        n, d = points.shape
        count = math.comb(d + degree, degree)
        mend = "Lower the degree, or use the kernel Polynomial(degree), which needs no features."
        if count > _MOST_MONOMIALS:
            raise ValueError(f"degree = {degree} gives over {_MOST_MONOMIALS:,} features. {mend}")
        require_memory(n + degree, count, 2, mend)
        # A monomial is a choice of `degree` factors from 1, x₁, …, x_d, with repeats.
        factors = np.column_stack([np.ones(n), points])
        chosen = np.fromiter(combinations_with_replacement(range(d + 1), degree), (int, degree))
        Phi, repeats = factors[:, chosen[:, 0]], np.ones(count)
        for k in range(1, degree):
            repeats = np.where(chosen[:, k] == chosen[:, k - 1], repeats + 1, 1)
            Phi *= factors[:, chosen[:, k]]
            Phi *= np.sqrt((k + 1) / repeats)  # builds the root of the multinomial coefficient
        return Phi


@dataclass(eq=False)
class Mapped(Transformed):
    """A learner or Classifier that sees Φ(X) in place of X.

    `features` is a function, a dictionary given as a list of functions, or an object with `fit`
    and `transform`, such as PCA. A function takes the table X, or else one point.
    """

    features: Any
    learner: Any

    def transform_for(self, X: ArrayLike) -> Transform:
        features = self.features
        if not isinstance(features, type) and hasattr(features, "transform"):
            fitted = with_params(features, {})
            fitted.fit(as_points(X))
            return fitted.transform
        functions = list(features) if isinstance(features, list | tuple) else [features]
        if not functions or any(isinstance(f, type) or not callable(f) for f in functions):
            raise ValueError(
                "features must be a function such as PolynomialMap(3), a list of functions, or "
                f"a transformer such as PCA(2), but it is {features!r}."
            )
        return partial(_side_by_side, [_for_tables(f, as_points(X)) for f in functions])


@dataclass(eq=False)
class Standardized(Transformed):
    """A learner or Classifier whose features get mean 0 and deviation 1 on the training points."""

    learner: Any

    def transform_for(self, X: ArrayLike) -> Transform:
        centred, mean = centre(as_points(X))
        return partial(_standardize, mean, np.where(varies(centred, mean), centred.std(axis=0), 1))


def _standardize(mean: Array, deviation: Array, X: Array) -> Array:
    return (X - mean) / deviation


def _side_by_side(functions: list[Transform], X: Array) -> Array:
    return np.hstack([as_points(f(X), "The result of features") for f in functions])


def _row_by_row(function: Callable[[Array], Any], X: Array) -> Any:
    return [function(x) for x in X]


def _for_tables(function: Callable[[Array], Any], X: Array) -> Transform:
    """The user's function of a table, or of one point, as a function of a table."""
    if function is ellipse_map or isinstance(function, PolynomialMap):
        return function
    rows = [-1] * (3 if len(X) == 2 else 2)  # a second size, so that nothing passes by chance
    try:
        with np.errstate(all="ignore"):
            whole, part = (np.asarray(function(table), float) for table in (X, X[rows]))
        takes_tables = (len(whole), len(part)) == (len(X), len(rows))
    except Exception:  # a real fault shows again when the function is given one point
        takes_tables = False
    if not takes_tables:
        return partial(_row_by_row, function)
    whole = as_points(whole, "The result of features")
    if whole[rows].size != part.size or not np.allclose(
        whole[rows].ravel(), part.ravel(), atol=1e-5 * np.abs(whole).max()
    ):
        raise ValueError(
            "features must treat each row of X by itself, but its result depends on the other "
            "rows. Give sums and norms axis=-1 and keepdims=True, or use Standardized."
        )
    return function
