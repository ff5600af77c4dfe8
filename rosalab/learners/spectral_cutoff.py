"""Spectral cut-off: invert K along its large eigenvalues, and ignore the others.

    K = U diag(s) Uᵀ,   c = U diag(g) Uᵀ y,   g = 1/s where s ≥ nλ, and 0 elsewhere

Tikhonov's g = 1 / (s + nλ) fades those directions out. This filter drops them.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import Array, non_negative
from .._numerics.kernel_matrices import Kernel, gram_matrix, kernel_matrix
from .._numerics.spectrum import Spectrum
from .kernel_machine import KernelMachine
from .kernels import Gaussian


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
