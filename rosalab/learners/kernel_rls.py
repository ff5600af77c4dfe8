"""Kernel regularized least squares, the key algorithm of Poggio and Smale's paper.

    minimise  (1/n) Σ (f(xᵢ) − yᵢ)² + λ‖f‖²

‖f‖ is a norm that comes with the kernel: under a Gaussian, it is large when f wiggles.
The best f is a sum of kernels, one on each of the n training points (the representer theorem):

    f(x) = Σ cᵢ K(xᵢ, x),   (K + nλI)c = y,   where K is the matrix of K(xᵢ, xⱼ)
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import Array, non_negative
from .._core.memory import in_blocks
from .._numerics.kernel_machine import KernelMachine
from .._numerics.kernel_matrices import Kernel, gram_matrix, kernel_diagonal, kernel_matrix
from .._numerics.spectrum import Spectrum
from .._numerics.tikhonov import solve_tikhonov
from .kernels import Gaussian, gaussian


def kernel_rls(X: Array, y: Array, queries: Array, sigma: float, lam: float) -> Array:
    n = len(X)
    K = gaussian(X, X, sigma)  # any other kernel will do, here and in the last line
    c = np.linalg.solve(K + n * lam * np.eye(n), y)
    return gaussian(queries, X, sigma) @ c


PLAIN = (gaussian, kernel_rls)


@dataclass(eq=False)
class KernelRLS(KernelMachine):
    """Kernel RLS, with no offset. `lam` = 0 gives the minimum-norm least-squares solution."""

    kernel: Kernel = Gaussian()
    lam: float = 1e-3

    def _fit(self, X: Array, y: Array) -> None:
        ridge = len(X) * non_negative("lam", self.lam)
        self.c_ = solve_tikhonov(gram_matrix(self.kernel, X), ridge, y)
        self.X_ = X.copy()

    def influence(self, X: ArrayLike) -> Array:
        """W = K(X, training points) (K + nλI)⁻¹, with predict(X) = W @ y."""
        similarities = kernel_matrix(self.kernel, self._queries(X), self.X_)
        K = gram_matrix(self.kernel, self.X_)
        return solve_tikhonov(K, len(K) * self.lam, similarities.T).T

    def degrees_of_freedom(self) -> float:
        """The effective number of parameters: Σ s / (s + nλ), over the eigenvalues s of K."""
        return self._spectrum().degrees_of_freedom(len(self.X_) * self.lam)

    def predict_std(self, X: ArrayLike) -> Array:
        """The deviation of f(x) under a Gaussian process with covariance K and noise variance nλ.

        Its mean is predict(X). Its variance is K(x, x) − kᵀ(K + nλI)⁻¹k, where kᵢ = K(xᵢ, x).
        """
        queries, spectrum = self._queries(X), self._spectrum()
        gains = spectrum.tikhonov(len(self.X_) * self.lam)

        def variance(block: Array) -> Array:
            k = kernel_matrix(self.kernel, block, self.X_)
            return kernel_diagonal(self.kernel, block) - (k @ spectrum.U) ** 2 @ gains

        return np.sqrt(np.maximum(in_blocks(variance, queries, len(self.X_)), 0))

    def _spectrum(self) -> Spectrum:
        self._require_fitted()
        return Spectrum.of(gram_matrix(self.kernel, self.X_, copies=5))
