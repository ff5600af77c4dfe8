"""Kernel regularized least squares, the key algorithm of Poggio and Smale's paper.

    minimise  (1/n) Σ (f(xᵢ) − yᵢ)² + λ‖f‖²

The solution is a sum of kernels, one on each training point:

    f(x) = Σ cᵢ K(xᵢ, x),   (K + nλI)c = y
"""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import cho_factor, cho_solve

from .base import Learner
from .checks import Array, non_negative
from .kernels import Gaussian, Kernel, gram_matrix, kernel_matrix
from .spectrum import Spectrum, is_well_conditioned


@dataclass(eq=False)
class KernelRLS(Learner):
    """Kernel RLS, with no offset. `lam` = 0 gives the minimum-norm least-squares solution."""

    kernel: Kernel = Gaussian()
    lam: float = 1e-3

    def _fit(self, X: Array, y: Array) -> None:
        ridge = len(X) * non_negative("lam", self.lam)
        self.c_ = solve_tikhonov(gram_matrix(self.kernel, X), ridge, y)
        self.X_ = X.copy()

    def _predict(self, X: Array) -> Array:
        return kernel_matrix(self.kernel, X, self.X_) @ self.c_

    def influence(self, X: ArrayLike) -> Array:
        """W = K(X, training points) (K + nλI)⁻¹, with predict(X) = W @ y."""
        similarities = kernel_matrix(self.kernel, self._queries(X), self.X_)
        K = gram_matrix(self.kernel, self.X_)
        return solve_tikhonov(K, len(K) * self.lam, similarities.T).T


def solve_tikhonov(K: Array, ridge: float, y: Array) -> Array:
    """The c with (K + ridge·I)c = y."""
    if is_well_conditioned(np.trace(K), ridge):
        G = K.copy().T  # the same symmetric matrix, in the order that LAPACK need not copy again
        G[np.diag_indices_from(G)] += ridge
        with suppress(np.linalg.LinAlgError):  # not a true kernel: Spectrum says so below
            return cho_solve(cho_factor(G, lower=True, overwrite_a=True, check_finite=False), y)
    spectrum = Spectrum.of(K)
    return spectrum.apply(spectrum.tikhonov(ridge), y)
