"""The eigendecomposition K = U diag(s) Uᵀ: the costly half of every spectral method.

In the basis U, solving (K + nλI)c = y is a division, one direction at a time:

    c = U diag(1 / (s + nλ)) Uᵀ y

So one decomposition serves every λ, and every other filter in place of 1 / (s + nλ).
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from .._core.checks import Array
from .._core.memory import require_memory
from .centring import centre_both_ways


def is_well_conditioned(trace: float, ridge: float) -> bool:
    """Whether K + ridge·I has a condition number under 10¹⁰, given the trace of K."""
    return ridge > 1e-10 * trace


@dataclass(frozen=True)
class Spectrum:
    s: Array  # (n,) eigenvalues, largest first; those lost in rounding are exactly 0
    U: Array  # (n, n) eigenvectors, one per column

    @classmethod
    def of(cls, K: Array, intercept: bool = False) -> Self:
        """With an intercept, b fits the constant direction, and U spans the n − 1 others."""
        require_memory(len(K), len(K), 4, "Nystrom needs no n × n matrix: use it, or fewer points.")
        if intercept:  # a negative eigenvalue sets the constant direction apart from any s of 0
            size = K.trace() or 1
            s, U = np.linalg.eigh(centre_both_ways(K) - size / len(K))
            s, U = s[1:], U[:, 1:]
        else:
            s, U = np.linalg.eigh(K)
            size = s.max(initial=0)
        s[s <= len(K) * np.finfo(float).eps * size] = 0
        return cls(s[::-1], np.ascontiguousarray(U[:, ::-1]))

    def apply(self, gains: Array, y: Array) -> Array:
        """U diag(gains) Uᵀ y: scale y's component along each eigenvector."""
        return self.U @ (gains * (self.U.T @ y).T).T

    def whitening(self) -> Array:
        """T = U diag(1/√s), over the s above 0, so that TᵀKT = I."""
        return self.U[:, self.s > 0] / np.sqrt(self.s[self.s > 0])

    def tikhonov(self, ridge: float) -> Array:
        """The gains 1 / (s + ridge) of the system (K + ridge·I)c = y."""
        # Directions with s = 0 add nothing to f, but with a tiny ridge their huge coefficients
        # would drown it in rounding. Dropping them gives the minimum-norm solution.
        kept = (self.s > 0) | is_well_conditioned(self.s.sum(), ridge)
        return np.divide(1, self.s + ridge, out=np.zeros_like(self.s), where=kept)

    def degrees_of_freedom(self, ridge: float) -> float:
        """Σ s / (s + ridge): the number of directions that pass the filter."""
        return float(self.s @ self.tikhonov(ridge))

    def leave_one_out(self, ridge: float, y: Array) -> Array:
        """At each xᵢ, the prediction of the fit to all other points: yᵢ − cᵢ / [(K + ridge·I)⁻¹]ᵢᵢ.

        It needs K + ridge·I to be well conditioned. For refits at λ, the ridge is (n − 1)λ.
        """
        gains = self.tikhonov(ridge)
        return y - (self.apply(gains, y).T / (self.U**2 @ gains)).T
