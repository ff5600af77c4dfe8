"""Early stopping: descend the training error from f = 0, and stop before the noise is fitted.

    f(x) = Σ cᵢ K(xᵢ, x),   c ← c + η (y − Kc),   η = 1 / trace(K)

η is safe: no eigenvalue exceeds the trace. With a Gaussian, t steps act like λ ≈ 1/t.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import diags_array

from .._core.checks import Array, as_points, as_targets, one_of, whole_number
from .._numerics.descent import METHODS, last
from .._numerics.kernel_machine import KernelMachine
from .._numerics.kernel_matrices import Kernel, gram_matrix, kernel_matrix
from .._numerics.spectrum import Spectrum
from .kernels import Gaussian, gaussian


def gradient(K: Array, y: Array, steps: int) -> Array:
    c = np.zeros(len(y))
    for _ in range(steps):
        c = c + (y - K @ c) / np.trace(K)
    return c


def accelerated(K: Array, y: Array, steps: int) -> Array:
    c = previous = np.zeros(len(y))
    for t in range(steps):  # about √t of these do the work of t gradient steps
        ahead = c + (t - 1) / (t + 2) * (c - previous)  # carry on in the last direction
        previous, c = c, ahead + (y - K @ ahead) / np.trace(K)
    return c


def conjugate(K: Array, y: Array, steps: int) -> Array:
    c, r, p = np.zeros(len(y)), y, y  # r is the residual y − Kc, and p the direction to go in
    for _ in range(steps):
        slope = r @ K @ r
        alpha = slope / np.sum((K @ p) ** 2)  # the step along p that leaves the least error
        c, r = c + alpha * p, r - alpha * K @ p
        p = r + (r @ K @ r) / slope * p  # a direction that undoes none of the earlier steps
    return c


def early_stopping(
    X: Array, y: Array, queries: Array, sigma: float, steps: int, method: Callable = gradient
) -> Array:
    c = method(gaussian(X, X, sigma), y, steps)
    return gaussian(queries, X, sigma) @ c


PLAIN = (gaussian, gradient, accelerated, conjugate, early_stopping)


@dataclass(eq=False)
class EarlyStopping(KernelMachine):
    """Takes `steps` steps of the "gradient", "accelerated" or "conjugate" method."""

    kernel: Kernel = Gaussian()
    steps: int = 100
    method: str = "gradient"

    def iterates(self, X: ArrayLike, y: ArrayLike) -> Iterator[Array]:
        """The coefficients c after 1, 2, …, `steps` steps. The learner itself is not changed."""
        points = as_points(X)
        targets = as_targets(y, len(points))
        return self._run(gram_matrix(self.kernel, points, copies=1), targets)

    def _fit(self, X: Array, y: Array) -> None:
        self.c_, self.X_ = last(self.iterates(X, y)), X.copy()

    @property
    def influence(self) -> Callable[[ArrayLike], Array]:
        """influence(X) is the W with predict(X) = W @ y."""
        if self.method == "conjugate":
            raise AttributeError('influence needs a method that is linear in y: use "gradient".')
        return self._influence

    def _influence(self, X: ArrayLike) -> Array:
        similarities = kernel_matrix(self.kernel, self._queries(X), self.X_)
        spectrum = Spectrum.of(gram_matrix(self.kernel, self.X_))
        # Run on the eigenvalues alone, the iteration gives its own filter.
        gains = last(self._run(diags_array(spectrum.s), np.ones(len(self.X_))))
        return spectrum.apply(gains, similarities.T).T

    def _run(self, K: Array, y: Array) -> Iterator[Array]:
        method = METHODS[one_of("method", self.method, METHODS)]
        return islice(method(K, y), whole_number("steps", self.steps))
