"""Spectral cut-off: solve Kc = y along K's large eigenvalues s, and ignore the others.

    K = U diag(s) Uᵀ,   c = U diag(g) Uᵀ y,   g = 1/s where s ≥ nλ, and 0 elsewhere

Dividing by a small s would blow up the noise in y. Kernel RLS fades those directions out,
with g = 1 / (s + nλ). This filter drops them. As there, f(x) = Σ cᵢ K(xᵢ, x).
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import Array, non_negative
from .._numerics.kernel_machine import KernelMachine
from .._numerics.kernel_matrices import Kernel, gram_matrix, kernel_matrix
from .._numerics.spectrum import Spectrum
from .kernels import Gaussian, gaussian


def spectral_cutoff(X: Array, y: Array, queries: Array, sigma: float, lam: float) -> Array:
    s, U = np.linalg.eigh(gaussian(X, X, sigma))  # the eigenvectors are the columns of U
    kept = s >= len(X) * lam
    c = U[:, kept] @ (U[:, kept].T @ y / s[kept])
    return gaussian(queries, X, sigma) @ c


PLAIN = (gaussian, spectral_cutoff)


@dataclass(eq=False)
class SpectralCutoff(KernelMachine):
    """Keeps the eigenvalues of K/n that are at least `lam`."""

    kernel: Kernel = Gaussian()
    lam: float = 1e-3

    def _fit(self, X: Array, y: Array) -> None:
        spectrum, g = self._filter(X)
        self.X_, self.c_ = X.copy(), spectrum.apply(g, y)

    def influence(self, X: ArrayLike) -> Array:
        """W, with predict(X) = W @ y."""
        similarities = kernel_matrix(self.kernel, self._queries(X), self.X_)
        spectrum, g = self._filter(self.X_)
        return spectrum.apply(g, similarities.T).T

    def degrees_of_freedom(self) -> float:
        """The number of directions kept."""
        self._require_fitted()
        return float(np.count_nonzero(self._filter(self.X_)[1]))

    def _filter(self, X: Array) -> tuple[Spectrum, Array]:
        threshold = len(X) * non_negative("lam", self.lam)
        spectrum = Spectrum.of(gram_matrix(self.kernel, X, copies=5))
        return spectrum, cutoff(spectrum.s, threshold)


def cutoff(s: Array, threshold: float) -> Array:
    """The gains g, for eigenvalues s and the threshold nλ."""
    return np.divide(1, s, out=np.zeros_like(s), where=(s >= threshold) & (s > 0))
