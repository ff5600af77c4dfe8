"""Nyström's system, summed block by block, so that no matrix with n rows is ever held.

Put c = Tw, with TᵀKₘₘT = I. This is then linear RLS on the features Φ = KₙₘT, which loses far
fewer digits than the system in c:  (ΦᵀΦ + nλI)w = Φᵀy.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import Array
from .._core.memory import blocks, require_memory
from .centring import centre
from .kernel_machine import KernelMachine
from .kernel_matrices import kernel_matrix
from .spectrum import Spectrum
from .tikhonov import solve_tikhonov


class OnCentres(KernelMachine):
    """Least squares with kernels on the points `X_` alone."""

    _mean: float | Array = 0.0  # of Φ over the training points, if there is an intercept

    def _fit_on(self, centres: Array, X: Array, y: Array, ridge: float) -> None:
        require_memory(len(centres), len(centres), 6, "Lower n_centres.")
        K = self._gram(centres)
        self.X_, T = centres, Spectrum.of(K).whitening()  # (m, rank)
        (y, y_mean), rank = centre(y, self.intercept), T.shape[1]
        guess = K.mean(axis=0) @ T * self.intercept  # near Φ's mean, so the sums keep their digits
        G, right, shift = np.zeros((rank, rank)), np.zeros((rank, *y.shape[1:])), np.zeros(rank)
        for block, Phi in self._features(X, T):
            if self.intercept:
                Phi -= guess
                shift += Phi.sum(axis=0) / len(X)
            G += Phi.T @ Phi
            right += Phi.T @ y[block]
        G -= len(X) * np.outer(shift, shift)
        w, self._mean = solve_tikhonov(G, ridge, right), guess + shift
        self.c_, self.b_ = T @ w, y_mean - self._mean @ w if self.intercept else 0.0
        self._system, self._right = (X.copy(), T, G, ridge), right

    def influence(self, X: ArrayLike) -> Array:
        """W, with predict(X) = W @ y."""
        similarities = kernel_matrix(self.kernel, self._queries(X), self.X_)
        points, T, G, ridge = self._system
        left = solve_tikhonov(G, ridge, (similarities @ T - self._mean).T).T
        W = np.hstack([left @ (Phi - self._mean).T for _, Phi in self._features(points, T)])
        return W + self.intercept / len(points)

    def _features(self, X: Array, T: Array) -> Iterator[tuple[slice, Array]]:
        for block in blocks(len(X), len(T)):
            yield block, kernel_matrix(self.kernel, X[block], self.X_) @ T
