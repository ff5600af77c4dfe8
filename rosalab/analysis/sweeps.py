"""A learner's predictions for many values of one parameter.

The answer is always that of refitting with each value. Where the costly half of an algorithm does
not depend on the parameter, a shortcut computes it once. Shortcuts go by exact type, because a
subclass may have changed the algorithm. X, y and the queries are arrays that have been checked.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from .._core.checks import Array
from .._core.estimator import fitted_copy
from .._core.progress import Progress
from .grid import as_values
from .leave_one_out import LEAVE_ONE_OUT
from .shortcuts import SHORTCUTS


def sweep(
    learner: Any, parameter: str, values: Iterable[Any], X: Array, y: Array, queries: Array
) -> Array:
    """f(queries) after a fit to X, y with each value: shape (values, queries[, outputs])."""
    values = as_values(parameter, values)
    shortcut = SHORTCUTS.get((type(learner), parameter))
    if shortcut and (f := shortcut(learner, values, X, y, queries)) is not None:
        return f
    f = np.empty((len(values), len(queries), *y.shape[1:]))
    for row, value in enumerate(values):
        fresh = fitted_copy(learner, X, y, {parameter: value})
        f[row] = np.reshape(fresh.predict(queries.copy()), f.shape[1:])
    return f


def sweep_leave_one_out(
    learner: Any,
    parameter: str,
    values: Iterable[Any],
    X: Array,
    y: Array,
    progress: Progress | None = None,
) -> Array:
    """At each xᵢ, f after a fit to all the other points: shape (values, n[, outputs])."""
    values = as_values(parameter, values)
    if len(X) < 2:
        raise ValueError("X has one row, which leaves none to train on. Give it at least two.")
    f = np.full((len(values), *y.shape), np.nan)
    if shortcut := LEAVE_ONE_OUT.get((type(learner), parameter)):
        f = shortcut(learner, values, X, y)
    left = np.flatnonzero(np.isnan(f).reshape(len(values), -1).any(axis=1))
    for i in range(len(X) if len(left) else 0):
        others = np.delete(X, i, axis=0), np.delete(y, i, axis=0)
        f[left, i] = sweep(learner, parameter, [values[j] for j in left], *others, X[[i]])[:, 0]
        if progress:
            progress.advance(len(left))
    if progress:
        progress.advance(len(X) * (len(values) - len(left)))
    return f
