"""Early stopping: descend the training error from f = 0, and stop before the noise is fitted.

    c ← c + η (y − Kc),   η = 1 / trace(K)

After t steps, this is the spectral filter (1 − (1 − ηs)ᵗ) / s. No eigenvalue s exceeds the trace,
so the step is safe. For a Gaussian kernel η = 1/n, and t steps act like Tikhonov with λ ≈ 1/t.
The accelerated form needs only about √t steps for the same fit, and conjugate gradient fewer.
"""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import diags_array

from .._core.checks import Array, as_points, as_targets, one_of, whole_number
from .._numerics.kernel_matrices import Kernel, gram_matrix, kernel_matrix
from .._numerics.spectrum import Spectrum
from .kernel_machine import KernelMachine
from .kernels import Gaussian


def gradient_descent(K: Array, y: Array) -> Iterator[Array]:
    """c after 1, 2, 3, … steps, without end."""
    eta, c = 1 / (K.trace() or 1), np.zeros(y.shape)
    while True:
        c = c + eta * (y - K @ c)
        yield c


def accelerated_descent(K: Array, y: Array) -> Iterator[Array]:
    """Nesterov's method: carry on a little in the last direction, and step from there."""
    eta = 1 / (K.trace() or 1)
    c = previous = np.zeros(y.shape)
    for t in count():
        ahead = c + (t - 1) / (t + 2) * (c - previous)
        previous, c = c, ahead + eta * (y - K @ ahead)
        yield c


def conjugate_gradient(K: Array, y: Array) -> Iterator[Array]:
    """Step t has the least training error of any c in the span of y, Ky, …, Kᵗ⁻¹y.

    Lengths are those of the RKHS, rᵀKr, so a singular K does no harm. Once the gradient is
    lost in rounding, c stays as it is.
    """
    eps, trace = np.finfo(float).eps, K.trace()
    c, p, Kp = np.zeros((3, *y.shape))  # the coefficients, the direction, and K @ p
    r = y  # the residual y − Kc
    last, moving = np.full(y.shape[1:], np.inf), np.full(y.shape[1:], True)
    while True:
        Kr = K @ r
        slope = np.sum(r * Kr, axis=0)
        moving = moving & (slope > 10 * eps * trace * np.sum(r**2 + eps * y**2, axis=0))
        beta = moving * slope / last
        p, Kp = r + beta * p, Kr + beta * Kp
        alpha = slope / np.where(moving, np.sum(Kp**2, axis=0), np.inf)
        c, r, last = c + alpha * p, r - alpha * Kp, np.where(moving, slope, np.inf)
        yield c


METHODS = {
    "gradient": gradient_descent,
    "accelerated": accelerated_descent,
    "conjugate": conjugate_gradient,
}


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
        self.c_, self.X_ = _last(self.iterates(X, y)), X.copy()

    @property
    def influence(self) -> Callable[[ArrayLike], Array]:
        """influence(X) is the W with predict(X) = W @ y."""
        if self.method == "conjugate":
            raise AttributeError(
                'method="conjugate" is not linear in y, so it has no influence. Use "gradient".'
            )
        return self._influence

    def _influence(self, X: ArrayLike) -> Array:
        similarities = kernel_matrix(self.kernel, self._queries(X), self.X_)
        spectrum = Spectrum.of(gram_matrix(self.kernel, self.X_))
        # Run on the eigenvalues alone, the iteration gives its own filter.
        gains = _last(self._run(diags_array(spectrum.s), np.ones(len(self.X_))))
        return spectrum.apply(gains, similarities.T).T

    def _run(self, K: Array, y: Array) -> Iterator[Array]:
        method = METHODS[one_of("method", self.method, METHODS)]
        return islice(method(K, y), whole_number("steps", self.steps))


def _last(iterates: Iterator[Array]) -> Array:
    return deque(iterates, maxlen=1).pop()
