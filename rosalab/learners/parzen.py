"""Parzen windows: average all the values, with more weight for points closer to x.

    f(x) = Σ wᵢ yᵢ / Σ wᵢ,   wᵢ = window(‖x − xᵢ‖)

The Gaussian window is exp(−d² / 2σ²). The box is 1 for d ≤ σ, and 0 beyond.
That average is the constant that best fits the weighted points. Local linear regression fits
them with a plane instead, and f(x) is the plane's height at x.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import Array, one_of, positive
from .._core.estimator import Learner
from .._core.memory import in_blocks
from .._numerics.distances import Metric, check_metric, distances


@dataclass(eq=False)
class Parzen(Learner):
    """A "gaussian" or "box" window of width `sigma`. An empty box takes the nearest point."""

    sigma: float = 0.3
    window: str = "gaussian"
    metric: Metric = "euclidean"
    local_linear: bool = False

    def _fit(self, X: Array, y: Array) -> None:
        positive("sigma", self.sigma)
        one_of("window", self.window, ["gaussian", "box"])
        one_of("local_linear", self.local_linear, [True, False])
        check_metric(self.metric)
        self.X_, self.y_ = X.copy(), y.copy()

    def _predict(self, X: Array) -> Array:
        w = self._weights(X)  # (queries, n)
        return ((w @ self.y_).T / w.sum(axis=1)).T  # dividing last keeps a tied vote exactly 0

    def influence(self, X: ArrayLike) -> Array:
        """W, with predict(X) = W @ y. Each row sums to 1."""
        w = in_blocks(self._weights, self._queries(X), self._numbers_per_query())
        return w / w.sum(axis=1, keepdims=True)

    def _weights(self, X: Array) -> Array:
        w = window_weights(distances(X, self.X_, self.metric), self.sigma, self.window)
        return plane_weights(w, X, self.X_) if self.local_linear else w

    def _numbers_per_query(self) -> int:
        return self.X_.size if self.local_linear else len(self.X_)


def window_weights(D: Array, sigma: float, window: str) -> Array:
    """The weights wᵢ for each row of distances, scaled so that the nearest point's is 1."""
    if window == "box":
        w = (sigma >= D).astype(float)
        w[np.arange(len(D)), D.argmin(axis=1)] = 1
        return w
    # The scale cancels in f. Without it, all weights underflow far from the data, giving 0/0.
    D2 = D**2
    with np.errstate(over="ignore"):
        return np.exp((D2.min(axis=1, keepdims=True) - D2) / sigma / (2 * sigma))


def plane_weights(w: Array, queries: Array, X: Array) -> Array:
    """The weights that give the best-fitting plane's height: wᵢ (1 + (x − μ)ᵀ C⁺ (xᵢ − μ)).

    μ and C are the mean and covariance of the points under w. Along a direction in which
    the window holds no spread, the pseudo-inverse C⁺ leaves the plane flat.
    """
    w = w / w.sum(axis=1, keepdims=True)
    units = np.where(np.ptp(X, axis=0) > 0, np.ptp(X, axis=0), 1)
    heaviest = X[w.argmax(axis=1)]  # measuring from it keeps the digits that differ
    points, x = (X - heaviest[:, None]) / units, (queries - heaviest) / units
    mu = np.einsum("qi,qid->qd", w, points)
    centred = points - mu[:, None]  # (queries, n, d)
    C = (w[:, :, None] * centred).mT @ centred  # (queries, d, d)
    s, V = np.linalg.eigh(C)
    has_spread = s > np.maximum(1e-12 * s[:, -1:], 1e-24)
    C_plus = (V * np.divide(1, s, out=np.zeros_like(s), where=has_spread)[:, None]) @ V.mT
    return w * (1 + (centred @ (C_plus @ (x - mu)[:, :, None]))[:, :, 0])
