"""A user's feature map, however it was written, as a function of a table."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from .checks import Array, as_points
from .estimator import with_params
from .transformed import Transform


def as_transform(features: Any, X: Array) -> Transform:
    """From a function, a list of functions, or a transformer, which is fitted to X."""
    if not isinstance(features, type) and hasattr(features, "transform"):
        fitted = with_params(features, {})
        fitted.fit(X)
        return fitted.transform
    functions = list(features) if isinstance(features, list | tuple) else [features]
    if not functions or any(isinstance(f, type) or not callable(f) for f in functions):
        raise ValueError(
            "features must be a function such as PolynomialMap(3), a list of functions, or "
            f"a transformer such as PCA(2), but it is {features!r}."
        )
    return partial(_side_by_side, [_for_tables(f, X) for f in functions])


def _side_by_side(functions: list[Transform], X: Array) -> Array:
    return np.hstack([as_points(f(X), "The result of features") for f in functions])


def _row_by_row(function: Callable[[Array], Any], X: Array) -> Any:
    return [function(x) for x in X]


def _for_tables(function: Callable[[Array], Any], X: Array) -> Transform:
    """The user's function of a table, or of one point, as a function of a table."""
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
