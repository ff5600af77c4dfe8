"""Linear regularized least squares, also called ridge regression.

    minimise  (1/n) ‖Xw + b − y‖² + λ‖w‖²

With X and y centred, either of two linear systems gives the same w:

    primal, d × d:   (XᵀX + nλI)w = Xᵀy
    dual,   n × n:   (XXᵀ + nλI)c = y,   w = Xᵀc
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import cho_factor, cho_solve, lapack

from .._core.checks import Array, non_negative, one_of
from .._core.memory import require_memory
from .._numerics.centring import centre
from .._numerics.svd import SVD
from .linear import LinearLearner

SYSTEMS = ("auto", "primal", "dual")


@dataclass(eq=False)
class RLS(LinearLearner):
    """Linear RLS. `lam` = 0 gives the minimum-norm least-squares solution.

    `system` is "primal", "dual", or "auto" for the smaller. An ill-conditioned system gives way
    to the SVD of X. `system_` says which of "primal", "dual" and "svd" gave the answer.
    """

    lam: float = 1e-3
    intercept: bool = True
    system: str = "auto"

    def _fit(self, X: Array, y: Array) -> None:
        n, d = X.shape
        ridge = n * non_negative("lam", self.lam)
        system = one_of("system", self.system, SYSTEMS)
        if system == "auto":
            system = "primal" if d <= n else "dual"
        size = d if system == "primal" else n
        require_memory(size, size, 1, 'Use system="auto" for the smaller system, or less data.')
        X0, y0 = centre(X, self.intercept)[0], centre(y, self.intercept)[0]
        try:
            if system == "primal":
                w = _solve(X0.T @ X0, ridge, X0.T @ y0)
            else:
                w = X0.T @ _solve(X0 @ X0.T, ridge, y0)
        except np.linalg.LinAlgError:
            system, w = "svd", SVD.of(X, self.intercept).solve(ridge, y)[0]
        self._set_weights(w, X, y)
        self.X_, self.system_ = X.copy(), system

    def influence(self, X: ArrayLike) -> Array:
        """W, with predict(X) = W @ y."""
        queries = self._queries(X)
        return SVD.of(self.X_, self.intercept).influence(len(self.X_) * self.lam, queries)

    def degrees_of_freedom(self) -> float:
        """The effective number of parameters, the offset included: the trace of W."""
        self._require_fitted()
        return SVD.of(self.X_, self.intercept).degrees_of_freedom(len(self.X_) * self.lam)


def _solve(G: Array, ridge: float, right: Array) -> Array:
    """Solve (G + ridge·I)z = right, overwriting G, unless that would lose half of the digits."""
    G[np.diag_indices_from(G)] += ridge
    norm = lapack.dlange("1", G.T)
    factor = cho_factor(G.T, overwrite_a=True, check_finite=False)
    if not lapack.dpocon(factor[0], norm)[0] > 1e-8:  # an estimate of 1 / condition number
        raise np.linalg.LinAlgError("the system is ill conditioned")
    return cho_solve(factor, right, check_finite=False)
