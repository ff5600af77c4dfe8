"""Nyström's method: kernel RLS with kernels on only m of the n points, the centres zⱼ.

    f(x) = Σ cⱼ K(zⱼ, x),   minimise  (1/n) ‖Kₙₘ c − y‖² + λ cᵀKₘₘ c

Kₙₘ holds K(xᵢ, zⱼ), and Kₘₘ holds K(zᵢ, zⱼ). A zero gradient gives a system of only m × m:

    (KₙₘᵀKₙₘ + nλKₘₘ)c = Kₙₘᵀy
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import Array, Seed, non_negative, random_generator, whole_number
from .._core.memory import blocks, require_memory
from .._numerics.kernel_machine import KernelMachine
from .._numerics.kernel_matrices import Kernel, gram_matrix, kernel_matrix
from .._numerics.spectrum import Spectrum
from .._numerics.tikhonov import solve_tikhonov
from .kernels import Gaussian, gaussian


def nystrom(X: Array, y: Array, queries: Array, sigma: float, lam: float, m: int) -> Array:
    n = len(X)
    Z = X[np.random.default_rng(0).permutation(n)[:m]]  # the centres, drawn at random
    K_nm, K_mm = gaussian(X, Z, sigma), gaussian(Z, Z, sigma)
    c = np.linalg.solve(K_nm.T @ K_nm + n * lam * K_mm, K_nm.T @ y)
    return gaussian(queries, Z, sigma) @ c


PLAIN = (gaussian, nystrom)


@dataclass(eq=False)
class Nystrom(KernelMachine):
    """`X_` holds the centres: `n_centres` points drawn at random, or all if there are fewer."""

    kernel: Kernel = Gaussian()
    lam: float = 1e-3
    n_centres: int = 500
    seed: Seed = 0

    def _fit(self, X: Array, y: Array) -> None:
        ridge = len(X) * non_negative("lam", self.lam)
        m = min(whole_number("n_centres", self.n_centres), len(X))
        require_memory(m, m, 6, "Lower n_centres.")
        centres = X[np.sort(random_generator(self.seed).permutation(len(X))[:m])]
        # With c = Tw and TᵀKₘₘT = I, this is linear RLS on Φ = KₙₘT, which loses fewer digits.
        T = Spectrum.of(gram_matrix(self.kernel, centres)).whitening()  # (m, rank)
        G, right = np.zeros((T.shape[1], T.shape[1])), np.zeros((T.shape[1], *y.shape[1:]))
        for block in blocks(len(X), m):  # so no matrix with n rows is ever held
            Phi = kernel_matrix(self.kernel, X[block], centres) @ T
            G += Phi.T @ Phi
            right += Phi.T @ y[block]
        self.X_, self.c_ = centres, T @ solve_tikhonov(G, ridge, right)
        self._system = X.copy(), T, G, ridge

    def influence(self, X: ArrayLike) -> Array:
        """W = Φ(X) (ΦᵀΦ + nλI)⁻¹ Φᵀ, with predict(X) = W @ y."""
        similarities = kernel_matrix(self.kernel, self._queries(X), self.X_)
        points, T, G, ridge = self._system
        left = solve_tikhonov(G, ridge, (similarities @ T).T).T
        parts = (points[block] for block in blocks(len(points), len(T)))
        return np.hstack([left @ (kernel_matrix(self.kernel, p, self.X_) @ T).T for p in parts])
