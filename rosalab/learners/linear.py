"""What the linear learners share: f(x) = w·x + b.

The offset b is never penalised, so the best one is b = ȳ − w·x̄ whatever w is. That leaves
a problem in w alone, on the centred X and y.
"""

import numpy as np

from .base import Learner
from .checks import Array, one_of


class LinearLearner(Learner):
    intercept: bool
    w_: Array  # (d,), or (d, outputs)
    b_: Array  # a number, or (outputs,)

    def _set_weights(self, w: Array, X: Array, y: Array) -> None:
        self.w_, self.b_ = w, centre(y, self.intercept)[1] - centre(X, self.intercept)[1] @ w

    def _predict(self, X: Array) -> Array:
        return X @ self.w_ + self.b_

    def _numbers_per_query(self) -> int:
        return self.b_.size


def centre(values: Array, intercept: bool = True) -> tuple[Array, Array]:
    """The values less their mean, and that mean. With no intercept, nothing is taken away."""
    if not one_of("intercept", intercept, [True, False]):
        return values, np.zeros(values.shape[1:])
    centred = values - values[0]  # so that a constant column becomes exactly 0
    shift = centred.mean(axis=0)
    centred -= shift
    return centred, values[0] + shift


def varies(centred: Array, mean: Array) -> Array:
    """Which columns differ from their mean by more than rounding."""
    return np.abs(centred).max(axis=0) > 8 * np.finfo(float).eps * np.abs(mean)


def unit_columns(X: Array, intercept: bool) -> tuple[Array, Array]:
    """The centred columns divided by their lengths, and those lengths. A constant becomes 0."""
    centred, mean = centre(X, intercept)
    counts = varies(centred, mean)
    lengths = np.where(counts, np.linalg.norm(centred, axis=0), 1)
    return centred * counts / lengths, lengths
