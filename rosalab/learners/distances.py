"""How far apart two points are."""

from collections.abc import Callable

import numpy as np
from scipy.spatial.distance import cdist

from .checks import Array, one_of

Metric = str | Callable[[Array, Array], float]

_SCIPY_NAMES = {"euclidean": "euclidean", "manhattan": "cityblock", "hamming": "hamming"}


def check_metric(metric: Metric) -> None:
    if not callable(metric):
        one_of("metric (unless it is a function of two points)", metric, _SCIPY_NAMES)


def distances(A: Array, B: Array, metric: Metric = "euclidean") -> Array:
    """D[i, j] is the distance from A[i] to B[j].

    "euclidean" is √Σ(a − b)², "manhattan" is Σ|a − b|, and "hamming" is the fraction of
    coordinates that differ. cdist subtracts before it squares: the quicker expansion
    ‖a‖² − 2a·b + ‖b‖² loses every digit for close points far from the origin.
    """
    check_metric(metric)
    return (
        pairwise(metric, A, B, "metric") if callable(metric) else cdist(A, B, _SCIPY_NAMES[metric])
    )


def pairwise(function: Callable[..., object], A: Array, B: Array, name: str) -> Array:
    """The table of function(a, b), for a user's function of two points or of two tables."""
    if _takes_tables(function, A, B):
        table = np.asarray(function(A, B), dtype=float)
    else:
        table = np.array([[function(a, b) for b in B] for a in A], dtype=float)
    if table.shape != (len(A), len(B)) or not np.isfinite(table).all():
        raise ValueError(
            f"{name} must return one finite number for two points, or a matrix of them for two "
            "tables of points: a row for each point of the first, a column for each of the second."
        )
    return table


def _takes_tables(function: Callable[..., object], A: Array, B: Array) -> bool:
    # Both sizes differ from each other and from d, so no formula for points passes by chance.
    rows, columns = (2, 3) if A.shape[1] > 3 else (4, 5)
    try:
        table = function(A[np.arange(rows) % len(A)], B[np.arange(columns) % len(B)])
    except Exception:  # a real fault shows again when the function is given two points
        return False
    return np.shape(np.asarray(table)) == (rows, columns)
