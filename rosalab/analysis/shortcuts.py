"""Many values of a parameter for the price of one fit.

Each function returns what `sweep` does, or None where plain refits are the better way.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from .._core.checks import Array, non_negative, one_of, positive, whole_number
from .._core.memory import in_blocks
from .._numerics.descent import descend
from .._numerics.distances import distances
from .._numerics.kernel_matrices import Kernel, gram_matrix, kernel_matrix
from .._numerics.spectrum import Spectrum, is_well_conditioned
from .._numerics.svd import SVD
from ..learners.early_stopping import EarlyStopping
from ..learners.kernel_rls import KernelRLS
from ..learners.knn import KNN, running_means
from ..learners.nystrom import Nystrom
from ..learners.parzen import Parzen, plane_weights, window_weights
from ..learners.rls import RLS, SYSTEMS
from ..learners.spectral_cutoff import SpectralCutoff, cutoff

_CHOLESKY_SOLVES = 4  # this many cost less than one eigendecomposition


def every_k(learner: KNN, values: list[Any], X: Array, y: Array, queries: Array) -> Array:
    """Sort the neighbours once: each k is then a running mean."""
    ks = np.array([whole_number("k", k) for k in values])
    most = int(ks.max())
    neighbours = KNN(most, learner.metric).fit(X, y).neighbours_

    def predict(block: Array) -> Array:
        return running_means(y[neighbours.nearest(block, most)])[:, ks - 1]

    return in_blocks(predict, queries, most * y[0].size).swapaxes(0, 1)


def every_sigma(learner: Parzen, values: list[Any], X: Array, y: Array, queries: Array) -> Array:
    """Measure the distances once: each σ only weighs them."""
    sigmas = [positive("sigma", sigma) for sigma in values]
    fitted = Parzen(sigmas[0], learner.window, learner.metric, learner.local_linear).fit(X, y)

    def predict(block: Array) -> Array:
        D = distances(block, X, learner.metric)
        f = []
        for sigma in sigmas:
            w = window_weights(D, sigma, learner.window)
            w = plane_weights(w, block, X) if learner.local_linear else w
            f.append(((w @ y).T / w.sum(axis=1)).T)
        return np.stack(f, axis=1)

    return in_blocks(predict, queries, fitted._numbers_per_query()).swapaxes(0, 1)


def every_kernel_lam(
    learner: KernelRLS, values: list[Any], X: Array, y: Array, queries: Array
) -> Array | None:
    """Decompose K once: each λ is then a division."""
    ridges = [len(X) * non_negative("lam", lam) for lam in values]
    if len(ridges) <= _CHOLESKY_SOLVES:
        return None
    K = gram_matrix(learner.kernel, X)
    if (spectrum := spectrum_or_none(K, learner.intercept)) is None:
        return None
    if is_well_conditioned(K.trace(), min(ridges)):
        gains = 1 / np.add.outer(ridges, spectrum.s)
    else:
        gains = np.array([spectrum.tikhonov(ridge) for ridge in ridges])
    c = filtered(spectrum, gains, y)
    b = _offsets(learner, K, c, y)
    if len(queries) > len(X) and np.array_equal(queries[: len(X)], X):  # as in cross-validation
        at_X = np.tensordot(K, c, axes=1).swapaxes(0, 1)
        return np.hstack([at_X, kernel_sums(learner.kernel, X, c, queries[len(X) :])]) + b
    return kernel_sums(learner.kernel, X, c, queries) + b


def every_linear_lam(
    learner: RLS, values: list[Any], X: Array, y: Array, queries: Array
) -> Array | None:
    """Decompose X once: each λ is then a division."""
    ridges = [len(X) * non_negative("lam", lam) for lam in values]
    if len(ridges) <= _CHOLESKY_SOLVES:
        return None
    one_of("system", learner.system, SYSTEMS)
    svd = SVD.of(X, learner.intercept)
    return np.array([queries @ w + b for w, b in (svd.solve(ridge, y) for ridge in ridges)])


def every_cutoff(
    learner: SpectralCutoff, values: list[Any], X: Array, y: Array, queries: Array
) -> Array:
    """Decompose K once: each λ keeps more or fewer of its directions."""
    thresholds = [len(X) * non_negative("lam", lam) for lam in values]
    K = gram_matrix(learner.kernel, X, copies=5)
    spectrum = Spectrum.of(K, learner.intercept)
    c = filtered(spectrum, np.array([cutoff(spectrum.s, level) for level in thresholds]), y)
    return kernel_sums(learner.kernel, X, c, queries) + _offsets(learner, K, c, y)


def every_step(
    learner: EarlyStopping, values: list[Any], X: Array, y: Array, queries: Array
) -> Array:
    """Descend once: the longest run passes through all the shorter ones."""
    steps = [whole_number("steps", t) for t in values]
    K, wanted = gram_matrix(learner.kernel, X, copies=3 if learner.intercept else 1), set(steps)
    iterates = descend(K, y, learner.method, max(steps), learner.intercept)
    at_step = {t: iterate for t, iterate in enumerate(iterates, start=1) if t in wanted}
    c = np.stack([at_step[t] for t in steps], axis=1)
    return kernel_sums(learner.kernel, X, c, queries) + _offsets(learner, K, c, y)


def every_nystrom_lam(
    learner: Nystrom, values: list[Any], X: Array, y: Array, queries: Array
) -> Array | None:
    """Sum the m × m system once, and decompose it: each λ is then a division."""
    ridges = [len(X) * non_negative("lam", lam) for lam in values]
    if len(ridges) == 1:
        return None
    fitted = replace(learner, lam=max(values)).fit(X, y)
    _, T, G, _ = fitted._system
    spectrum = Spectrum.of(G)
    w = filtered(spectrum, np.array([spectrum.tikhonov(ridge) for ridge in ridges]), fitted._right)
    b = (y.mean(axis=0) - np.tensordot(fitted._mean, w, axes=1))[:, None] * learner.intercept
    return kernel_sums(learner.kernel, fitted.X_, np.tensordot(T, w, axes=1), queries) + b


def _offsets(learner: Any, K: Array, c: Array, y: Array) -> Array | float:
    """b for each value, ready to add to its predictions."""
    if not one_of("intercept", learner.intercept, [True, False]):
        return 0.0
    return (y.mean(axis=0) - np.tensordot(K.mean(axis=0), c, axes=1))[:, None]


def spectrum_or_none(K: Array, intercept: bool = False) -> Spectrum | None:
    """A Cholesky solve may still succeed where K is too large to decompose."""
    try:
        return Spectrum.of(K, intercept)
    except MemoryError:
        return None


def filtered(spectrum: Spectrum, gains: Array, y: Array) -> Array:
    """U diag(g) Uᵀ y for each row g of gains: shape (n, values[, outputs])."""
    scaled = np.einsum("vn,n...->nv...", gains, spectrum.U.T @ y)
    return np.tensordot(spectrum.U, scaled, axes=1)


def kernel_sums(kernel: Kernel, X: Array, c: Array, queries: Array) -> Array:
    """Σ cᵢ K(xᵢ, x) at each query, for c of shape (n, values[, outputs])."""

    def predict(block: Array) -> Array:
        return np.tensordot(kernel_matrix(kernel, block, X), c, axes=1)

    return in_blocks(predict, queries, len(X)).swapaxes(0, 1)


SHORTCUTS: dict[tuple[type, str], Callable[..., Array | None]] = {
    (KNN, "k"): every_k,
    (Parzen, "sigma"): every_sigma,
    (KernelRLS, "lam"): every_kernel_lam,
    (Nystrom, "lam"): every_nystrom_lam,
    (RLS, "lam"): every_linear_lam,
    (SpectralCutoff, "lam"): every_cutoff,
    (EarlyStopping, "steps"): every_step,
}
