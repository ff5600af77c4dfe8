"""Leave-one-out predictions without n refits.

Each function returns what `sweep_leave_one_out` does, with NaN for the values that need refits.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from .._core.checks import Array, non_negative, one_of, positive, whole_number
from .._core.memory import in_blocks
from .._numerics.distances import distances
from .._numerics.kernel_matrices import gram_matrix
from .._numerics.spectrum import Spectrum, is_well_conditioned
from .._numerics.svd import SVD
from ..learners.kernel_rls import KernelRLS
from ..learners.knn import KNN, running_means
from ..learners.parzen import Parzen, window_weights
from ..learners.rls import RLS, SYSTEMS
from .shortcuts import filtered, spectrum_or_none


def knn(learner: KNN, values: list[Any], X: Array, y: Array) -> Array:
    """Fetch one neighbour more, and drop the point itself."""
    ks = np.array([whole_number("k", k) for k in values])
    most = int(ks.max())
    KNN(most, learner.metric).fit(X[1:], y[1:])  # refuses what a refit would refuse
    neighbours = KNN(most, learner.metric).fit(X, y).neighbours_

    def predict(rows: Array) -> Array:
        nearest = without_self(neighbours.nearest(X[rows], most + 1), rows)
        return running_means(y[nearest])[:, ks - 1]

    return in_blocks(predict, np.arange(len(X)), most * y[0].size).swapaxes(0, 1)


def without_self(nearest: Array, rows: Array) -> Array:
    """The neighbours of these training rows, one fewer each, with the row itself left out."""
    # Among duplicates a point need not come first, or be fetched at all: go by row number.
    dropped = nearest == rows[:, None]
    dropped[:, -1] |= ~dropped.any(axis=1)
    return nearest[~dropped].reshape(len(rows), -1)


def parzen(learner: Parzen, values: list[Any], X: Array, y: Array) -> Array:
    """Measure the distances once, and drop each point's distance to itself."""
    n, sigmas = len(X), [positive("sigma", sigma) for sigma in values]
    Parzen(sigmas[0], learner.window, learner.metric).fit(X, y)  # checks the other parameters
    if learner.local_linear:
        return np.full((len(values), *y.shape), np.nan)

    def predict(rows: Array) -> Array:
        others = np.arange(n - 1) + (np.arange(n - 1) >= rows[:, None])  # (rows, n − 1)
        D = np.take_along_axis(distances(X[rows], X, learner.metric), others, axis=1)
        Y = y.reshape(n, -1)[others]
        windows = (window_weights(D, sigma, learner.window)[:, None] for sigma in sigmas)
        return np.hstack([w @ Y / w.sum(axis=2, keepdims=True) for w in windows])

    return in_blocks(predict, np.arange(n), y.size).swapaxes(0, 1).reshape(-1, *y.shape)


def kernel_rls(learner: KernelRLS, values: list[Any], X: Array, y: Array) -> Array:
    K = gram_matrix(learner.kernel, X)
    return from_spectrum(K, spectrum_or_none(K, learner.intercept), values, y)


def from_spectrum(K: Array, spectrum: Spectrum | None, lams: list[Any], y: Array) -> Array:
    """With G = (K + (n − 1)λI)⁻¹ and c = Gy, the fit without point i has c − G[i] cᵢ / Gᵢᵢ.

    Its value at xᵢ simplifies to yᵢ − cᵢ / Gᵢᵢ, but that subtraction loses the sign of a faint f,
    as under a narrow Gaussian. So we add up the other points' kernels, as a refit does.
    """
    ridges = np.array([(len(K) - 1) * non_negative("lam", lam) for lam in lams])
    f = np.full((len(lams), *y.shape), np.nan)
    safe = np.array([is_well_conditioned(np.trace(K), ridge) for ridge in ridges])
    if not safe.any() or spectrum is None:
        return f
    if len(spectrum.s) < len(K):  # there is an intercept, beside which no f is faint
        f[safe] = [spectrum.leave_one_out(ridge, y) for ridge in ridges[safe]]
        return f
    U, gains = spectrum.U, np.array([spectrum.tikhonov(ridge) for ridge in ridges[safe]])
    c = filtered(spectrum, gains, y)  # (n, values[, outputs])
    K = np.where(np.eye(len(K), dtype=bool), 0, K)  # row i now holds only the other points
    share = ((K @ U * U) @ gains.T) / (U**2 @ gains.T)  # K[i]·G[i] / Gᵢᵢ
    f[safe] = (np.tensordot(K, c, axes=1) - (share.T * c.T).T).swapaxes(0, 1)
    return f


def rls(learner: RLS, values: list[Any], X: Array, y: Array) -> Array:
    """yᵢ − (yᵢ − f(xᵢ)) / (1 − Wᵢᵢ), with the ridge (n − 1)λ of a refit."""
    ridges = [(len(X) - 1) * non_negative("lam", lam) for lam in values]
    one_of("system", learner.system, SYSTEMS)
    svd = SVD.of(X, learner.intercept)
    return np.array([svd.leave_one_out(ridge, y) for ridge in ridges])


LEAVE_ONE_OUT: dict[tuple[type, str], Callable[..., Array]] = {
    (KNN, "k"): knn,
    (Parzen, "sigma"): parzen,
    (KernelRLS, "lam"): kernel_rls,
    (RLS, "lam"): rls,
}
